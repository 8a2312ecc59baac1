"""Sentences as credit runs through them: never cut, and with their quotations and citations.

The sentences that are matched (`sentences.py`) are evened out in length instead.
"""

import re
from bisect import bisect_left

from plagdet.text.patterns import lazily
from plagdet.text.span import Span

_END = lazily(
    re.compile,
    r"[.!?。](?<!\b[A-Z]\.)"
    r"(?<!\b[pv]\.)(?<!\b(?:al|pp|pg|Dr|Mr|Ms|St|cf|vs|ch)\.)(?<!\b(?:e\.g|i\.e|Mrs|par|vol)\.)"
    r"(?<!\b(?:para|Prof)\.)"
    r"(?P<mark> ?[”\"](?=\s|$)|[”’\"'»」]{1,2})?"
    r"(?: {,2}(?:\([^()]{1,120}\)|\[[^\[\]]{1,30}\])\.?|[⁰¹²³⁴-⁹①-⑳]{1,3}|(?<=\D\D)\d{1,3}(?=\s))?"
    r"(?:\s+|$|(?<=。)|(?<=。[”」])|(?<=[a-z]{2}\.)(?=[A-Z]))"
    r"|\n[^\S\n]*\n\s*",
)
_LONGEST_WRAPPED_LINE = 130


def whole_sentences(text: str, quotations: list[Span]) -> list[list[Span]]:
    """Each paragraph's sentences. `quotations` are in order and do not overlap."""
    paragraphs: list[list[Span]] = [[]]
    start = len(text) - len(text.lstrip())
    for end in _END.finditer(text, start):
        stop = end.start() + len(end[0].rstrip())
        following = bisect_left(quotations, (stop,))
        if following and stop < quotations[following - 1].end:
            continue
        opened = following < len(quotations) and quotations[following].start == end.end()
        if end[0][0] == "\n" and opened and text[max(stop - 3, 0) : stop].rstrip()[-1:] in ",:":
            continue  # a lead-in, with its quotation in a paragraph of its own
        breaks = end[0].count("\n")
        if end["mark"] and breaks < 2 and text[end.end() : end.end() + 1].islower():
            continue  # “Why?” the author asks
        if start < stop:
            paragraphs[-1].append(Span(start, stop))
        start = end.end()
        if breaks > 1 or (breaks and _ends_long_line(text, stop)):
            paragraphs.append([])
    if start < len(text.rstrip()):
        paragraphs[-1].append(Span(start, len(text.rstrip())))
    return [sentences for sentences in paragraphs if sentences]


def _ends_long_line(text: str, end: int) -> bool:
    return end > _LONGEST_WRAPPED_LINE and text.find("\n", end - _LONGEST_WRAPPED_LINE, end) < 0
