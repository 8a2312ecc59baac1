"""Corrections that make cosines between dense vectors tell copying from a shared topic."""

from typing import Any

import numpy as np
from scipy import sparse

from plagdet.arrays import Bools, Floats, Ints
from plagdet.features.collection import Collection

_SAMPLE = 20_000
_NEIGHBOURS = 5
_FEW_ROWS = 400


def without_topic(collection: Collection, weights: Floats, sums: Floats) -> Floats:
    """Sentence vectors, each a rarity-weighted sum of words, less their topic's mean word."""
    amounts = np.add.reduceat(weights, collection.sentence_words[:-1])
    topic_of, members = collection.topic_neighbours
    if members.shape[0] == len(collection.languages):  # a topic is the same in every language
        topic_of, members = 0 * topic_of, sparse.csr_array(members.sum(axis=0)[None])
    own = (
        sparse.diags_array(~collection.is_other_version, dtype=np.float32)
        @ collection.document_sums
    )
    topics = members @ (own @ sums) / np.maximum(members @ (own @ amounts), 1)[:, None]
    topics *= trust(members @ (own @ collection.lengths))[:, None].astype(np.float32)
    shares = amounts, (np.arange(len(sums)), topic_of[collection.document_of])
    sums -= sparse.csr_array(shares, (len(sums), len(topics))) @ topics
    return sums


def trust(words: Any) -> Any:
    """How far a mean over this many words is the topic. In little text it would be the copy."""
    return words / (words + 1000)


def sample(counted: Bools) -> Ints:
    """Enough of the counted rows to measure their spread."""
    rows = np.flatnonzero(counted)
    return rows[:: len(rows) // _SAMPLE + 1]


def whitening(vectors: Floats, damping: float) -> Floats:
    """The map that shrinks the directions in which these vectors commonly vary.

    What a whole class writes about then counts for less than what two essays alone have. The
    higher the damping, the nearer the map is to changing nothing.
    """
    spread = (vectors.T @ vectors).astype(np.float64)
    spread /= spread.diagonal().mean() + 1e-9
    spread[np.diag_indices_from(spread)] += damping
    return _inverse_of_lower(np.linalg.cholesky(spread / (1 + damping))).T.astype(np.float32)


def _inverse_of_lower(matrix: Floats) -> Floats:
    """By halves. NumPy ignores that a matrix is triangular, and SciPy's way is slow to import."""
    if (half := len(matrix) // 2) < 32:
        return np.linalg.inv(matrix)
    inverse = np.zeros_like(matrix)
    inverse[:half, :half] = top = _inverse_of_lower(matrix[:half, :half])
    inverse[half:, half:] = bottom = _inverse_of_lower(matrix[half:, half:])
    inverse[half:, :half] = -bottom @ matrix[half:, :half] @ top
    return inverse


def compacted(sentences: Any) -> Floats | sparse.csr_array:
    """Few long rows as short dense ones with the same dot products, which are far quicker."""
    is_sparse = sparse.issparse(sentences)
    if sentences.shape[0] > (_FEW_ROWS if is_sparse else min(_FEW_ROWS, sentences.shape[1])):
        return sentences
    exact = sentences.astype(np.float64)
    products = (exact @ exact.T).toarray() if is_sparse else exact @ exact.T
    products[np.diag_indices_from(products)] += products.diagonal() * 1e-10 + 1e-16
    return np.linalg.cholesky(products).astype(np.float32)


def above(cosines: Floats, chance: float) -> Floats:
    return np.maximum(cosines - chance, 0) / (1 - chance)


def distinct(cosines: Floats) -> Floats:
    """How much closer two words are to each other than to their next few matches."""
    rows, columns = (
        np.sort(np.ascontiguousarray(grid))[..., -_NEIGHBOURS:].sum(axis=-1) / _NEIGHBOURS
        for grid in (cosines, cosines.mT)
    )
    return np.maximum(cosines - (rows[..., :, None] + columns[..., None, :]) / 2, 0)
