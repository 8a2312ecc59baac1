"""The fast array code, against plain references."""

from itertools import product

import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from plagdet.arrays import connected_groups
from plagdet.detection import boxes
from plagdet.detection.matching import GAP, _local_alignment

seeds = pytest.mark.parametrize("seed", range(10))


@seeds
def test_local_alignment_is_smith_waterman(seed):
    rng = np.random.default_rng(seed)
    scores = (rng.random((9, 13)) * (rng.random((9, 13)) < 0.2)).astype(np.float32)
    table = np.zeros((10, 14))
    for i, j in product(range(9), range(13)):
        best = max(table[i, j] + scores[i, j], table[i, j + 1], table[i + 1, j])
        table[i + 1, j + 1] = max(best - GAP, 0)
    assert _local_alignment(scores[None])[0] == pytest.approx(table.max(), abs=1e-5)


@seeds
def test_nearby_finds_each_close_pair_of_boxes_once(seed):
    rng, reach = np.random.default_rng(seed), seed % 3
    one, other = np.cumsum(rng.integers([0, 1], [30, 6], (2, 25, 2, 2)), axis=-1).reshape(2, 25, 4)
    close = [
        (i, j)
        for (i, a), (j, b) in product(enumerate(one), enumerate(other))
        if all(max(a[s], b[s]) < min(a[s + 1], b[s + 1]) + reach for s in (0, 2))
    ]
    assert sorted(zip(*boxes.nearby(one, other, reach), strict=True)) == close


@seeds
def test_connected_groups_are_scipys(seed):
    first, second = np.random.default_rng(seed).integers(40, size=(2, 30))
    _, expected = connected_components(coo_array((np.ones(30), (first, second)), (40, 40)), False)
    assert connected_groups(40, first, second).tolist() == expected.tolist()
