"""Among many texts, each one's neighbours: the texts on its subject, which stand in for its class.

Measured against a whole school, the words of one class's prompt would look rare, and any two of
its essays alike.
"""

import numpy as np
from scipy import sparse

from plagdet.arrays import Ints, chunks

LARGEST_CLASS = 220  # documents that are still one topic, in each language
NEIGHBOURS = 100


def topic_neighbours(counts: sparse.csr_array, languages: Ints) -> tuple[Ints, sparse.csr_array]:
    """From each document's counts of stems: its topic's number, and each topic's members."""
    total = counts.shape[0]
    if total <= LARGEST_CLASS:
        return languages, sparse.csr_array((np.ones(total, np.float32), (languages, range(total))))
    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    # A stem that few have says little about a subject.
    weights = np.log(total / np.maximum(holders, 1)) * (holders >= 5)
    vectors = sparse.csr_array(counts.log1p().multiply(weights), dtype=np.float32)
    vectors.eliminate_zeros()
    vectors = sparse.diags_array((vectors.power(2).sum(axis=1) + 1e-9) ** -0.5) @ vectors
    across = sparse.csr_array(vectors.T)
    nearest = [
        np.argpartition(-(vectors[rows] @ across).toarray(), NEIGHBOURS)[:, :NEIGHBOURS]
        for rows in chunks(np.arange(total), 256)
    ]
    columns, edges = np.concatenate(nearest).ravel(), np.arange(total + 1) * NEIGHBOURS
    members = sparse.csr_array((np.ones(len(columns), np.float32), columns, edges), (total, total))
    return np.arange(total), members
