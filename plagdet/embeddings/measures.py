"""How alike two vectors are. Each measure is 1 for equal vectors and 0 for nothing shared."""

import numpy as np
from numpy.typing import ArrayLike

from plagdet.arrays import Floats, unit
from plagdet.errors import PlagdetError


def cosine(a: ArrayLike, b: ArrayLike) -> float:
    return float(unit(np.asarray(a, float)) @ unit(np.asarray(b, float)))


def jaccard(a: ArrayLike, b: ArrayLike) -> float:
    """The sum of the smaller values over the sum of the larger. SciPy's ignores the amounts."""
    pair = _amounts(a, b)
    return float(pair.min(axis=0).sum() / pair.max(axis=0).sum()) if pair.any() else 0.0


def dice(a: ArrayLike, b: ArrayLike) -> float:
    """Twice the sum of the smaller values over the sum of all."""
    overlap = jaccard(a, b)
    return 2 * overlap / (1 + overlap)


def jensen_shannon(a: ArrayLike, b: ArrayLike) -> float:
    """One minus the divergence, in bits, of the two as distributions."""
    from scipy.special import rel_entr

    pair = _amounts(a, b)
    if not pair.any(axis=1).all():
        return 0.0
    pair /= pair.sum(axis=1, keepdims=True)
    # SciPy's jensenshannon takes a root, which rounding turns into NaN for proportional vectors.
    return float(1 - rel_entr(pair, pair.mean(axis=0)).sum() / np.log(4))


MEASURES = {"cosine": cosine, "jaccard": jaccard, "dice": dice, "jensen-shannon": jensen_shannon}


def similarity(a: ArrayLike, b: ArrayLike, measure: str = "cosine") -> float:
    if measure not in MEASURES:
        raise PlagdetError(f"There is no measure {measure}. Choose from {', '.join(MEASURES)}.")
    return MEASURES[measure](a, b)


def _amounts(a: ArrayLike, b: ArrayLike) -> Floats:
    pair = np.array([a, b], float)
    if (pair < 0).any():
        raise PlagdetError(
            "This measure needs vectors without negative values. Use cosine, or ppmi vectors."
        )
    return pair
