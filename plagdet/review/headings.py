"""The lines of a text that may say who wrote it: the heading block, page headers, a signature."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from plagdet.text.span import Span

MOST_LINES, MOST_WORDS = 16, 12

_LINE = re.compile(r"\S[^\r\n\f]*")
_FIELD = re.compile(r"(?:(?!\s[-–—/&]\s|\s\s|\sand\s)[^|\t;·•(),<>])+")
_LABEL = re.compile(
    r"(?i)\s*(?:(?:(?:student|full|first|last|family|given|candidate|author)(?:['’]s)? )?"
    r"(?:sur)?names?\s*:|(?:student|candidate|author|instructor|teacher|tutor|lecturer|supervisor"
    r"|advis[eo]r|partner|member|signed|signature|nombre|nom|autor|auteur|naam|姓名|氏名)s?\s*[:：]"
    r"|(?:(?:submitted|written|prepared|supervised) )?by\b:?|submitted to\b:?"
    r"|(?:(?:mrs?|ms|miss|mx|dr|prof|professor|instructor)\b[.:]?\s*)+)+\s*"
)


class Field(NamedTuple):
    span: Span
    labelled: bool
    """Whether it follows "Name:", "By" or a title."""


def heading_lines(text: str) -> list[Span]:
    """The short lines before the first paragraph and after the last, and any "Name:" line."""
    lines = list(_LINE.finditer(text))
    opening = takewhile(_is_short, lines[:MOST_LINES])
    closing = (line for line in lines[-2:] if len(line[0].split()) <= 4 and line[0][-1].isalpha())
    labelled = (line for line in lines if _is_short(line) and _has_colon_label(line[0]))
    return sorted({Span(*line.span()) for line in (*opening, *closing, *labelled)})


def fields(text: str, line: Span) -> Iterator[Field]:
    """A line's parts, each without its label."""
    labelled = False
    for field in _FIELD.finditer(text, *line):
        label = _LABEL.match(text, *field.span())
        # "By Ada Núñez and Ben Oduya" names both.
        labelled = bool(label) or (labelled and field[0].startswith(("and ", "& ")))
        start = label.end() if label else field.start() + 4 * field[0].startswith("and ")
        yield Field(Span(start, field.end()), labelled)


def _is_short(line: re.Match[str]) -> bool:
    words = line[0].split()
    is_mostly_capitals = 2 * sum(word[0].islower() for word in words) < len(words)
    return len(line[0]) < 160 and (len(words) <= MOST_WORDS or is_mostly_capitals)


def _has_colon_label(line: str) -> bool:
    return bool((label := _LABEL.match(line)) and ":" in label[0])
