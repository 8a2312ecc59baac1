"""Fit one maxent with scikit-learn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from plagdet.arrays import Bools, Floats
from plagdet.detection.maxent import Maxent
from plagdet.features.view import Features


@dataclass(frozen=True)
class Rows:
    """Labelled decisions from one case."""

    features: Features
    labels: Bools
    weights: Floats
    classmates: float


def fit_maxent(
    tables: Sequence[Rows],
    c: float,
    *,
    class_freedom: float = 0,
    biased: bool = True,
    never_negative: Callable[[str], bool] = lambda name: False,
    idle: Sequence[str] = (),
) -> Maxent:
    """`c` is scikit-learn's. `class_freedom` lets a class's weights part from a lone pair's.

    With no rows at all, the `idle` features get a zero, so that each decision still has a score.
    """
    tables = [rows for rows in tables if len(rows.labels)]
    y = np.concatenate([np.empty(0, bool), *(rows.labels for rows in tables)])
    names = list(tables[0].features if tables else idle)
    if y.all() or not y.any():  # nothing to tell apart: always give the one answer that was seen
        bias = 5.0 if y.any() else -5.0
        unbiased = {name.partition(".")[0]: (0.0, 0.0) for name in names}
        return Maxent(dict.fromkeys(names, (0.0, 0.0)), unbiased | {"shape": (bias, bias)})
    x = np.array(
        [np.concatenate([rows.features[name] for rows in tables]) for name in names], float
    ).T
    weights = np.concatenate([rows.weights for rows in tables])
    classmates = np.concatenate([np.full(len(rows.labels), rows.classmates) for rows in tables])
    mean, scale = x.mean(axis=0) * biased, x.std(axis=0) + 1e-6
    scaled = np.column_stack([(x - mean) / scale, np.full(len(x), 5.0 * biased)])
    # Each weight is a shared part, plus a part for lone pairs and a part for classes.
    parts = np.array([[1, 1], [class_freedom, 0], [0, class_freedom]][: 3 if class_freedom else 1])
    blends = np.column_stack([1 - classmates, classmates]) @ parts.T
    design = np.hstack([scaled * blend[:, None] for blend in blends.T])
    bounded = np.tile([*map(never_negative, names), False], len(parts))
    rows = parts.T @ _coefficients(design, y, weights, c, bounded).reshape(len(parts), -1)
    slopes = rows[:, :-1] / scale
    intercepts = rows[:, -1] * 5.0 * biased - slopes @ mean
    innocent = np.array(
        [
            np.average(x[~y], 0, (weights * share)[~y] + 1e-9)
            for share in (1 - classmates, classmates)
        ]
    )
    owners = np.array([name.partition(".")[0] for name in names])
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

    learner = LogisticRegression(C=c, fit_intercept=False, solver="newton-cholesky")
    used = np.ones(len(bounded), bool)
    while True:
        found = np.zeros(len(used))
        found[used] = learner.fit(x if used.all() else x[:, used], y, weights).coef_[0]
        if not (wrong := bounded & (found < 0)).any():
            return found
        used &= ~wrong


def _rounded(table: dict[str, Floats]) -> dict[str, tuple[float, float]]:
    return {name: (round(float(a), 4), round(float(b), 4)) for name, (a, b) in table.items()}
