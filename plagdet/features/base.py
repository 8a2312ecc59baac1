"""What every feature set offers: one way of seeing a collection's sentences and words."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Literal

import numpy as np
from scipy import sparse

from plagdet.arrays import Bools, Floats, Ints, chunks, concatenated_ranges, summing
from plagdet.features.collection import Collection
from plagdet.features.resources import Resources

Features = dict[str, Any]
"""Columns of numbers, each named `owner.what`. The owner is a feature set, or `shape`."""

_RANGES_AT_ONCE, _FEW_SENTENCES = 2048, 150


def owned_by(owner: str, features: Features) -> Features:
    return {f"{owner}.{what}": values for what, values in features.items()}


@dataclass(frozen=True)
class WordGrids:
    """A batch of passage pairs, padded to one size. Grid k is a[k]'s words by b[k]'s."""

    a: Ints
    """(grids, rows)"""
    b: Ints
    """(grids, columns)"""
    counted: Bools
    """(grids, rows, columns). False for padding, and for words that are evidence of nothing."""
    same_stem: Bools
    """(grids, rows, columns)"""


class FeatureSet(ABC):
    label: ClassVar[str]
    """What the set looks at, for a reader."""
    languages: ClassVar[Literal["english", "encoded", "any"]] = "any"
    """Those that it has something for. `encoded` are the multilingual encoder's."""
    crosses_languages: ClassVar[bool] = False
    uses_encoder: ClassVar[bool] = False
    proposes_runs: ClassVar[bool] = False
    """Whether word-for-word runs are searched for, and become candidates as they stand."""
    is_wording: ClassVar[bool] = False
    """Whether it measures shared wording, which is never fitted a negative weight."""

    sentences: Floats | sparse.csr_array
    """A row per sentence. The sum of some rows stands for those sentences together."""

    def __init__(self, collection: Collection, weights: Floats, resources: Resources) -> None:
        """`weights` has one for each word: its rarity, or 0 if it is evidence of nothing."""
        self.collection, self.weights = collection, weights

    @abstractmethod
    def word_matches(self, grids: WordGrids) -> dict[str, Floats]:
        """How well the words of each cell match, from 0 to 1, in named ways."""

    @cached_property
    def word_table(self) -> Any:
        """Whatever `word_matches` looks words up in."""
        return None

    def release(self) -> None:
        """Free the tables that are large and quick to make again."""
        for table in ("word_table", "documents", "_document_terms"):
            vars(self).pop(table, None)

    @cached_property
    def norms(self) -> Floats:
        return row_norms(self.sentences)

    @cached_property
    def window_norms(self) -> Floats:
        return row_norms(self.collection.windows @ self.sentences)

    @cached_property
    def cohesion(self) -> Floats:
        """At each sentence's start, how close the two sentences before are to the two after."""
        cuts = np.arange(len(self.norms))
        before, inside = self.collection.shifted(cuts, -1)
        earlier, later = (self.collection.shifted(cuts, steps)[0] for steps in (-2, 1))
        cosines = self.range_cosines(np.transpose([earlier, before + 1, cuts, later + 1]))
        return np.append(cosines * inside, np.float32(0))

    def dots(self, rows: slice | Ints, columns: slice | Ints) -> Floats:
        """The dot product of each sentence in a short range with each of some others."""
        ours: Any = self.sentences[rows]
        theirs: Any = self.sentences[columns]
        if isinstance(ours, np.ndarray):
            return ours @ theirs.T
        # Only the few terms that the rows have can matter.
        terms, own = np.unique(ours.indices, return_inverse=True)
        table = np.zeros((len(terms), ours.shape[0]), ours.dtype)
        table[own, np.repeat(np.arange(ours.shape[0]), np.diff(ours.indptr))] = ours.data
        is_ours, places = np.zeros(ours.shape[1], bool), np.empty(ours.shape[1], np.int32)
        is_ours[terms], places[terms] = True, np.arange(len(terms))
        kept = np.flatnonzero(is_ours.take(theirs.indices))
        columns, edges = places.take(theirs.indices.take(kept)), kept.searchsorted(theirs.indptr)
        parts = theirs.data.take(kept), columns, edges.astype(np.int32)
        narrowed = sparse.csr_array(parts, (theirs.shape[0], len(terms)))
        return np.ascontiguousarray((narrowed @ table).T)

    def grid(self, ours: slice | Ints, theirs: slice | Ints) -> Floats:
        """The cosine of each of some sentences with each of some others."""
        return self.dots(ours, theirs) / np.outer(self.norms[ours], self.norms[theirs])

    def range_cosines(self, ranges: Ints) -> Floats:
        """The cosine of two ranges of sentences, for each row of a, a's stop, b and b's stop."""
        parts = (some.T for some in chunks(ranges, _RANGES_AT_ONCE))
        return np.concatenate([row_cosines(self.sums(*p[:2]), self.sums(*p[2:])) for p in parts])

    def sums(self, starts: Ints, stops: Ints) -> Any:
        """A vector for each range of sentences."""
        if isinstance(self.sentences, np.ndarray) and len(self.sentences) <= _FEW_SENTENCES:
            places = np.arange(len(self.sentences))  # a sparse matrix would take longer to make
            inside = (starts[:, None] <= places) & (places < stops[:, None])
            return inside.astype(np.float32) @ self.sentences
        return summing(starts, stops, len(self.norms)) @ self.sentences

    def sums_without_repeats(self, starts: Ints, stops: Ints) -> Any:
        """What each range adds to its document's vector."""
        rows = np.repeat(np.arange(len(starts)), stops - starts)
        cells = rows, self.collection.first_occurrence[concatenated_ranges(starts, stops)]
        inside = sparse.csr_array((np.ones(len(rows), bool), cells), (len(starts), len(self.norms)))
        return inside @ self.sentences

    @cached_property
    def documents(self) -> Any:
        """A vector for each document, in which a sentence that it repeats counts once."""
        vectors = self.collection.document_sums @ self.sentences
        return vectors.sorted_indices() if sparse.issparse(vectors) else vectors

    @cached_property
    def document_squares(self) -> Floats:
        return row_dots(self.documents, self.documents)

    def dots_with_documents(self, vectors: Any, documents: Ints) -> Floats:
        """Each vector's with one document's, at a cost that does not grow with the document."""
        if not sparse.issparse(vectors) or not self.documents.nnz:
            return row_dots(vectors, self.documents[documents])
        rows = np.repeat(np.arange(len(documents)), np.diff(vectors.indptr))
        wanted = documents[rows] * vectors.shape[1] + vectors.indices
        places = np.searchsorted(self._document_terms[:-1], wanted)
        theirs = self.documents.data[places] * (self._document_terms[places] == wanted)
        return np.bincount(rows, vectors.data * theirs, len(documents)).astype(np.float64)

    @cached_property
    def _document_terms(self) -> Ints:
        total, width = self.documents.shape
        starts = np.repeat(np.arange(total) * width, np.diff(self.documents.indptr))
        return starts + self.documents.indices


def row_cosines(a: Any, b: Any) -> Floats:
    return row_dots(a, b) / (row_norms(a) * row_norms(b))


def row_dots(a: Any, b: Any) -> Floats:
    if not sparse.issparse(a):
        return np.einsum("ij,ij->i", a, b)
    products = (
        a.multiply(b) if a is not b else sparse.csr_array((a.data**2, a.indices, a.indptr), a.shape)
    )
    return products.sum(axis=1)


def row_norms(rows: Any) -> Floats:
    return np.sqrt(row_dots(rows, rows)) + np.float32(1e-6)
