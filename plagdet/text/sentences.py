"""Sentences, as ranges of a document's words."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import regex
import sentencex
from numpy.typing import NDArray

from plagdet.text.document import Document
from plagdet.text.words import is_unspaced, with_line_feeds

FEWEST_WORDS = 4  # a shorter sentence says too little to be matched alone
MOST_WORDS = 45  # run-on sentences and unpunctuated text are cut into equal parts
CHARACTERS_A_WORD = 2  # in scripts without spaces, where each character is a word of its own

# A blank line, or the end of a line too long to have been wrapped there.
_PARAGRAPH_BREAK = regex.compile(r"\n[^\S\n]*\n\s*|\n(?<=[^\n]{130}[.!?”\"][^\S\n]*\n)")
# sentencex does not split inside quotes or brackets, and fails on some unusual spaces.
_BLANKED = regex.compile(r"[\s\p{C}\p{Ps}\p{Pe}\p{Pi}\p{Pf}\"'`]")
# Outside English, sentencex stops at initials and at ordinals, and not at Thai's spaces.
_NO_END = regex.compile(r"(?<=(?:\b[\p{Lu}\p{Arabic}]|डॉ)\. +)|(?<=(?:\d|\b\p{L})\. +)\p{Ll}")
_SPACE_AS_STOP = regex.compile(r"[\p{Thai}\p{Lao}] +(?=[\p{Thai}\p{Lao}])|[။។] *")


@dataclass(frozen=True, eq=False)
class Sentences:
    firsts: NDArray[np.int64]
    """Each sentence's first word."""
    opens_paragraph: NDArray[np.bool_]


def split_sentences(document: Document) -> Sentences:
    text, words = with_line_feeds(document.text), document.words
    breaks = [0, *(match.end() for match in _PARAGRAPH_BREAK.finditer(text)), len(text)]
    language = document.language
    unspaced = [] if language == "en" else list(map(is_unspaced, words.keys))
    firsts: list[int] = []
    openers = []
    for start, end in pairwise(breaks):
        found = _sentence_starts(_BLANKED.sub(" ", text[start:end]), language)
        offsets = [start, *(start + offset for offset in found), end]
        edges = np.searchsorted(words.starts, offsets).tolist()
        if edges[0] < edges[-1]:
            openers.append(edges[0])
            by_character = 2 * sum(unspaced[edges[0] : edges[-1]]) > edges[-1] - edges[0]
            firsts += _evened(edges, CHARACTERS_A_WORD if by_character else 1)
    return Sentences(np.array(firsts, np.int64), np.isin(firsts, openers))


def _sentence_starts(paragraph: str, language: str) -> list[int]:
    found = sentencex.get_sentence_boundaries(language, paragraph)
    starts = [sentence["start_index"] for sentence in found]
    if language == "en":
        return starts
    starts = [start for start in starts if not _NO_END.match(paragraph, start)]
    return sorted([*starts, *(stop.end() for stop in _SPACE_AS_STOP.finditer(paragraph))])


def _evened(edges: list[int], scale: int) -> list[int]:
    """A paragraph's sentence starts, with short sentences joined and long ones cut."""
    kept = [edges[0]]
    for edge in edges[1:-1]:
        if min(edge - kept[-1], edges[-1] - edge) >= FEWEST_WORDS * scale:
            kept.append(edge)
    firsts = []
    for first, stop in pairwise([*kept, edges[-1]]):
        parts = -((first - stop) // (MOST_WORDS * scale))
        firsts += [first + (stop - first) * part // parts for part in range(parts)]
    return firsts
