"""What is worked out for many boxes at once, against the plain way."""

import numpy as np
import pytest
from scipy import sparse

from plagdet.arrays import unique_rows
from plagdet.detection.detector import Detector
from plagdet.detection.model import load_model
from plagdet.detection.stages.sentence_pairs import rows_of, sentence_features
from plagdet.detection.texts import Texts
from plagdet.features import geometry
from plagdet.features.grids import Grids
from plagdet.text.document import Document


@pytest.fixture(scope="module")
def analysis(essays):
    documents = tuple(Document.from_text(text, str(n)) for n, text in enumerate(essays[:6]))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(geometry, "_FEW_ROWS", 0)  # or so few sentences would all be made dense
        ((_, found),) = Detector.of(load_model()).prepare(Texts(documents)).analyses
    assert {sparse.issparse(own.sentences) for own in found.sets.values()} == {True, False}
    return found


@pytest.mark.parametrize("seed", range(5))
def test_grids_hold_the_cosines_of_their_own_boxes_however_those_overlap(analysis, seed):
    chance, total = np.random.default_rng(seed), len(analysis.collection.lengths)
    starts = chance.integers(total - 9, size=(30, 2))
    boxes = np.dstack([starts, starts + chance.integers(1, 10, (30, 2))]).reshape(-1, 4)
    grids = Grids(boxes)
    for own in analysis.sets.values():
        vectors = sparse.csr_array(own.sentences).toarray() / own.norms[:, None]
        plain, cells = vectors @ vectors.T, grids.cosines(own)
        for (a, a_stop, b, b_stop), grid in zip(boxes, grids.split(cells), strict=True):
            assert grid == pytest.approx(plain[a:a_stop, b:b_stop], abs=1e-5)
            alone = own.grid(slice(a, a_stop), np.arange(b, b_stop))
            assert alone == pytest.approx(grid, abs=1e-5)
        ours, theirs = boxes[:, :2] - [0, 1], boxes[:, 2:] - [0, 1]
        corners = plain[ours[:, :, None], theirs[:, None]]
        assert cells[grids.places(ours, theirs)] == pytest.approx(corners, abs=1e-5)


def test_a_pairs_sentence_features_do_not_depend_on_the_pairs_beside_it(analysis):
    pairs = unique_rows(np.transpose(np.triu_indices(6, 1)))
    together = sentence_features(analysis, rows_of(analysis, pairs))
    alone = [sentence_features(analysis, rows_of(analysis, pair[None])) for pair in pairs]
    for name, values in together.items():
        assert values == pytest.approx(np.concatenate([own[name] for own in alone]), abs=1e-5)


@pytest.mark.parametrize("seed", range(5))
def test_some_windows_are_those_rows_and_columns_of_all(analysis, seed):
    collection, chance = analysis.collection, np.random.default_rng(seed)
    rows, columns = (np.flatnonzero(chance.random(len(collection.lengths)) < 0.5) for _ in "ab")
    wanted = collection.windows.toarray()[np.ix_(rows, columns)]
    assert np.array_equal(collection.windows_among(rows, columns).toarray(), wanted)


def test_the_rungs_share_one_index_of_wording(analysis):
    assert analysis.only(["words"]).shared_wording is analysis.shared_wording
