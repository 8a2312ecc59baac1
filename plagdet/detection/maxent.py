"""A fitted maximum-entropy classifier. Scoring is a dot product."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from plagdet.arrays import Floats
from plagdet.errors import PlagdetError
from plagdet.features.view import Features


@dataclass(frozen=True)
class Maxent:
    weights: dict[str, tuple[float, float]]
    """Each feature's weight for a lone pair, and in a class. Small classes lie in between."""
    biases: dict[str, tuple[float, float]]
    """For each owner of features. A feature set's makes an average innocent case score zero."""

    def contributions(self, features: Features, classmates: float) -> dict[str, Floats]:
        """The log-odds, split among the features' owners."""

        def blended(alone: float, in_class: float) -> float:
            return alone + classmates * (in_class - alone)

        if unknown := self.weights.keys() - features.keys():
            raise PlagdetError(
                f"The model is damaged: there is no feature {min(unknown)}. Train it again."
            )
        shares: Features = defaultdict(float, {o: blended(*b) for o, b in self.biases.items()})
        for name, weights in self.weights.items():
            owner = name.partition(".")[0]
            shares[owner] = shares[owner] + np.float32(blended(*weights)) * features[name]
        return dict(shares)

    def log_odds(self, features: Features, classmates: float) -> Floats:
        return np.asarray(sum(self.contributions(features, classmates).values()))

    def probability(self, features: Features, classmates: float) -> Floats:
        return sigmoid(self.log_odds(features, classmates))


def sigmoid(log_odds: Floats) -> Floats:
    return np.exp(-np.logaddexp(0, -log_odds, dtype=np.float64))
