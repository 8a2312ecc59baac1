"""Corrections that make cosines between dense vectors tell copying from a shared topic."""

import numpy as np

from plagdet.arrays import Floats

_SAMPLE = 20_000
_NEIGHBOURS = 5


def topic_of(sums: Floats, amounts: Floats, words: int) -> Floats:
    """The mean word of some sentences. It fades for little text, where it would be the copy."""
    return (sums.sum(axis=0) / max(amounts.sum(), 1) * words / (words + 1000)).astype(np.float32)


def sample(vectors: Floats) -> Floats:
    return vectors[:: len(vectors) // _SAMPLE + 1]


def whitening(vectors: Floats, damping: float) -> Floats:
    """The map that shrinks the directions in which these vectors commonly vary.

    What a whole class writes about then counts for less than what two essays alone have. The
    higher the damping, the nearer the map is to changing nothing.
    """
    spread = (vectors.T @ vectors).astype(np.float64)
    spread /= spread.diagonal().mean() + 1e-9
    spread[np.diag_indices_from(spread)] += damping
    return np.linalg.inv(np.linalg.cholesky(spread / (1 + damping))).T.astype(np.float32)


def above(cosines: Floats, chance: float) -> Floats:
    return np.maximum(cosines - chance, 0) / (1 - chance)


def distinct(cosines: Floats) -> Floats:
    """How much closer two words are to each other than to their next few matches."""
    rows, columns = (
        np.sort(np.ascontiguousarray(grid))[..., -_NEIGHBOURS:].sum(axis=-1) / _NEIGHBOURS
        for grid in (cosines, cosines.mT)
    )
    return np.maximum(cosines - (rows[..., :, None] + columns[..., None, :]) / 2, 0)
