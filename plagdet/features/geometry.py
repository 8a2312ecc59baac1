"""Corrections that make cosines between dense vectors tell copying from a shared topic."""

from typing import Any

import numpy as np
from scipy import sparse

from plagdet.arrays import Bools, Floats, Ints
from plagdet.features.collection import Collection

_SAMPLE = 20_000
_NEIGHBOURS = 5
_FEW_ROWS = 400


def without_topic(collection: Collection, sums: Floats) -> Floats:
    """Sentence vectors, each a rarity-weighted sum of words, less their circle's mean word."""
    amounts = np.add.reduceat(collection.rarity, collection.sentence_words[:-1])
    circle_of, members = collection.circles
    if members.shape[0] == len(collection.languages):  # a topic is the same in every language
        circle_of, members = 0 * circle_of, sparse.csr_array(members.sum(axis=0)[None])
    own = collection.fresh_sentences
    topics = members @ (own @ sums) / np.maximum(members @ (own @ amounts), 1)[:, None]
    topics *= trust(members @ (own @ collection.lengths))[:, None].astype(np.float32)
    shares = amounts, (np.arange(len(sums)), circle_of[collection.document_of])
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
    return np.linalg.inv(np.linalg.cholesky(spread / (1 + damping))).T.astype(np.float32)


def compacted(sentences: sparse.csr_array) -> Floats | sparse.csr_array:
    """Few sparse rows as short dense ones with the same dot products, which are far quicker."""
    if sentences.shape[0] > _FEW_ROWS:
        return sentences
    exact = sentences.astype(np.float64)
    products = (exact @ exact.T).toarray()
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
