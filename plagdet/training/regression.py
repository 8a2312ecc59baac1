"""Fit one maxent with scikit-learn."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from plagdet.arrays import Bools, Floats
from plagdet.detection.maxent import Maxent, Names, owner_of

_INTERCEPT = 5.0  # a large constant column, which the penalty then hardly holds back


@dataclass(frozen=True)
class Rows:
    """Labelled decisions."""

    names: Names
    x: Floats
    """(rows, features)"""
    labels: Bools
    weights: Floats
    class_weights: Floats


@dataclass(frozen=True)
class Penalty:
    c: float
    """scikit-learn's."""
    class_freedom: float = 0
    """How far a class's weights may part from a lone pair's."""
    biased: bool = True
    never_negative: Callable[[str], bool] | None = None

    @property
    def parts(self) -> Floats:
        """What each fitted part of a weight adds to a lone pair's and to a class's: (parts, 2)."""
        if not self.class_freedom:
            return np.ones((1, 2))
        parts = np.array([[1, 1], [self.class_freedom, 0], [0, self.class_freedom]])
        # Two parts give the same prior at half the cost, but their signs cannot be bounded.
        return parts if self.never_negative else np.linalg.cholesky(parts.T @ parts).T


def fit_maxent(rows: Rows, penalty: Penalty) -> Maxent:
    names, x, y, in_class = rows.names, rows.x, rows.labels, rows.class_weights
    owners = np.array(list(map(owner_of, names)))
    if y.all() or not y.any():  # nothing to tell apart: always give the one answer that was seen
        bias = 5.0 if y.any() else -5.0
        unbiased = dict.fromkeys(owners.tolist(), (0.0, 0.0))
        return Maxent(dict.fromkeys(names, (0.0, 0.0)), unbiased | {"shape": (bias, bias)})
    mean, scale = x.mean(axis=0, dtype=float) * penalty.biased, x.std(axis=0, dtype=float) + 1e-6
    parts, constant = penalty.parts, _INTERCEPT * penalty.biased
    blends = np.column_stack([1 - in_class, in_class]) @ parts.T
    design = np.empty((len(x), len(parts), len(names) + 1), np.float32)
    design[:, :, :-1] = ((x - mean.astype(np.float32)) / scale.astype(np.float32))[:, None]
    design[:, :, -1] = constant
    design *= blends[:, :, None].astype(np.float32)
    is_bounded = penalty.never_negative or (lambda name: False)
    bounded = np.tile([*map(is_bounded, names), False], len(parts))
    found = _coefficients(design.reshape(len(x), -1), y, rows.weights, penalty.c, bounded)
    both = parts.T @ found.reshape(len(parts), -1)
    slopes = both[:, :-1] / scale
    intercepts = both[:, -1] * constant - slopes @ mean
    shares = (rows.weights * [1 - in_class, in_class] + 1e-9) * ~y
    innocent = (shares / shares.sum(axis=1, keepdims=True)).astype(np.float32) @ x
    biases = {
        owner: -(slopes * innocent)[:, owners == owner].sum(axis=1)
        for owner in dict.fromkeys(owners.tolist())
        if owner != "shape"
    }
    biases["shape"] = intercepts - sum(biases.values())
    return Maxent(_rounded(dict(zip(names, slopes.T, strict=True))), _rounded(biases))


def _coefficients(x: Floats, y: Bools, weights: Floats, c: float, bounded: Bools) -> Floats:
    """A bounded column that comes out negative is left out, and the rest are fitted again."""
    from sklearn.linear_model import LogisticRegression

    learner = LogisticRegression(
        alpha=1 / c, fit_intercept=False, solver="newton-cholesky", warm_start=True
    )
    used = np.ones(len(bounded), bool)
    while True:
        found = np.zeros(len(used))
        found[used] = learner.fit(x if used.all() else x[:, used], y, weights).coef_[0]
        if not (wrong := bounded & (found < 0)).any():
            return found
        used &= ~wrong
        learner.coef_ = found[None, used]


def _rounded(table: dict[str, Floats]) -> dict[str, tuple[float, float]]:
    return {name: (round(float(a), 4), round(float(b), 4)) for name, (a, b) in table.items()}
