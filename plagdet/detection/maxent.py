"""A fitted maximum-entropy classifier. Scoring is a dot product."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import numpy as np

from plagdet.arrays import Floats
from plagdet.errors import PlagdetError
from plagdet.features.base import Features

Names = tuple[str, ...]


@dataclass(frozen=True)
class Maxent:
    weights: dict[str, tuple[float, float]]
    """Each feature's weight for a lone pair, and in a class. Small classes lie in between."""
    biases: dict[str, tuple[float, float]]
    """For each owner of features. A feature set's makes an average innocent case score zero."""
    _tables: dict[Names, Floats] = field(default_factory=dict, init=False, compare=False)

    def slopes(self, names: Names, class_weight: float) -> Floats:
        """The weights of these features. One that the model never had weighs nothing."""
        if names not in self._tables:
            self._tables[names] = np.array([self.weights.get(name, (0, 0)) for name in names])
        return (self._tables[names] @ (1 - class_weight, class_weight)).astype(np.float32)

    def bias(self, class_weight: float) -> float:
        return sum(_blended(*bias, class_weight) for bias in self.biases.values())

    def contributions(self, features: Features, class_weight: float) -> dict[str, Floats]:
        """The log-odds, split among the features' owners."""
        self.check(features.keys())
        shares: Features = {o: _blended(*bias, class_weight) for o, bias in self.biases.items()}
        for name, weights in self.weights.items():
            owner, weight = owner_of(name), np.float32(_blended(*weights, class_weight))
            shares[owner] = shares.get(owner, 0.0) + weight * features[name]
        return shares

    def check(self, names: Collection[str]) -> None:
        if unknown := self.weights.keys() - names:
            raise PlagdetError(
                f"The model is damaged: there is no feature {min(unknown)}. Train it again."
            )


Steps = dict[str, Maxent]
"""The maxents of one subset of the feature sets, by the names of their stages."""


def _blended(alone: float, in_class: float, class_weight: float) -> float:
    return alone + class_weight * (in_class - alone)


def owner_of(feature: str) -> str:
    return feature.partition(".")[0]


def as_matrix(features: Features) -> Floats:
    """(features, cases). A feature may have any shape that broadcasts to the others'."""
    shape = np.broadcast_shapes(*{values.shape for values in features.values()})
    matrix = np.empty((len(features), *shape), np.float32)
    for row, values in zip(matrix, features.values(), strict=True):
        row[...] = values
    return matrix.reshape(len(features), -1)


def weighted_sums(maxents: Sequence[Maxent], features: Features, class_weight: float) -> Floats:
    """What these features add to each maxent's log-odds: (maxents, cases)."""
    names, matrix = tuple(features), as_matrix(features)
    # One at a time, so that a maxent's rounding does not depend on its company.
    return np.array([maxent.slopes(names, class_weight) @ matrix for maxent in maxents])


def sigmoid(log_odds: Floats) -> Floats:
    return np.exp(-np.logaddexp(0, -log_odds, dtype=np.float64))
