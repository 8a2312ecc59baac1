"""Lines that were found on a tilted page, as the lines of a straight one, in reading order."""

from statistics import median

import numpy as np

from plagdet.reading.formats.pdf_lines import Line
from plagdet.reading.ocr.lines import FoundLine

_LETTER = 5.3  # its width in points, in usual print
_FEWEST_ROWS = 4
_COLUMN_LETTERS = 20  # anything narrower is a table's cell


def laid_out(found: list[FoundLine]) -> list[Line]:
    """Measured in points, so that paragraphs can be told as in a PDF."""
    points = [line.corners[:, 0] + 1j * line.corners[:, 1] for line in found]
    along = sum(corners[1] - corners[0] for corners in points)
    straighten = _LETTER * sum(len(line.text) for line in found) / along  # turns and scales
    lines = []
    for line, corners in zip(found, points, strict=True):
        top_left, top_right, _, bottom_left = corners * straighten
        middle, height = (top_left.imag + bottom_left.imag) / 2, abs(bottom_left - top_left)
        lines.append(Line(line.text, top_left.real, top_right.real, -middle, height))
    return _in_columns(sorted(lines, key=lambda line: -line.baseline))


def _in_columns(lines: list[Line]) -> list[Line]:
    """`lines` run from the top down."""
    if (gutter := _gutter(lines)) is None:
        return _in_rows(lines)
    ordered: list[Line] = []
    left: list[Line] = []
    right: list[Line] = []
    for line in lines:
        if line.left < gutter < line.right:  # a heading across the columns
            ordered += [*_in_columns(left), *_in_columns(right), line]
            left, right = [], []
        else:
            (right if line.left >= gutter else left).append(line)
    return ordered + _in_columns(left) + _in_columns(right)


def _gutter(lines: list[Line]) -> float | None:
    long = np.array([line[1:3] for line in lines if len(line.text) >= _COLUMN_LETTERS])
    best, gutter = 0, None
    for place in long[:, 0] if len(long) else ():
        before, after = (long[:, 1] <= place).sum(), (long[:, 0] >= place).sum()
        if min(before, after) >= _FEWEST_ROWS and before + after > max(best, len(long) / 2):
            best, gutter = before + after, float(place)
    return gutter


def _in_rows(lines: list[Line]) -> list[Line]:
    """A line is found in pieces where it has a wide gap."""
    rows: list[list[Line]] = []
    for line in lines:
        if rows and all(_beside(piece, line) for piece in rows[-1]):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [_joined(sorted(row, key=lambda piece: piece.left)) for row in rows]


def _beside(a: Line, b: Line) -> bool:
    height = min(a.height, b.height)
    overlap = min(a.right, b.right) - max(a.left, b.left)
    return abs(a.baseline - b.baseline) < height / 2 and overlap < 2 * height


def _joined(row: list[Line]) -> Line:
    text, height = " ".join(piece.text for piece in row), median(piece.height for piece in row)
    return Line(text, row[0].left, row[-1].right, row[0].baseline, height)
