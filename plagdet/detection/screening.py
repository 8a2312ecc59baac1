"""The screen: of many candidates, most are too weak to be worth matching word by word."""

import numpy as np

from plagdet.arrays import Ints
from plagdet.detection import boxes
from plagdet.detection.analysis import Analysis
from plagdet.detection.joins import Fragments
from plagdet.detection.matching import word_features
from plagdet.detection.maxent import Maxent
from plagdet.features.view import Features

ALWAYS_KEPT = 60  # so in a pair or a small class, every candidate is judged in full
FAINTEST = 0.003
_STRENGTH = "shape.strength"


def link_strength(analysis: Analysis, fragments: Fragments, found: Ints) -> Features:
    """For boxes of words, the expected number of true links in the fragments that they touch."""
    rows, touched = boxes.nearby(found, analysis.collection.sentence_words[fragments.boxes])
    strength = np.bincount(rows, fragments.strength[touched], len(found))
    return {_STRENGTH: np.log(strength + 0.003)}


def screened(
    analysis: Analysis, maxent: Maxent, found: Ints, outline: Features
) -> tuple[Ints, Features]:
    """The boxes that are worth it, with their words' features added to those of their outline."""
    probability = maxent.probability(outline, analysis.collection.classmates)
    kept = probability >= FAINTEST
    kept[np.argsort(-probability, kind="stable")[:ALWAYS_KEPT]] = True
    kept[boxes.nearby(found, analysis.all_runs)[0]] = True
    # A passage's evidence must be the feature sets' own, and the strength mixes them.
    own = {name: values[kept] for name, values in outline.items() if name != _STRENGTH}
    return found[kept], word_features(analysis, found[kept]) | own
