"""What every feature set offers: one way of seeing a collection's sentences and words."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from plagdet.arrays import Bools, Floats, Ints, chunks, concatenated_ranges, each_once, summing
from plagdet.encoders.base import Encoder, Sentences
from plagdet.encoders.loading import DEFAULT_ENCODER, load_encoder
from plagdet.features.collection import Collection
from plagdet.progress import Progress, silent
from plagdet.workers import Workers

Features = dict[str, Any]
"""Columns of numbers, each named `owner.what`. The owner is a feature set, or `shape`."""

_CHUNK, _RANGES_AT_ONCE = 4096, 2048


def owned_by(owner: str, features: Features) -> Features:
    return {f"{owner}.{what}": values for what, values in features.items()}


@dataclass(frozen=True)
class Resources:
    """What a feature set may ask for. Nothing loads until it is asked for."""

    encoder_name: str = DEFAULT_ENCODER
    vectors_file: Path | None = None
    workers: Workers = field(default_factory=Workers)
    progress: Progress = silent
    gpu: bool = False

    @property
    def encoder(self) -> Encoder:
        return load_encoder(self.encoder_name, self.progress, self.gpu)

    def word_vectors(self, tasks: Sequence[Sentences]) -> Iterator[Floats]:
        """For each list of sentences, the vectors of its words in their contexts."""
        return self.workers.map(_word_vectors, tasks, self.encoder_name, self.gpu)

    def static_vectors(self, words: Sequence[str]) -> Floats:
        """From the user's own vectors if there are any, or else the encoder's input layer."""
        if self.vectors_file is None:
            return self.encoder.static_vectors(words)
        return _loaded_vectors(self.vectors_file, self.vectors_file.stat().st_mtime_ns).dense(words)


def _word_vectors(encoder: str, gpu: bool, sentences: Sentences) -> Floats:
    return load_encoder(encoder, gpu=gpu).word_vectors(sentences)


@lru_cache(maxsize=2)
def _loaded_vectors(file: Path, version: int) -> Any:
    from plagdet.embeddings import load_vectors

    return load_vectors(file)


@dataclass(frozen=True)
class WordGrids:
    """A batch of passage pairs, padded to one size. Grid k is a[k]'s words by b[k]'s."""

    a: Ints
    b: Ints
    counted: Bools
    """False for padding, and for words that are evidence of nothing."""
    same_stem: Bools


class View(ABC):
    sentences: Floats | sparse.csr_array
    """A row per sentence. The sum of some rows stands for those sentences together."""

    def __init__(self, collection: Collection, resources: Resources) -> None:
        self.collection = collection

    @abstractmethod
    def word_matches(self, grids: WordGrids) -> dict[str, Floats]:
        """How well the words of each cell match, from 0 to 1, in named ways."""

    def runs(self) -> Ints | None:
        """Stretches of words that this set proposes as they stand: rows of a, a's stop, b, b's."""
        return None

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

    def dots(self, rows: slice, columns: slice | Ints) -> Floats:
        """The dot product of each sentence in a short range with each of some others."""
        ours: Any = self.sentences[rows]
        theirs: Any = self.sentences[columns]
        if isinstance(ours, np.ndarray):
            return ours @ theirs.T
        # Only the few terms that the rows have can matter.
        terms = each_once(ours.indices)
        places = np.zeros(ours.shape[1], np.int32)
        places[terms] = np.arange(1, len(terms) + 1)

        def narrowed(matrix: Any) -> sparse.csr_array:
            columns = places[matrix.indices]
            kept = np.flatnonzero(columns > 0)
            parts = matrix.data[kept], columns[kept] - 1, kept.searchsorted(matrix.indptr)
            return sparse.csr_array(parts, (matrix.shape[0], len(terms)))

        return np.ascontiguousarray((narrowed(theirs) @ narrowed(ours).T.toarray()).T)

    def cosines(self, a: Ints, b: Ints) -> Floats:
        """The cosine of each sentence in `a` with the one at the same place in `b`."""
        dots = [
            row_dots(self.sentences[ours], self.sentences[theirs])
            for ours, theirs in zip(chunks(a, _CHUNK), chunks(b, _CHUNK), strict=True)
        ]
        return np.concatenate(dots) / (self.norms[a] * self.norms[b])

    def range_cosines(self, ranges: Ints) -> Floats:
        """The cosine of two ranges of sentences, for each row of a, a's stop, b and b's stop."""
        sides = (np.split(some.T, 2) for some in chunks(ranges, _RANGES_AT_ONCE))
        return np.concatenate([row_cosines(self.sums(*a), self.sums(*b)) for a, b in sides])

    def sums(self, starts: Ints, stops: Ints) -> Any:
        """A vector for each range of sentences."""
        return summing(starts, stops, len(self.norms)) @ self.sentences

    def sums_without_repeats(self, starts: Ints, stops: Ints) -> Any:
        """What each range adds to its document's vector."""
        rows = np.repeat(np.arange(len(starts)), stops - starts)
        cells = rows, self.collection.originals[concatenated_ranges(starts, stops)]
        inside = sparse.csr_array((np.ones(len(rows), bool), cells), (len(starts), len(self.norms)))
        return inside @ self.sentences

    @cached_property
    def documents(self) -> Any:
        """A vector for each document, in which a sentence that it repeats counts once."""
        vectors = self.collection.fresh_sentences @ self.sentences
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
