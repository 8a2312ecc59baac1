"""The lines of a PDF page, with where they stand."""

import ctypes
import re
from collections.abc import Iterable
from itertools import groupby
from statistics import median
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as api

from plagdet.reading.formats.pdf_columns import in_reading_order
from plagdet.reading.formats.pdf_letters import corrections, without_line_numbers
from plagdet.reading.formats.pdf_scripts import Glyph, right_to_left_rows, row_height
from plagdet.reading.formats.text_style import TextStyle
from plagdet.text.span import Span

# pdfium runs two lines together at a line-end hyphen, and marks the place with U+FFFE or U+0002.
_LINE = re.compile(r"[^\s\ufffe\x02][^\r\n\ufffe\x02]*[\ufffe\x02]?")
_HYPHEN_MARKS = ("\ufffe", "\x02")


class Line(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    height: float
    runs: tuple[tuple[str, TextStyle | None], ...] = ()
    """Where some of the line is hidden: its pieces, with the look of the hidden ones."""


def page_lines(text_page: pdfium.PdfTextPage, hidden: dict[int, TextStyle]) -> list[Line]:
    """The lines in reading order."""
    text, handle = without_line_numbers(text_page, _characters(text_page)), text_page.raw
    first, last, x, y = api.FS_RECTF(), api.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    lines: list[Line] = []
    drawn = [Span(m.start(), m.start() + len(m[0].rstrip())) for m in _LINE.finditer(text)]
    if rows := right_to_left_rows(text_page, text):
        return [_mirrored(row, hidden) for row in rows]
    corrected = corrections(text_page, text)
    for start, end in in_reading_order(text_page, drawn):
        written = text[start:end].rstrip()
        if written.endswith(_HYPHEN_MARKS):
            written = written[:-1] + "-"
        api.FPDFText_GetLooseCharBox(handle, start, first)
        api.FPDFText_GetLooseCharBox(handle, start + len(written) - 1, last)
        api.FPDFText_GetCharOrigin(handle, start, x, y)
        characters: Iterable[tuple[int, str]] = enumerate(written, start)
        if corrected:
            characters = [(index, corrected.get(index, stored)) for index, stored in characters]
            written = "".join(character for _, character in characters)
        if not written:
            continue
        runs = _runs(characters, hidden) if hidden else ()
        left, right = min(first.left, last.left), max(first.right, last.right)
        line = Line(written, left, right, y.value, first.top - first.bottom, runs)
        if lines and _carries_on(lines[-1], line):
            line = _joined(lines.pop(), line)
        lines.append(line)
    return lines


def _characters(text_page: pdfium.PdfTextPage) -> str:
    """The page's text, with exactly one character for each of pdfium's indices."""
    text, count = text_page.get_text_range(), text_page.count_chars()
    if len(text) == count:
        return text
    codes = (api.FPDFText_GetUnicode(text_page.raw, index) for index in range(count))
    return "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)


def _mirrored(row: list[Glyph], hidden: dict[int, TextStyle]) -> Line:
    """A line that runs from the right, placed as in a mirror, so that its indent is on the left."""
    return Line(
        "".join(glyph.text for glyph in row),
        -max(glyph.right for glyph in row),
        -min(glyph.left for glyph in row),
        median(glyph.baseline for glyph in row),
        row_height(row),
        _runs(((glyph.place, glyph.text) for glyph in row), hidden) if hidden else (),
    )


def _runs(
    characters: Iterable[tuple[int, str]], hidden: dict[int, TextStyle]
) -> tuple[tuple[str, TextStyle | None], ...]:
    pieces = groupby(characters, lambda character: hidden.get(character[0]))
    return tuple(("".join(character for _, character in piece), look) for look, piece in pieces)


def _carries_on(line: Line, piece: Line) -> bool:
    """pdfium also ends a line after a raised or lowered character."""
    return abs(line.baseline - piece.baseline) < line.height / 2 and piece.left > line.right - 2


def _joined(line: Line, piece: Line) -> Line:
    space = " " if piece.left - line.right > 0.12 * line.height else ""
    runs = (*line.runs, (space, None), *piece.runs) if line.runs else ()
    text, height = line.text + space + piece.text, max(line.height, piece.height)
    return Line(text, line.left, piece.right, line.baseline, height, runs)
