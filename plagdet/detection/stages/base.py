"""A stage proposes rows, measures them, and decides with its maxent."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from plagdet.arrays import Floats, Ints, chunks, distinct_rows
from plagdet.detection.analysis import Analysis
from plagdet.detection.maxent import Maxent, Steps, weighted_sums
from plagdet.features.base import Features


@dataclass(frozen=True)
class Trial:
    """One model on its way through the stages. A scan has one; fitting has many side by side."""

    analysis: Analysis
    """With the model's feature sets alone."""
    steps: Steps
    found: Any = None
    """The last stage's result."""


class Stage[Before](ABC):
    name: ClassVar[str]
    is_optional: ClassVar[bool] = False
    """Whether a model may lack it, as older ones do, and those from a corpus without its cases."""
    is_portable: ClassVar[bool] = False
    """Whether its features mean the same with any encoder, so that the shipped weights serve."""

    @abstractmethod
    def propose(self, analysis: Analysis, found: Before) -> Ints:
        """A row of numbers for each thing to decide on, such as a box."""

    @abstractmethod
    def measure(self, analysis: Analysis, rows: Ints) -> Features:
        """The features that depend on the row alone, and so are the same for every model."""

    def context(self, analysis: Analysis, found: Before, rows: Ints) -> Features:
        """The features that depend on what earlier stages found."""
        return {}

    @abstractmethod
    def apply(self, analysis: Analysis, trials: Sequence[Trial]) -> list[Trial]:
        """Take each trial one stage on. `analysis` has all the feature sets that they use."""


class SummingStage[Before](Stage[Before]):
    """A stage that needs only the sum of each row's log-odds."""

    at_once: ClassVar[int] = 1 << 30
    """Rows whose features are in memory together."""

    @abstractmethod
    def decide(self, analysis: Analysis, found: Before, rows: Ints, log_odds: Floats) -> Any:
        """`log_odds` has one value for each row, or a grid of them."""

    def apply(self, analysis: Analysis, trials: Sequence[Trial]) -> list[Trial]:
        fitted = [trial for trial in trials if self.name in trial.steps]
        decided = iter(self._applied(analysis, fitted) if fitted else [])
        return [next(decided) if self.name in trial.steps else trial for trial in trials]

    def _applied(self, analysis: Analysis, trials: Sequence[Trial]) -> list[Trial]:
        proposed = [self.propose(trial.analysis, trial.found) for trial in trials]
        distinct, places = distinct_rows(proposed)
        maxents = [trial.steps[self.name] for trial in trials]
        parts = analysis.spread(self._scored, chunks(distinct, self.at_once), maxents)
        class_weight, decided = analysis.collection.class_weight, []
        for number, (trial, rows, maxent) in enumerate(zip(trials, proposed, maxents, strict=True)):
            log_odds: Floats = np.empty(0)
            if len(rows):
                context = self.context(trial.analysis, trial.found, rows)
                maxent.check([*parts[0][0], *context])
                log_odds = np.concatenate([sums[number] for _, sums in parts])[places[number]]
                log_odds = log_odds.ravel() + maxent.bias(class_weight)
                if context:
                    log_odds += weighted_sums([maxent], context, class_weight)[0]
            found = self.decide(trial.analysis, trial.found, rows, log_odds)
            decided.append(Trial(trial.analysis, trial.steps, found))
        return decided

    def _scored(
        self, analysis: Analysis, maxents: list[Maxent], rows: Ints
    ) -> tuple[list[str], Floats]:
        """The features' names, and their weighted sums: (maxents, rows, choices in a row)."""
        features = self.measure(analysis, rows)
        sums = weighted_sums(maxents, features, analysis.collection.class_weight)
        return list(features), sums.reshape(len(maxents), len(rows), -1)
