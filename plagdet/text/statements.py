"""Honesty declarations and standard statements, such as that of competing interests.

A sentence is one only if it has a statement's formula, or stands beside one that has, and says
little else. So a heading shelters nothing, and neither does a formula put in front of other prose.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from plagdet.text.span import Span
from plagdet.text.statement_wording import (
    CUES,
    FORMULA,
    FUNCTION_WORDS,
    HEADING,
    TOPIC_ROOTS,
    root,
)
from plagdet.text.whole_sentences import whole_sentences

_WORD = re.compile(r"[^\W\d_]+")
_ADDRESS = re.compile(r"(?:https?://|www\.)\S+")
_INITIALS = re.compile(r"[A-Z]{2}")
_ITEM = re.compile(r"\n(?=[ \t]*(?:[-*•☐☒☑]|\(?\w[.)])\s)")
_OPENER = re.compile(r"(?:i|we) (?:hereby )?(?:declare|certify|confirm)(?: that)?")  # of a list
_LONGEST_SENTENCE = 900
_MOST_NAMES, _MOST_OTHER_WORDS = 16, 6


def statements(text: str) -> Iterator[Span]:
    """`text` has plain punctuation."""
    if not _has_cue(text):
        return
    pieces = [
        piece
        for paragraph in whole_sentences(text, [])
        for sentence in paragraph
        for piece in _items(text, sentence)
    ]
    formulas = {piece for piece in pieces if _is_formula(text[piece.start : piece.end])}
    if not formulas:
        return
    for is_standard, group in groupby(
        pieces, key=lambda piece: piece in formulas or _is_filler(text[piece.start : piece.end])
    ):
        run = list(group)
        if is_standard and not formulas.isdisjoint(run):
            yield Span(run[0].start, run[-1].end)


def _items(text: str, sentence: Span) -> Iterator[Span]:
    """A declaration's bulleted clauses, each by itself."""
    start = sentence.start
    for item in _ITEM.finditer(text, *sentence):
        yield Span(start, item.start())
        start = item.end()
    yield Span(start, sentence.end)


def _has_cue(text: str) -> bool:
    lower = text.lower()
    return any(cue in lower for cue in CUES)


def _is_formula(sentence: str) -> bool:
    if len(sentence) > _LONGEST_SENTENCE or not _has_cue(sentence):
        return False
    words = _WORD.findall(_ADDRESS.sub("", sentence))
    line = " ".join(words).lower()
    return _says_little_else(words, 0.5) and bool(FORMULA.search(line) or _OPENER.fullmatch(line))


def _is_filler(sentence: str) -> bool:
    if len(sentence) > _LONGEST_SENTENCE:
        return False
    words = _WORD.findall(_ADDRESS.sub("", sentence))
    return bool(HEADING.fullmatch(" ".join(words).lower())) or _says_little_else(words, 0.25)


def _says_little_else(words: list[str], others_per_topic: float) -> bool:
    """Whether nearly all words are a statement's, or the names of funders, boards and people."""
    topics = names = others = 0
    for index, word in enumerate(words):
        lower = word.lower()
        if lower in FUNCTION_WORDS or len(word) == 1 or _INITIALS.fullmatch(word):
            continue
        if root(lower) in TOPIC_ROOTS:
            topics += 1
        elif index and word[0].isupper():
            names += 1
        else:
            others += 1
    return (
        topics > 0
        and others <= min(others_per_topic * topics, _MOST_OTHER_WORDS)
        and names <= min(6 * others_per_topic * topics, _MOST_NAMES)
    )
