"""Where a span stands in its document, for a reader who wants to look it up."""

import re
from bisect import bisect_right

from plagdet.text.document import Document
from plagdet.text.span import Span
from plagdet.text.words import with_line_feeds

_LONGEST_HEADING = 40
_BLANK_LINE, _LINE_END = re.compile(r"\n\s*\n\s*"), re.compile(r"\n\s*")


def paragraph(document: Document, offset: int) -> int:
    """Counted from 1. In a text without blank lines, each line is a paragraph."""
    return bisect_right(document.once(_later_paragraphs), offset) + 1


def place(document: Document, span: Span) -> str:
    """Its pages, or its paragraphs where there are no pages. In a table, its question."""
    if question := document.question(span):
        return f"“{shortened(question)}”"
    ends = span.start, span.end - 1
    noun = "page" if document.page_starts else "paragraph"
    first, last = (document.page(end) or paragraph(document, end) for end in ends)
    return f"{noun} {first}" if last <= first else f"{noun}s {first}–{last}"


def shortened(heading: str) -> str:
    return heading if len(heading) <= _LONGEST_HEADING else f"{heading[: _LONGEST_HEADING - 1]}…"


def _later_paragraphs(document: Document) -> list[int]:
    text = with_line_feeds(document.text).rstrip()
    start = len(text) - len(text.lstrip())
    gap = _BLANK_LINE if _BLANK_LINE.search(text, start) else _LINE_END
    return [found.end() for found in gap.finditer(text, start)]
