"""How well vectors agree with people, always with how much of the test they could take."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from plagdet.embeddings.measures import similarity
from plagdet.embeddings.ratings import Analogy, Rating
from plagdet.embeddings.vectors import Vectors
from plagdet.text.words import match_key

CANDIDATES = 300_000  # as in gensim: an analogy's answer is sought among the commonest words
_COSINES_AT_ONCE = 20_000_000


@dataclass(frozen=True)
class Score:
    value: float | None
    """None if too few items were covered to give one."""
    covered: int
    total: int


def rank_correlation(
    vectors: Vectors, ratings: Sequence[Rating], measure: str = "cosine", subwords: bool = False
) -> Score:
    """Spearman's correlation with the ratings, over the pairs with both words in the vocabulary.

    With `subwords`, it is enough that their vectors can be built from their parts.
    """
    from scipy.stats import spearmanr

    known = vectors if subwords else vectors.index
    covered = [pair for pair in ratings if all(match_key(word) in known for word in pair[:2])]
    ours = [similarity(vectors[a], vectors[b], measure) for a, b, _ in covered]
    theirs = [rating.value for rating in covered]
    defined = len(covered) > 2 and len(set(ours)) > 1 and len(set(theirs)) > 1
    value = float(spearmanr(ours, theirs).statistic) if defined else None
    return Score(value, len(covered), len(ratings))


def analogy_accuracy(vectors: Vectors, analogies: Sequence[Analogy]) -> Score:
    """The share of first answers that are right, where all four words are in the vocabulary."""
    common = Vectors(vectors.words[:CANDIDATES], vectors.matrix[:CANDIDATES])
    found = [[common.index.get(match_key(word), -1) for word in four] for four in analogies]
    questions = np.array([rows for rows in found if min(rows) >= 0], int).reshape(-1, 4)
    if not len(questions):
        return Score(None, 0, len(analogies))
    right = 0
    step = max(1, _COSINES_AT_ONCE // max(len(common), common.width) // 3)
    for batch in np.split(questions, range(step, len(questions), step)):
        asked, places = np.unique(batch[:, :3], return_inverse=True)
        rows = common.matrix[asked]
        dense = rows if isinstance(rows, np.ndarray) else rows.toarray()
        cosines = np.ascontiguousarray(common.cosines(dense))
        # The cosine with b - a + c ranks words as this sum does, and questions share their words.
        for (a, b, c), question in zip(places.reshape(-1, 3), batch, strict=True):
            scores = cosines[b] - cosines[a] + cosines[c]
            scores[question[:3]] = -np.inf
            right += int(scores.argmax() == question[3])
    return Score(right / len(questions), len(questions), len(analogies))
