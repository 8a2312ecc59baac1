"""The measures of a set of outcomes, with bootstrap intervals.

Each takes a count for every pair, so that a resample costs a few dot products.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import nan

import numpy as np

from plagdet.arrays import Floats
from plagdet.evaluation.metrics import Tally
from plagdet.evaluation.outcomes import Outcome
from plagdet.training.trainer import FLOOR

RESAMPLES = 1000
CALIBRATION_BINS = 10
WITH_GAINS = ("f1", "roc_auc", "pan", "macro_f1")


class Measures:
    def __init__(self, outcomes: Sequence[Outcome]) -> None:
        def column(name: str) -> np.ndarray:
            return np.array([getattr(outcome, name) for outcome in outcomes])

        self.copied, self.flagged = column("copied") * 1.0, column("flagged") * 1.0
        probability = column("probability")
        self.hits, self.residuals = self.copied * self.flagged, probability - self.copied
        self.losses = -np.log(np.clip(1 - np.abs(self.residuals), FLOOR, 1 - FLOOR))
        self.ranks = np.unique(probability, return_inverse=True)[1]
        self.bins = np.minimum(probability * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int)
        kinds, levels, graded = column("kind"), column("level"), column("graded_as")
        self.kinds = {kind: 1.0 * (kinds == kind) for kind in sorted(set(kinds.tolist()) - {""})}
        tallies = [outcome.tally for outcome in outcomes]
        self.tallies = np.array(tallies, float) if all(tallies) else None
        names = np.unique(levels)[:, None] if all(graded) else None
        self.grades = None if names is None else (levels == names, graded == names)

    def __call__(self, counts: Floats) -> dict[str, float]:
        hits, flagged, copied = counts @ self.hits, counts @ self.flagged, counts @ self.copied
        found = {
            "precision": _ratio(hits, flagged),
            "recall": _ratio(hits, copied),
            "f1": _ratio(2 * hits, flagged + copied),
            "roc_auc": self._roc_auc(counts),
            "log_loss": counts @ self.losses / counts.sum(),
            "calibration_error": np.abs(np.bincount(self.bins, counts * self.residuals)).sum()
            / counts.sum(),
        }
        if self.tallies is not None:
            found["pan"] = Tally(*counts @ self.tallies).score().plagdet if copied else nan
        if self.grades is not None:
            true, given = self.grades
            sizes = true @ counts + given @ counts
            found["macro_f1"] = np.mean(2 * ((true & given) @ counts)[sizes > 0] / sizes[sizes > 0])
        for kind, members in self.kinds.items():
            found[f"recall_of_{kind}"] = _ratio((counts * members) @ self.hits, counts @ members)
        return found

    def _roc_auc(self, counts: Floats) -> float:
        copies = np.bincount(self.ranks, counts * self.copied)
        honest = np.bincount(self.ranks, counts) - copies
        return _ratio(copies @ (honest.cumsum() - honest / 2), copies.sum() * honest.sum())


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else nan


@dataclass(frozen=True)
class Estimates:
    values: dict[str, float]
    resampled: dict[str, Floats]

    def columns(self) -> dict[str, float]:
        """Each measure, and the ends of its 95% interval."""
        found: dict[str, float] = {}
        for name, value in self.values.items():
            draws = self.resampled[name][np.isfinite(self.resampled[name])]
            low, high = np.percentile(draws, [2.5, 97.5]) if len(draws) else (nan, nan)
            if low == high:  # resamples that all agree, as few pairs' do, say nothing of the error
                low = high = nan
            found |= {name: float(value), f"{name}_low": float(low), f"{name}_high": float(high)}
        return found

    def gains_over(self, other: Estimates) -> Estimates:
        """Both were resampled alike, so the intervals are paired."""
        names = [name for name in WITH_GAINS if name in self.values and name in other.values]
        return Estimates(
            {f"{name}_gain": self.values[name] - other.values[name] for name in names},
            {f"{name}_gain": self.resampled[name] - other.resampled[name] for name in names},
        )


def estimate(outcomes: Sequence[Outcome]) -> Estimates:
    measures, size, rng = Measures(outcomes), len(outcomes), np.random.default_rng(0)
    draws = [
        measures(np.bincount(rng.integers(size, size=size), minlength=size).astype(float))
        for _ in range(RESAMPLES)
    ]
    values = measures(np.ones(size))
    return Estimates(values, {name: np.array([draw[name] for draw in draws]) for name in values})


def counts(outcomes: Sequence[Outcome]) -> dict[str, int]:
    return {
        "copies": sum(outcome.copied for outcome in outcomes),
        "found": sum(outcome.copied and outcome.flagged for outcome in outcomes),
        "honest": sum(not outcome.copied for outcome in outcomes),
        "false_alarms": sum(outcome.flagged and not outcome.copied for outcome in outcomes),
    }
