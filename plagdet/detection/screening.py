"""The screen: of many candidates, most are too weak to be worth matching word by word."""

import numpy as np

from plagdet.arrays import Bools, Floats, Ints
from plagdet.detection import boxes
from plagdet.detection.analysis import Analysis
from plagdet.detection.joins import Fragments
from plagdet.detection.matching import word_features
from plagdet.detection.maxent import Maxent
from plagdet.detection.neighbours import is_much_text
from plagdet.features import circles
from plagdet.features.view import Features

ALWAYS_KEPT = 60  # so in a pair or a small class, every candidate is judged in full
FAINTEST = 0.003
# In much text, a document may have so many doubtful candidates for each of its sentences.
_FRAGMENTS_A_SENTENCE, _JUDGED_A_SENTENCE = 0.3, 0.1
_SURE_STRENGTH, _SURE_PROBABILITY = 2, 0.7
_STRENGTH = "shape.strength"


def strongest(analysis: Analysis, fragments: Fragments) -> Fragments:
    documents = analysis.collection.document_of[fragments.boxes[:, boxes.STARTS]]
    kept = _among_the_best(analysis, documents, fragments.strength, _FRAGMENTS_A_SENTENCE)
    kept |= fragments.strength >= _SURE_STRENGTH
    return Fragments(fragments.boxes[kept], fragments.strength[kept])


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
    documents = analysis.collection.document_of_word[found[:, boxes.STARTS]]
    kept = _among_the_best(analysis, documents, probability, _JUDGED_A_SENTENCE)
    kept = (kept & (probability >= FAINTEST)) | (probability >= _SURE_PROBABILITY)
    kept[np.argsort(-probability, kind="stable")[:ALWAYS_KEPT]] = True
    kept[boxes.nearby(found, analysis.all_runs)[0]] = True
    # A passage's evidence must be the feature sets' own, and the strength mixes them.
    own = {name: values[kept] for name, values in outline.items() if name != _STRENGTH}
    return found[kept], word_features(analysis, found[kept]) | own


def _among_the_best(analysis: Analysis, documents: Ints, scores: Floats, share: float) -> Bools:
    """The candidates that either of their documents has room for. In one class, all have."""
    collection = analysis.collection
    if len(collection.documents) <= circles.LARGEST_CLASS and not is_much_text(collection):
        return np.ones(len(scores), bool)
    owners = documents.ravel()
    order = np.lexsort((-np.repeat(scores, 2), owners))
    ranks = np.empty_like(order)
    ranks[order] = np.arange(len(order)) - np.searchsorted(owners[order], owners[order])
    fits = ranks.reshape(-1, 2) < share * np.diff(collection.document_sentences)[documents]
    return fits[:, 0] | fits[:, 1]
