"""The cosines of all the sentences inside many boxes, worked out together."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from plagdet.arrays import Floats, Ints, concatenated_ranges, running_totals
from plagdet.features import boxes
from plagdet.features.base import FeatureSet
from plagdet.features.boxes import SentenceBoxes


class Grids:
    """A grid is one box's sentences of a by those of b. All their cells lie end to end."""

    def __init__(self, found: SentenceBoxes) -> None:
        self._boxes, sizes = found, boxes.sizes(found)
        self._heights, self._widths = sizes.T
        self._starts = running_totals(sizes.prod(axis=1))
        # A line is one sentence of a, against its box's sentences of b.
        self._lengths = np.repeat(self._widths, self._heights)
        lefts = np.repeat(found[:, 2], self._heights)
        self._ours = np.repeat(concatenated_ranges(*found.T[:2]), self._lengths)
        self._theirs = concatenated_ranges(lefts, lefts + self._lengths)

    def places(self, ours: Ints, theirs: Ints) -> Ints:
        """Given some of each box's sentences on both sides, their cells: (boxes, ours, theirs)."""
        rows, columns = ours - self._boxes[:, :1], theirs - self._boxes[:, 2:3]
        firsts = self._starts[:-1, None] + rows * self._widths[:, None]
        return firsts[:, :, None] + columns[:, None]

    def split(self, cells: Floats) -> Iterator[Floats]:
        for own, width in zip(np.split(cells, self._starts[1:-1]), self._widths, strict=True):
            yield own.reshape(-1, width)

    def cosines(self, feature_set: FeatureSet) -> Floats:
        vectors, norms = feature_set.sentences, feature_set.norms
        dots = self._dense(vectors) if isinstance(vectors, np.ndarray) else self._sparse(vectors)
        return dots / (norms[self._ours] * norms[self._theirs])

    def _dense(self, vectors: Floats) -> Floats:
        return np.concatenate(
            [vectors[a:a_stop] @ vectors[b:b_stop].T for a, a_stop, b, b_stop in self._boxes], None
        )

    def _sparse(self, vectors: sparse.csr_array) -> Floats:
        """Each box gets its own copy of each term, so one product has no cell between two boxes."""
        sizes = np.column_stack([self._heights, self._widths]).ravel()
        sides = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        by_term = vectors[concatenated_ranges(*self._boxes.reshape(-1, 2).T)].tocsc()
        owners = sides[by_term.indices] // 2
        is_first = np.ones(len(owners) + 1, bool)
        is_first[1:-1] = owners[1:] != owners[:-1]
        is_first[by_term.indptr] = True
        edges = np.flatnonzero(is_first).astype(by_term.indices.dtype)
        apart = sparse.csc_array(
            (by_term.data, by_term.indices, edges), (len(sides), len(edges) - 1)
        ).tocsr()
        product = (apart[sides % 2 == 0] @ apart[sides % 2 == 1].T).tocoo()

        lefts = np.repeat(running_totals(self._widths)[:-1], self._heights)
        dots = np.zeros(self._starts[-1], product.dtype)
        offsets = running_totals(self._lengths)[:-1] - lefts
        dots[offsets[product.row] + product.col] = product.data
        return dots
