"""Columns that a PDF draws row by row, so that each line runs across all of them."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import pypdfium2 as pdfium
import pypdfium2.raw as api

from plagdet.text.span import Span

_SAMPLE = 5
_FEWEST_ROWS = 3
_NARROWEST_COLUMN = 20  # in characters; anything narrower is a table's cell


def in_reading_order(text_page: pdfium.PdfTextPage, lines: list[Span]) -> list[Span]:
    """Cut the lines at the gutters, and put each column's pieces together."""
    longest = sorted(lines, key=lambda line: line.start - line.end)[:_SAMPLE]
    votes = Counter(left for line in longest for left, _ in _gaps(text_page, line))
    lefts = sorted(left for left, count in votes.items() if count >= _FEWEST_ROWS)
    if not lefts:
        return lines
    ordered: list[Span] = []
    columns: list[list[Span]] = [[] for _ in range(len(lefts) + 1)]
    for line in lines:
        cuts = [index for left, index in _gaps(text_page, line, margin=0) if left in lefts]
        pieces = [Span(*piece) for piece in pairwise([line.start, *cuts, line.end])]
        for piece in pieces:
            first, last = (_column(text_page, index, lefts) for index in (piece[0], piece[1] - 1))
            if first == last or cuts:
                columns[first].append(piece)
            else:  # a heading across the columns
                ordered += [*(piece for column in columns for piece in column), piece]
                columns = [[] for _ in columns]
    return ordered + [piece for column in columns for piece in column]


def _column(text_page: pdfium.PdfTextPage, index: int, lefts: list[int]) -> int:
    position = round(text_page.get_charbox(index, loose=True)[0])
    return sum(position >= left for left in lefts)


def _gaps(
    text_page: pdfium.PdfTextPage, line: Span, margin: int = _NARROWEST_COLUMN
) -> Iterator[tuple[int, int]]:
    """The position and index of each character that follows a gap far wider than a space."""
    box, previous = api.FS_RECTF(), None
    for index in range(line.start + margin, line.end - margin):
        if api.FPDFText_GetUnicode(text_page.raw, index) != ord(" "):
            api.FPDFText_GetLooseCharBox(text_page.raw, index, box)
            if previous is not None and box.left - previous > 0.7 * (box.top - box.bottom):
                yield round(box.left), index
            previous = box.right
