"""How text is set, as far as that decides whether a person can see it."""

import re
from typing import NamedTuple

Colour = tuple[int, ...]
"""Red, green and blue, from 0 to 255."""

WHITE: Colour = (255, 255, 255)
BLACK: Colour = (0, 0, 0)
SMALLEST_LEGIBLE = 4.0
"""In points."""

_FAINTEST_LEGIBLE = 28
_POINTS = {"pt": 1.0, "px": 0.75, "pc": 12.0, "in": 72.0, "cm": 72 / 2.54, "mm": 72 / 25.4}
_COMPLEX_SCRIPT = re.compile("[\u0590-\u109f\u1780-\u17ff\ufb1d-\ufdff\ufe70-\ufefc]")
_LENGTH = re.compile(r"(-?\d{0,9}\.?\d{1,20})\s*([a-z%]*)")


class TextStyle(NamedTuple):
    colour: Colour | None = None
    """None for the automatic colour, which always stands out."""
    ground: Colour | None = WHITE
    """None where it is not known, as over a picture. Such text counts as seen."""
    size: float = 12.0
    concealed: bool = False
    complex_size: float = 12.0
    """Word processors keep a second size, for scripts such as Arabic, Hindi and Thai."""

    def for_script_of(self, text: str) -> TextStyle:
        if text.isascii() or not _COMPLEX_SCRIPT.search(text):
            return self
        return self._replace(size=max(self.size, self.complex_size))  # programs differ

    @property
    def takes_room(self) -> bool:
        return not self.concealed and self.size >= SMALLEST_LEGIBLE

    @property
    def visible(self) -> bool:
        return self.takes_room and not (
            self.colour and self.ground and blends(self.colour, self.ground)
        )


def blends(colour: Colour, ground: Colour) -> bool:
    return all(abs(a - b) < _FAINTEST_LEGIBLE for a, b in zip(colour, ground, strict=True))


def hex_colour(value: str | None) -> Colour | None:
    """The colour that "RRGGBB" or "#RRGGBB" stands for; None for anything else."""
    digits = re.fullmatch(r"#?([0-9a-fA-F]{6})", value or "")
    return tuple(bytes.fromhex(digits[1])) if digits else None


def points(length: str | None, relative_to: float = 12.0) -> float | None:
    """A length such as "1.5cm" or "80%" in points; None if it is not one."""
    parts = _LENGTH.fullmatch(length or "")
    if not parts:
        return None
    units = _POINTS | {"": 0.75, "%": relative_to / 100, "em": relative_to, "rem": 12.0}
    return float(parts[1]) * units[parts[2]] if parts[2] in units else None


def is_quotation_style(name: str) -> bool:
    return "quot" in name.lower() or name.lower() == "block text"
