"""Has a file's pictures read, and puts their text in their places."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from plagdet.progress import Progress, tracked
from plagdet.reading import limits
from plagdet.reading.content import PICTURE_MARK, Content, Picture
from plagdet.reading.isolation import parse_isolated
from plagdet.reading.writer import is_stray
from plagdet.text.document import page_at
from plagdet.text.notices import Notice
from plagdet.text.span import Span, merged
from plagdet.workers import Workers

Outcome = Content | str
"""A picture's text, or the reason why it was not read."""

_MARK = re.compile(f"{PICTURE_MARK}(?:\n\n)?")
_UNFINISHED = re.compile(r"[\w,;-]\n\n")


def read_pictures(
    contents: Sequence[Content], ocr: bool, progress: Progress, workers: Workers
) -> list[list[Outcome]]:
    """For each file, the outcome of each of its pictures."""
    reason = limits.TOO_MANY_PICTURES if ocr else limits.OCR_OFF
    outcomes: list[list[Outcome]] = [[reason] * len(content.pictures) for content in contents]
    chosen = [(n, index) for n, content in enumerate(contents) if ocr for index in _chosen(content)]
    if chosen:
        read = workers.map(_read, (contents[n].pictures[index] for n, index in chosen))
        done = tracked(read, len(chosen), "Reading pictures", progress)
        for (n, index), outcome in zip(chosen, done, strict=True):
            outcomes[n][index] = outcome
    return outcomes


def _chosen(content: Content) -> list[int]:
    pictures = content.pictures
    return sorted(range(len(pictures)), key=lambda n: not pictures[n].is_page)[: limits.PICTURES]


def _read(picture: Picture) -> Outcome:
    try:
        return parse_isolated("ocr", picture) if picture.raw else limits.ILLEGIBLE
    except limits.Refusal as refusal:
        return str(refusal)


def with_pictures(content: Content, outcomes: Sequence[Outcome]) -> Content:
    """The content with no marks left. Refuses a file that has no text but in unread pictures."""
    if not outcomes:
        return content
    marks = list(_MARK.finditer(content.text))
    text, quotes, shifts = "", [], [0]
    pictured: list[Span] = []
    read: list[int] = []
    unread: defaultdict[str, list[int]] = defaultdict(list)
    for mark, outcome in zip(marks, outcomes, strict=True):
        text += content.text[len(text) - shifts[-1] : mark.start()]
        if isinstance(outcome, str):
            unread[outcome].append(mark.start())
        elif outcome.text:
            follows = pictured and pictured[-1].end == len(text) - 2
            if follows and outcome.text[0].islower() and _UNFINISHED.match(text[-3:]):
                text = text[:-2] + " \n"  # one sentence runs over two pages
            start = len(text)
            text += outcome.text + "\n\n"
            quotes += [Span(start + a, start + b) for a, b in outcome.block_quotes]
            pictured.append(Span(start, len(text) - 2))
            read.append(mark.start())
            for notice in outcome.notices:
                unread[notice.detail].append(mark.start())
        shifts.append(len(text) - mark.end())
    text = (text + content.text[marks[-1].end() :]).removesuffix("\n\n")
    if is_stray(text):
        raise limits.Refusal(next(iter(unread), limits.NO_TEXT_IN_PICTURES))
    ends = [mark.end() for mark in marks]

    def moved(offset: int) -> int:
        return min(offset + shifts[bisect_right(ends, offset)], len(text))

    quotes += [Span(moved(start), moved(end)) for start, end in content.block_quotes]
    return replace(
        content,
        text=text,
        page_starts=tuple(map(moved, content.page_starts)),
        block_quotes=tuple(sorted(quotes)),
        note_marks=tuple(map(moved, content.note_marks)),
        note_pages=tuple((moved(offset), page) for offset, page in content.note_pages),
        notices=(*content.notices, *_notices(content, read, unread)),
        pictured=tuple(merged(pictured, gap=2)),
        pictures=(),
    )


def _notices(content: Content, read: list[int], unread: dict[str, list[int]]) -> Iterable[Notice]:
    if read:
        yield Notice(
            "read-from-pictures",
            f"{_named(content, read)}: read from a picture by OCR, so a letter may be wrong here "
            "and there. Check a passage against the file.",
        )
    for reason, offsets in unread.items():
        yield Notice("unread-pages", f"{_named(content, offsets)}: not checked. {reason}")


def _named(content: Content, offsets: list[int]) -> str:
    """Such as "Pages 2–3, 5 of 5", or "Picture 1 of 2" in a file without pages."""
    if content.page_starts:
        noun, total = "Page", len(content.page_starts)
        numbers = {page_at(offset, content.page_starts, content.note_pages) for offset in offsets}
    else:
        noun, total = "Picture", len(content.pictures)
        numbers = {content.text.count(PICTURE_MARK, 0, offset + 1) for offset in offsets}
    ranges = []
    for _, run in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in run)
        ranges.append(f"{first}–{rest[-1]}" if rest else str(first))
    return f"{noun}{'s' if len(numbers) > 1 else ''} {', '.join(ranges)} of {total}"
