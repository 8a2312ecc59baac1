"""The probability that a whole passage was copied."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from plagdet.arrays import (
    Ints,
    distinct_rows,
)
from plagdet.detection.analysis import Analysis
from plagdet.detection.candidates import Judged
from plagdet.detection.maxent import as_matrix
from plagdet.detection.stages.base import Stage, Trial
from plagdet.detection.stages.matching import word_features
from plagdet.detection.stages.outline import outline_features
from plagdet.features import boxes
from plagdet.features.base import Features
from plagdet.features.boxes import WordBoxes


class Passage(Stage[WordBoxes]):
    """A row is a candidate's box. The log-odds stay split by feature set, as the evidence."""

    name = "passage"

    def propose(self, analysis: Analysis, found: WordBoxes) -> Ints:
        return found

    def measure(self, analysis: Analysis, rows: Ints) -> Features:
        """Fitting measures most rows before it applies the stage, so they are kept until then."""
        known, names, table = analysis.measured.get(self.name, (boxes.NONE, (), np.empty((0, 0))))
        distinct, (old, asked) = distinct_rows([known, rows])
        is_new = np.bincount(old, minlength=len(distinct)) == 0
        if is_new.any():
            new = WordBoxes(distinct[is_new])
            features = word_features(analysis, new) | outline_features(analysis, new)
            both = np.empty((len(features), len(distinct)), np.float32)
            both[:, is_new], both[: len(names), old] = as_matrix(features), table
            analysis.measured[self.name] = distinct, tuple(features), both
            return dict(zip(features, both[:, asked], strict=True))
        return dict(zip(names, table[:, np.argsort(old)[asked]], strict=True))

    def apply(self, analysis: Analysis, trials: Sequence[Trial]) -> list[Trial]:
        distinct, places = distinct_rows([trial.found for trial in trials])
        measured = self.measure(analysis, distinct) if len(distinct) else {}
        analysis.measured.pop(self.name, None)
        return [
            replace(trial, found=self._judged(trial, {k: v[own] for k, v in measured.items()}))
            for trial, own in zip(trials, places, strict=True)
        ]

    def _judged(self, trial: Trial, features: Features) -> Judged:
        if not len(trial.found):
            return Judged(trial.found, {})
        class_weight = trial.analysis.collection.class_weight
        return Judged(trial.found, trial.steps[self.name].contributions(features, class_weight))
