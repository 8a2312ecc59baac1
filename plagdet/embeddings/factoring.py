"""Dense vectors from sparse counts: LSA and GloVe."""

from itertools import pairwise

import numpy as np
from scipy import sparse

from plagdet.arrays import Floats
from plagdet.progress import Progress, silent, tracked

FULL_WEIGHT = 2  # the count from which a pair has all its weight
RIDGE = 2.0


def lsa(matrix: sparse.csr_array, dimensions: int, seed: int = 0) -> Floats:
    from sklearn.utils.extmath import randomized_svd

    dimensions = min(dimensions, *matrix.shape)
    left, strengths, _ = randomized_svd(matrix, dimensions, n_iter=5, random_state=seed)
    return left * np.sqrt(strengths)


def glove(
    counts: sparse.csr_array,
    dimensions: int,
    epochs: int,
    seed: int = 0,
    progress: Progress = silent,
) -> Floats:
    """Fit word · context + two biases to the log of each count in a symmetric matrix.

    That is GloVe's weighted least squares. With one side held, the other has an exact solution,
    and alternating between them takes far fewer passes than gradient steps do.
    """
    shape = counts.shape[0], dimensions + 1  # the last column is the bias
    contexts: Floats = np.random.default_rng(seed).standard_normal(shape, np.float32) / 10
    words = contexts
    for _ in tracked(range(epochs), epochs, "Training", progress):
        words = _best_fit(counts, contexts)
        contexts = _best_fit(counts, words)
    return _without_main_direction((words + contexts)[:, :-1])


def _without_main_direction(vectors: Floats) -> Floats:
    """In GloVe vectors of a small corpus, it hides meaning rather than holds it."""
    centred = vectors - vectors.mean(axis=0)
    main = np.linalg.eigh(centred.T @ centred).eigenvectors[:, -1]
    return centred - np.outer(centred @ main, main) if len(main) > 1 else centred


def _best_fit(counts: sparse.csr_array, others: Floats) -> Floats:
    inputs, biases = others.copy(), others[:, -1]
    inputs[:, -1] = 1
    penalty = np.diag([RIDGE] * (others.shape[1] - 1) + [1e-3])
    fitted = np.empty_like(others)
    for row, (start, stop) in enumerate(pairwise(counts.indptr)):
        near, seen = counts.indices[start:stop], counts.data[start:stop]
        root_weights = np.minimum(seen / FULL_WEIGHT, 1) ** (0.75 / 2)
        weighted = inputs[near] * root_weights[:, None]
        targets = (np.log(seen) - biases[near]) * root_weights
        fitted[row] = np.linalg.solve(weighted.T @ weighted + penalty, targets @ weighted)
    return fitted
