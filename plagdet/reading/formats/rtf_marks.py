"""Writes into an RTF's text what `anydoc` does not report: what is hidden, and what is indented.

Each becomes a private-use character, which passes through the conversion like any other.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from plagdet.reading.formats.text_style import WHITE, Colour, TextStyle, blends

SEEN, BLANK, ABSENT = "\uf700\uf701\uf702"
"""The text that follows is visible; leaves a gap; takes no room."""
INDENTED = 0xF710
"""Plus the paragraph's indent in points."""
MARK = re.compile("([\uf700-\uf7ff])")

_TOKEN = re.compile(rb"\\([a-z]{1,32})(-?\d{1,10})? ?|\\'..|\\.|[{}]|[\r\n]+|[^\\{}\r\n]+", re.S)
_COLOURS = re.compile(rb"\\colortbl([^}]*)")
_CHARACTERS = {b"u", b"ldblquote", b"rdblquote", b"lquote", b"rquote", b"emdash", b"endash"}
_NO_TEXT = {b"fonttbl", b"colortbl", b"stylesheet", b"info", b"pict", b"listtext", b"pntext"}
_TEXT = {b"footnote", b"shptxt", b"fldrslt", b"dptxbxtext"}
_DEEPEST_INDENT = 200


class _State(NamedTuple):
    look: TextStyle
    """Its ground is the paragraph's."""
    shade: Colour | None = None
    deleted: bool = False
    indent: int = 0
    hanging: bool = False
    is_text: bool = True
    in_shape: bool = False


def marked(raw: bytes) -> bytes:
    """The same RTF with those marks, and without its tracked deletions."""
    sheet = _Sheet(raw)
    states, pieces = [_State(TextStyle(ground=sheet.page))], []
    mark, indent = SEEN, 0
    for token, word, number in _tokens(raw):
        state = states[-1]
        if state.is_text and _is_text(token, word):
            if state.deleted:
                continue
            if (wanted := 0 if state.hanging else state.indent) != indent:
                pieces.append(_written(INDENTED + (indent := wanted)))
            if (seen := _mark(state)) != mark:
                pieces.append(_written(ord(mark := seen)))
            if word == b"u" and MARK.match(chr((number or 0) % 0x10000)):
                token = b"\\u32 "
        elif token == b"{":
            states.append(state)
        elif token == b"}":
            del states[max(len(states) - 1, 1) :]
        elif token == b"\\*":
            states[-1] = state._replace(is_text=False)
        elif word:
            states[-1] = sheet.applied(state, word, number)
            if word == b"v" or (word == b"par" and state.deleted):
                token = b"{}"
            elif word == b"footnote" and (state.deleted or _mark(state) != SEEN):
                token = b"\\*\\unseen "  # an unknown group is skipped
        # Notes and boxes are moved, so each stretch must be whole between two control words.
        if not _is_text(token, word) and token[0] not in b"\r\n":
            if mark != SEEN:
                pieces.append(_written(ord(mark := SEEN)))
            indent = 0
        pieces.append(token)
    return b"".join(pieces)


def _tokens(raw: bytes) -> Iterator[tuple[bytes, bytes | None, int | None]]:
    """Each with its control word and that word's number."""
    position = 0
    while found := _TOKEN.match(raw, position):
        number = int(found[2]) if found[2] else None
        position = found.end() + (max(number or 0, 0) if found[1] == b"bin" else 0)
        yield raw[found.start() : position], found[1], number


def _is_text(token: bytes, word: bytes | None) -> bool:
    return word in _CHARACTERS if word else token[0] not in b"{}\r\n" and token != b"\\*"


def _mark(state: _State) -> str:
    look = state.look._replace(
        ground=state.shade or (None if state.in_shape else state.look.ground)
    )
    return SEEN if look.visible else BLANK if look.takes_room else ABSENT


def _written(code: int) -> bytes:
    return b"{\\uc0\\u%d }" % (code - 0x10000)


class _Sheet:
    """What the control words mean in this file."""

    def __init__(self, raw: bytes) -> None:
        table = _COLOURS.search(raw)
        entries = (
            re.findall(rb"\\(?:red|green|blue)(\d{1,3})", entry)
            for entry in (table[1].split(b";") if table else ())
        )
        self._colours = {n: tuple(map(int, rgb)) for n, rgb in enumerate(entries) if len(rgb) == 3}
        self.page = None if b"\\background" in raw and b"\\viewbksp1" in raw else WHITE
        fills = (self._colours.get(int(n)) for n in re.findall(rb"\\clcbpat(\d{1,5})", raw))
        self._cell = None if any(fill and not blends(fill, WHITE) for fill in fills) else self.page

    def applied(self, state: _State, word: bytes, number: int | None) -> _State:
        look, colour, on = state.look, self._colours.get(number or 0), number != 0
        match word:
            case b"plain":
                return state._replace(look=TextStyle(ground=look.ground), shade=None, deleted=False)
            case b"pard":
                return state._replace(look=look._replace(ground=self.page), indent=0, hanging=False)
            case b"cf":
                return state._replace(look=look._replace(colour=colour))
            case b"fs":
                return state._replace(look=look._replace(size=(number or 24) / 2))
            case b"v":
                return state._replace(look=look._replace(concealed=on))
            case b"cbpat" if colour:
                return state._replace(look=look._replace(ground=colour))
            case b"intbl" if look.ground == self.page:
                return state._replace(look=look._replace(ground=self._cell))
            case b"highlight" | b"chcbpat" | b"cb" if colour or word == b"highlight":
                return state._replace(shade=colour)
            case b"deleted":
                return state._replace(deleted=on)
            case b"li":
                return state._replace(indent=min(max((number or 0) // 20, 0), _DEEPEST_INDENT))
            case b"fi" | b"ls":
                return state._replace(hanging=word == b"ls" or (number or 0) < 0)
        if word in _TEXT:
            return state._replace(is_text=True, in_shape=state.in_shape or b"tx" in word)
        return state._replace(is_text=False) if word in _NO_TEXT else state
