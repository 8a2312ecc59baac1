"""Scripts that pdfium garbles, put right from where their characters are drawn.

It returns Arabic words backwards or out of place, and puts spaces inside Hindi words.
"""

import ctypes
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as api
import regex

from plagdet.reading.content import Box
from plagdet.reading.formats.pdf_hidden import address

_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
# What is read from the left all the same: words in another script, or a number.
_EMBEDDED = regex.compile(
    r"(?:\d+ ?)?\p{Bidi_Class=L}(?:[ .,:/'’&\d-]{,8}\p{Bidi_Class=L})*|\d(?:[.,:/٫٬]?\d)*"
)
# Whether pdfium has mirrored a bracket is a matter of chance.
_BRACKET = regex.compile(r"(?<!\S)[)\]](?=\w)|(?<=\S)[(\[](?!\w)")
_MIRRORED = str.maketrans("()[]", ")(][")
_SPACE_AFTER_SYLLABLE = regex.compile(r"(?<=[\u0900-\u0dff]) (?=\S)")
_TATWEEL = "\u0640"
_TOUCHING, _SPACE = 0.1, 0.19  # gaps, as shares of a line's height


class Glyph(NamedTuple):
    text: str
    place: int
    """Its index on the page; -1 for a space that was not drawn."""
    middle: float
    left: float
    right: float
    baseline: float
    height: float
    word: int
    """Which of pdfium's words it is in."""


def right_to_left_rows(page: pdfium.PdfTextPage, text: str) -> list[list[Glyph]]:
    """Each row's characters in reading order. No rows unless the page runs from the right."""
    if text.isascii() or len(_RIGHT_TO_LEFT.findall(text)) < 0.4 * len(text):
        return []
    rows: list[list[Glyph]] = []
    for glyph in _glyphs(page, text):
        if unicodedata.combining(glyph.text):
            continue  # vowel points are drawn far from their letters, and no match needs them
        if rows and abs(rows[-1][0].baseline - glyph.baseline) < 0.55 * row_height(
            [*rows[-1][-9:], glyph]
        ):
            rows[-1].append(glyph)
        else:
            rows.append([glyph])
    if 4 * len(rows) > sum(map(len, rows)):  # the page is drawn on its side
        return []
    # The letters of a ligature share one place, and pdfium gives them backwards.
    ordered = (sorted(row, key=lambda glyph: (-glyph.middle, -glyph.place)) for row in rows)
    return [_as_read(list(_spaced(row))) for row in ordered]


def row_height(row: list[Glyph]) -> float:
    """In some fonts a character's box is no taller than its ink."""
    return max(glyph.height for glyph in row)


def false_spaces(page: pdfium.PdfTextPage, text: str) -> set[int]:
    """The spaces that pdfium made up inside the words of Indian scripts."""
    if text.isascii() or not _SPACE_AFTER_SYLLABLE.search(text):
        return set()
    return {
        glyph.place + 1
        for glyph, following in pairwise(_glyphs(page, text))
        if _SPACE_AFTER_SYLLABLE.match(text, glyph.place + 1)
        and api.FPDFText_IsGenerated(page.raw, glyph.place + 1)
        and following.left - glyph.right < _TOUCHING * following.height
    }


def _glyphs(page: pdfium.PdfTextPage, text: str) -> Iterator[Glyph]:
    owners = [address(api.FPDFText_GetTextObject(page.raw, place)) for place in range(len(text))]
    clusters, x, y = _clusters(page.page, set(owners)), ctypes.c_double(), ctypes.c_double()
    word = 0
    for place, character in enumerate(text):
        api.FPDFText_GetCharOrigin(page.raw, place, x, y)
        if character.isascii() and _is_stroke(page.get_charbox(place), y.value):
            character = _TATWEEL
        elif character.isspace():
            word = place
            continue
        left, bottom, right, top = page.get_charbox(place, loose=True)
        edges = [left, right, *clusters.get(owners[place], ())]
        middle, height = (left + right) / 2, top - bottom
        yield Glyph(character, place, middle, min(edges), max(edges), y.value, height, word)


def _is_stroke(ink: Box, baseline: float) -> bool:
    """LibreOffice justifies Arabic with strokes along the baseline, under any character's code."""
    left, bottom, right, top = ink
    width = right - left
    return 0.1 * width < top - bottom < 0.5 * width and abs(bottom - baseline) < 0.1 * width


def _clusters(page: pdfium.PdfPage, owners: set[Any]) -> dict[Any, list[float]]:
    """The edges of characters that are drawn in several pieces. pdfium measures only the first."""
    clusters: dict[Any, list[float]] = {}
    first = None
    for piece in page.get_objects([api.FPDF_PAGEOBJ_TEXT], max_depth=1):
        if address(piece.raw) in owners:
            first = piece
        elif first and (edges := piece.get_bounds()[::2])[0] < edges[1]:
            clusters.setdefault(address(first.raw), [*first.get_bounds()[::2]]).extend(edges)
    return clusters


def _spaced(row: list[Glyph]) -> Iterator[Glyph]:
    height = row_height(row)
    yield row[0]
    for previous, glyph in pairwise(row):
        gap = previous.left - glyph.right
        if gap > height * (_SPACE if glyph.word == previous.word else _TOUCHING):
            yield glyph._replace(text=" ", place=-1)
        if glyph.text != _TATWEEL:
            yield glyph


def _as_read(row: list[Glyph]) -> list[Glyph]:
    for run in _EMBEDDED.finditer("".join(glyph.text for glyph in row)):
        row[run.start() : run.end()] = reversed(row[run.start() : run.end()])
    for bracket in _BRACKET.finditer("".join(glyph.text for glyph in row)):
        row[bracket.start()] = row[bracket.start()]._replace(text=bracket[0].translate(_MIRRORED))
    return row
