"""Columns that a PDF draws row by row, so that each line runs across all of them."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import pypdfium2 as pdfium
import pypdfium2.raw as api

from plagdet.text.span import Span

_SAMPLE = 5
_FEWEST_ROWS = 4
_NARROWEST_COLUMN = 20  # in characters; anything narrower is a table's cell
_NARROWEST_GUTTER = 2.2  # in characters: more than a typewriter's two spaces


def in_reading_order(text_page: pdfium.PdfTextPage, lines: list[Span]) -> list[Span]:
    """Cut the lines at the gutters, and put each column's pieces together."""
    longest = sorted(lines, key=lambda line: line.start - line.end)[:_SAMPLE]
    middles = (Span(start + _NARROWEST_COLUMN, end - _NARROWEST_COLUMN) for start, end in longest)
    votes = Counter(left for middle in middles for left, _ in _gaps(text_page, middle))
    lefts = sorted(left for left, count in votes.items() if count >= _FEWEST_ROWS)
    if not lefts:
        return lines
    ordered: list[Span] = []
    columns: list[list[Span]] = [[] for _ in range(len(lefts) + 1)]
    for line in lines:
        cuts = [index for left, index in _gaps(text_page, line) if left in lefts]
        for start, end in pairwise([line.start, *cuts, line.end]):
            first, last = (_column(text_page, index, lefts) for index in (start, end - 1))
            if first == last or cuts:
                columns[first].append(Span(start, end))
            else:  # a heading across the columns
                ordered += [*(piece for column in columns for piece in column), line]
                columns = [[] for _ in columns]
    return ordered + [piece for column in columns for piece in column]


def _column(text_page: pdfium.PdfTextPage, index: int, lefts: list[int]) -> int:
    position = round(text_page.get_charbox(index, loose=True)[0])
    return sum(position >= left for left in lefts)


def _gaps(text_page: pdfium.PdfTextPage, stretch: Span) -> Iterator[tuple[int, int]]:
    """The position and index of each character that follows a gap far wider than a space."""
    text, box = text_page.raw, api.FS_RECTF()
    letters = []
    for index in range(*stretch):
        if api.FPDFText_GetUnicode(text, index) != ord(" "):
            api.FPDFText_GetLooseCharBox(text, index, box)
            letters.append((index, box.left, box.right))
    width = sum(right - left for _, left, right in letters) / max(len(letters), 1)
    for (_, _, previous), (index, left, _) in pairwise(letters):
        if left - previous > _NARROWEST_GUTTER * width:
            yield round(left), index
