"""Sentences, as ranges of a document's words."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import regex
import sentencex
from numpy.typing import NDArray

from plagdet.text.document import Document
from plagdet.text.words import with_line_feeds

FEWEST_WORDS = 4  # a shorter sentence says too little to be matched alone
MOST_WORDS = 45  # run-on sentences and unpunctuated text are cut into equal parts

# A blank line, or the end of a line too long to have been wrapped there.
_PARAGRAPH_BREAK = regex.compile(r"\n[^\S\n]*\n\s*|\n(?<=[^\n]{130}[.!?”\"][^\S\n]*\n)")
# sentencex does not split inside quotes or brackets, and fails on some unusual spaces.
_BLANKED = regex.compile(r"[\s\p{C}\p{Ps}\p{Pe}\p{Pi}\p{Pf}\"'`]")


@dataclass(frozen=True, eq=False)
class Sentences:
    firsts: NDArray[np.int64]
    """Each sentence's first word."""
    opens_paragraph: NDArray[np.bool_]


def split_sentences(document: Document) -> Sentences:
    text, words = with_line_feeds(document.text), document.words
    breaks = [0, *(match.end() for match in _PARAGRAPH_BREAK.finditer(text)), len(text)]
    firsts: list[int] = []
    openers = []
    for start, end in pairwise(breaks):
        found = sentencex.get_sentence_boundaries("en", _BLANKED.sub(" ", text[start:end]))
        offsets = [start, *(start + sentence["start_index"] for sentence in found), end]
        edges = np.searchsorted(words.starts, offsets).tolist()
        if edges[0] < edges[-1]:
            openers.append(edges[0])
            firsts += _evened(edges)
    return Sentences(np.array(firsts, np.int64), np.isin(firsts, openers))


def _evened(edges: list[int]) -> list[int]:
    """A paragraph's sentence starts, with short sentences joined and long ones cut."""
    kept = [edges[0]]
    for edge in edges[1:-1]:
        if min(edge - kept[-1], edges[-1] - edge) >= FEWEST_WORDS:
            kept.append(edge)
    firsts = []
    for first, stop in pairwise([*kept, edges[-1]]):
        parts = -((first - stop) // MOST_WORDS)
        firsts += [first + (stop - first) * part // parts for part in range(parts)]
    return firsts
