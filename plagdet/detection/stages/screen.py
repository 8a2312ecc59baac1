"""The screen: of many candidates, most are too weak to be worth matching word by word."""

import numpy as np

from plagdet.arrays import Floats, Ints
from plagdet.detection import rules
from plagdet.detection.analysis import Analysis
from plagdet.detection.candidates import Candidates
from plagdet.detection.maxent import sigmoid
from plagdet.detection.stages.base import SummingStage
from plagdet.detection.stages.budget import likeliest
from plagdet.detection.stages.outline import outline_features
from plagdet.features import boxes
from plagdet.features.base import Features
from plagdet.features.boxes import WordBoxes

FAINTEST = 0.003


class Screen(SummingStage[Candidates]):
    """A row is a candidate's box."""

    name = "screen"

    def propose(self, analysis: Analysis, found: Candidates) -> Ints:
        return found.boxes

    def measure(self, analysis: Analysis, rows: Ints) -> Features:
        return outline_features(analysis, WordBoxes(rows))

    def context(self, analysis: Analysis, found: Candidates, rows: Ints) -> Features:
        """The expected number of true links in the fragments that each box touches."""
        fragments = found.fragments
        holders, touched = boxes.nearby(rows, analysis.collection.words_in(fragments.boxes))
        strength = np.bincount(holders, fragments.strength[touched], len(rows))
        return {"shape.strength": np.log(strength + 0.003)}

    def decide(
        self, analysis: Analysis, found: Candidates, rows: Ints, log_odds: Floats
    ) -> WordBoxes:
        probability = sigmoid(log_odds)
        kept = likeliest(analysis, found.boxes, probability) & (probability >= FAINTEST)
        return WordBoxes(rows[rules.judge_exact_runs_anyway(kept, found.boxes, analysis)])
