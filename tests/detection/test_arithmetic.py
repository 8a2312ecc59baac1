"""The fast array code, against plain references."""

from itertools import product

import numpy as np
import pytest
from scipy import sparse
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from plagdet.arrays import connected_groups, unit
from plagdet.detection.selection import one_for_each_place
from plagdet.detection.stages.matching import GAP, _local_alignment
from plagdet.detection.stages.outline import beside_the_rest
from plagdet.features import boxes, geometry
from plagdet.features.collection import Collection
from plagdet.features.resources import Resources
from plagdet.features.sets.words import SharedWords

seeds = pytest.mark.parametrize("seed", range(10))


@seeds
def test_local_alignment_is_smith_waterman(seed):
    rng = np.random.default_rng(seed)
    shape = rng.integers(2, 16, 2)
    scores = (rng.random(shape) * (rng.random(shape) < 0.3)).astype(np.float32)
    table = np.zeros(shape + 1)
    for i, j in np.ndindex(*shape):
        best = max(table[i, j] + scores[i, j], table[i, j + 1], table[i + 1, j])
        table[i + 1, j + 1] = max(best - GAP, 0)
    assert _local_alignment(scores[:, :, None])[0] == pytest.approx(table.max(), abs=1e-5)


@seeds
@pytest.mark.parametrize("few_pairs", [0, 900])
def test_nearby_finds_each_close_pair_of_boxes_once(seed, few_pairs, monkeypatch):
    monkeypatch.setattr(boxes, "_FEW_PAIRS", few_pairs)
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


@pytest.mark.parametrize("few_rows", [0, 400])
def test_the_rest_of_a_text_is_measured_as_if_it_were_summed(batch, essays, monkeypatch, few_rows):
    monkeypatch.setattr(geometry, "_FEW_ROWS", few_rows)
    collection = Collection(batch(essays[:3]).documents)
    feature_set = SharedWords(collection, collection.rarity, Resources())
    _, second, third, end = collection.document_sentences
    found = beside_the_rest(feature_set, np.array([[0, 3, third, third + 2]]))
    edges = [0, 3, third, third + 2], [3, second, third + 2, end]
    a, a_rest, b, b_rest = unit(sparse.csr_array(feature_set.sums(*np.array(edges))).toarray())
    assert found["rest"][0] == pytest.approx(a_rest @ b_rest, abs=1e-4)
    assert found["rest_crosswise"][0] == pytest.approx(a @ b_rest + b @ a_rest, abs=1e-4)


@pytest.mark.parametrize(("around", "reported"), [(0.75, 20), (0.98, 55)])
def test_a_run_gives_way_only_to_a_sure_passage_around_it(batch, paragraph, around, reported):
    collection = Collection(batch([paragraph, paragraph]).documents)
    second = collection.document_words[1]
    found = np.array([[0, 20, second, second + 20], [0, 55, second, second + 30]])
    ((_, box),) = one_for_each_place(collection, found, np.array([0.999, around]), 0.2)
    assert box[1] == reported
