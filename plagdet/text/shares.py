"""How much of an author's own words lies inside some spans."""

import heapq
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from plagdet.text.document import Document
from plagdet.text.span import Span


def coverage(document: Document, spans: Iterable[Span]) -> float:
    """The share of the author's own words that lie inside the spans."""
    if not (spans := list(spans)):
        return 0.0
    own = ~document.words.mask(document.template)
    return int((document.words.mask(spans) & own).sum()) / max(1, int(own.sum()))


def ranked_shares[Key](
    documents: Sequence[Document], claims: Mapping[Key, Sequence[tuple[Document, Span]]]
) -> tuple[float, dict[Key, float]]:
    """The share of the documents that is claimed, and each key's part of it, largest first.

    A word counts once. The key with the most words left takes them all; of equals, the earlier.
    """
    if not claims:
        return 0.0, {}
    free = np.concatenate([~document.words.mask(document.template) for document in documents])
    total = max(1, int(free.sum()))
    offsets = np.cumsum([0, *(len(document.words) for document in documents)])
    offset = dict(zip(documents, offsets.tolist(), strict=False))

    def numbers(spans: Sequence[tuple[Document, Span]]) -> np.ndarray:
        found = ((offset[d], d.words.within(span)) for d, span in spans)
        return np.unique(np.concatenate([at + np.arange(s.start, s.stop) for at, s in found]))

    keys, words = list(claims), list(map(numbers, claims.values()))
    queue = sorted((-len(own), number) for number, own in enumerate(words))
    taken: dict[Key, int] = {}
    while queue:
        expected, number = heapq.heappop(queue)
        left = int(free[words[number]].sum())
        if left and left == -expected:
            taken[keys[number]] = left
            free[words[number]] = False
        elif left:
            heapq.heappush(queue, (-left, number))
    return sum(taken.values()) / total, {key: count / total for key, count in taken.items()}
