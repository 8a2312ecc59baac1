"""The structures of a Word 97 to 2003 file, named as in Microsoft's [MS-DOC]."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from struct import unpack_from
from typing import NamedTuple

Properties = dict[int, bytes]
"""Each formatting instruction's operand, by its code (a "sprm")."""

STYLE = 0x4600
"""A paragraph's style."""

_STYLE_SHEET, _CHARACTER_PAGES, _PARAGRAPH_PAGES, _PIECES = 0xA2, 0xFA, 0x102, 0x1A2  # in the FIB
_OPERAND_BYTES = (1, 1, 2, 4, 2, 2, None, 3)
_TABLE_DEFINITION = 0xD608
_ONE_BYTE_TEXT = 1 << 30
_PAGE = 512
_DEEPEST_INHERITANCE = 20


class Run(NamedTuple):
    text: str
    character: Properties
    paragraph: Properties


class Style(NamedTuple):
    name: str
    base: int
    properties: Properties


class WordFile:
    def __init__(self, main: bytes, table: bytes) -> None:
        self._main, self._table = main, table
        self._characters = self._formatting(_CHARACTER_PAGES)
        self._paragraphs = self._formatting(_PARAGRAPH_PAGES)
        self._edges = sorted({edge for edge, _ in self._characters + self._paragraphs})
        self._styles = dict(self._style_sheet())

    def stories(self) -> Iterator[tuple[str, list[Run]]]:
        """The main text, the notes and the text boxes. Not the headers or the comments."""
        names = ("main", "notes", None, None, None, "notes", "boxes")
        start = 0
        for name, length in zip(names, unpack_from("<7I", self._main, 0x4C), strict=True):
            if name:
                yield name, list(self._runs(start, start + length))
            start += length

    def style(self, number: bytes | None) -> Properties:
        """With what it inherits."""
        found: Properties = {}
        index = -1 if number is None else int.from_bytes(number, "little")
        for _ in range(_DEEPEST_INHERITANCE):
            if index in self._styles:
                found, index = self._styles[index].properties | found, self._styles[index].base
        return found

    def style_name(self, number: bytes) -> str:
        style = self._styles.get(int.from_bytes(number, "little"))
        return style.name if style else ""

    def uses(self, codes: set[int]) -> bool:
        return any(codes & found.keys() for _, found in self._paragraphs)

    def _part(self, place: int) -> bytes:
        offset, size = unpack_from("<II", self._main, place)
        return self._table[offset : offset + size]

    def _runs(self, start: int, stop: int) -> Iterator[Run]:
        pieces, at = self._part(_PIECES), 0
        while pieces[at] == 1:
            at += 3 + unpack_from("<H", pieces, at + 1)[0]
        count = (unpack_from("<I", pieces, at + 1)[0] - 4) // 12
        for n, (first, end) in enumerate(pairwise(unpack_from(f"<{count + 1}I", pieces, at + 5))):
            [place] = unpack_from("<I", pieces, at + 5 + 4 * (count + 1) + 8 * n + 2)
            narrow = place & _ONE_BYTE_TEXT
            width, place = (1, (place - narrow) // 2) if narrow else (2, place)
            low, high = (place + width * (c - first) for c in (max(first, start), min(end, stop)))
            if low >= high:
                continue
            if high > len(self._main):
                raise ValueError("the text is cut off")
            inner = self._edges[
                bisect_right(self._edges, low) : bisect_right(self._edges, high - 1)
            ]
            for a, b in pairwise([low, *inner, high]):
                text = self._main[a:b].decode("cp1252" if narrow else "utf-16-le", "replace")
                yield Run(text, _at(self._characters, a), _at(self._paragraphs, a))

    def _formatting(self, place: int) -> list[tuple[int, Properties]]:
        """Where in the file each stretch of one formatting starts."""
        index, found = self._part(place), []
        count = (len(index) - 4) // 8
        for number in unpack_from(f"<{count}I", index, 4 * (count + 1)):
            page = self._main[number * _PAGE : (number + 1) * _PAGE]
            runs = page[_PAGE - 1]
            for run, start in enumerate(unpack_from(f"<{runs}I", page)):
                if place == _CHARACTER_PAGES:
                    at = 2 * page[4 * (runs + 1) + run]
                    found.append(
                        (start, _properties(page[at + 1 : at + 1 + page[at]] if at else b""))
                    )
                else:
                    found.append((start, _paragraph(page, 2 * page[4 * (runs + 1) + 13 * run])))
        return sorted(found, key=lambda stretch: stretch[0])

    def _style_sheet(self) -> Iterator[tuple[int, Style]]:
        sheet = self._part(_STYLE_SHEET)
        header, count, fixed = unpack_from("<3H", sheet)
        at = 2 + header
        for number in range(count):
            [size] = unpack_from("<H", sheet, at)
            if size:
                yield number, _style(sheet[at + 2 : at + 2 + size], fixed)
            at += 2 + size + size % 2


def _at(stretches: list[tuple[int, Properties]], place: int) -> Properties:
    index = bisect_right(stretches, place, key=lambda stretch: stretch[0])
    return stretches[index - 1][1] if index else {}


def _paragraph(page: bytes, at: int) -> Properties:
    if not at:
        return {}
    start, size = (at + 1, 2 * page[at] - 1) if page[at] else (at + 2, 2 * page[at + 1])
    return {STYLE: page[start : start + 2]} | _properties(page[start + 2 : start + size])


def _style(raw: bytes, fixed: int) -> Style:
    base, kind = divmod(unpack_from("<H", raw, 2)[0], 16)
    at = fixed + 2 + 2 * unpack_from("<H", raw, fixed)[0]
    name, at = raw[fixed + 2 : at].decode("utf-16-le", "replace"), at + 2
    found: Properties = {}
    for skipped in {1: (2, 0), 2: (0,)}.get(kind, ()):  # a paragraph's repeats its number first
        size = int.from_bytes(raw[at : at + 2], "little")
        found |= _properties(raw[at + 2 + skipped : at + 2 + size])
        at += 2 + size + size % 2
    return Style(name, base, found)


def _properties(raw: bytes) -> Properties:
    found, at = {}, 0
    while at + 2 < len(raw):
        [code], at = unpack_from("<H", raw, at), at + 2
        size = _OPERAND_BYTES[code >> 13]
        if code == _TABLE_DEFINITION:
            size, at = max(int.from_bytes(raw[at : at + 2], "little") - 1, 0), at + 2
        elif size is None:
            size, at = raw[at], at + 1
        found[code], at = raw[at : at + size], at + size
    return found
