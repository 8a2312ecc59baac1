"""Sparse matrices of counts, and their weighting by pointwise mutual information."""

import numpy as np
from scipy import sparse

from plagdet.arrays import Floats, Ints
from plagdet.embeddings.corpus import Corpus

_PAIRS_AT_ONCE = 8_000_000


def one_hot(corpus: Corpus) -> sparse.csr_array:
    return sparse.eye_array(len(corpus.words), dtype=np.float32, format="csr")


def document_counts(corpus: Corpus) -> sparse.csr_array:
    """A row for each word and a column for each section, which is that section's bag of words."""
    sections = _sections(corpus)
    shape = len(corpus.words), len(corpus.edges) - 1
    return sparse.csr_array((np.ones(len(sections), np.float32), (corpus.ids, sections)), shape)


def context_counts(corpus: Corpus, weights: Floats) -> sparse.csr_array:
    """How often two words stand near each other. `weights[0]` counts for adjacent ones."""
    ids, sections, shape = corpus.ids, _sections(corpus), (len(corpus.words),) * 2
    distances = np.arange(1, len(weights) + 1)
    step = max(1, _PAIRS_AT_ONCE // len(weights))
    total = sparse.csr_array(shape, dtype=np.float32)
    for start in range(0, len(ids), step):
        firsts = np.arange(start, min(start + step, len(ids)))[:, None]
        seconds = firsts + distances
        near = (seconds < len(ids)) & (sections.take(seconds, mode="clip") == sections[firsts])
        amounts = np.broadcast_to(weights.astype(np.float32), near.shape)[near]
        pairs = np.repeat(ids[firsts], near.sum(axis=1)), ids[seconds[near]]
        total += sparse.csr_array((amounts, pairs), shape)
    return total + total.T


def pmi(counts: sparse.csr_array, smoothing: float = 1.0) -> sparse.csr_array:
    """log2 of P(word, context) / P(word) P(context). A pair that was never seen stays zero.

    A `smoothing` below 1 makes rare contexts count for less.
    """
    words, contexts = counts.sum(axis=1), counts.sum(axis=0) ** smoothing
    values = counts.data.astype(np.float32)
    values /= np.repeat(words, np.diff(counts.indptr))
    values /= (contexts / max(contexts.sum(), 1e-9))[counts.indices]
    np.log2(values, out=values)
    return sparse.csr_array((values, counts.indices.copy(), counts.indptr.copy()), counts.shape)


def ppmi(
    counts: sparse.csr_array, smoothing: float = 1.0, shift: float = 0.0, discount: float = 0.0
) -> sparse.csr_array:
    """PMI less `shift`, with the negative values set to zero.

    A pair seen n times keeps n / (n + `discount`) of its value, as a rare meeting may be chance.
    """
    matrix = pmi(counts, smoothing)
    matrix.data -= shift
    matrix.data *= counts.data / (counts.data + discount)
    np.maximum(matrix.data, 0, out=matrix.data)
    matrix.eliminate_zeros()
    return matrix.copy()  # lets go of the room that the zeros had


def _sections(corpus: Corpus) -> Ints:
    """For each running word, the section that it is in."""
    return np.repeat(np.arange(len(corpus.edges) - 1, dtype=np.int32), np.diff(corpus.edges))
