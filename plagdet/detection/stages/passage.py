"""The probability that a whole passage was copied."""

from collections.abc import Sequence
from dataclasses import replace

from plagdet.arrays import (
    Ints,
    distinct_rows,
)
from plagdet.detection import rules
from plagdet.detection.analysis import Analysis
from plagdet.detection.candidates import Judged
from plagdet.detection.maxent import FALLBACK
from plagdet.detection.stages.base import Stage, Trial
from plagdet.detection.stages.matching import word_features
from plagdet.detection.stages.outline import outline_features
from plagdet.features.base import Features
from plagdet.features.boxes import WordBoxes


class Passage(Stage[WordBoxes]):
    """A row is a candidate's box. The log-odds stay split by feature set, as the evidence."""

    name = "passage"

    def propose(self, analysis: Analysis, found: WordBoxes) -> Ints:
        return found

    def measure(self, analysis: Analysis, rows: Ints) -> Features:
        found = WordBoxes(rows)
        return word_features(analysis, found) | outline_features(analysis, found)

    def apply(self, analysis: Analysis, trials: Sequence[Trial]) -> list[Trial]:
        distinct, places = distinct_rows([trial.found for trial in trials])
        measured = self.measure(analysis, distinct) if len(distinct) else {}
        return [
            replace(trial, found=self._judged(trial, {k: v[own] for k, v in measured.items()}))
            for trial, own in zip(trials, places, strict=True)
        ]

    def _judged(self, trial: Trial, features: Features) -> Judged:
        if not len(trial.found):
            return Judged(trial.found, {})
        class_weight = trial.analysis.collection.class_weight
        maxents = (trial.steps[name] for name in (self.name, FALLBACK) if name in trial.steps)
        opinions = tuple(maxent.contributions(features, class_weight) for maxent in maxents)
        shares = rules.fallback_floor(*opinions) if len(opinions) > 1 else opinions[0]
        shares = rules.exact_run_floor(shares, trial.found, trial.analysis)
        return Judged(trial.found, shares, opinions)
