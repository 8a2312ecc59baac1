"""Ligatures that a PDF gives the wrong letters, as in "informaOon" and "be<er".

Word does this to Calibri. The ligature gets some other character's code, but keeps its own
width. So each code and width is one glyph, and the words that have it show what it stands for.
"""

import re
from collections import Counter, defaultdict
from math import log10

import pypdfium2 as pdfium
import pypdfium2.raw as api

from plagdet.text.lexicon import word_list
from plagdet.text.recognition import recognise

_LIGATURES = ("ti", "tt", "ft", "tti", "tf", "fi", "fl", "ff", "ffi", "ffl", "fti", "ttf")
_ODD = re.compile(r"[^a-zß-ÿ\s\-–—'’./\ufffe\x02](?<=[a-z][a-z].)(?=[a-z][a-z])")
_MANY = 5  # so many on a page are worth finding out its language
_TOKEN = re.compile(r"[^\s\ufffe\x02\-–—]+")
_CLOSING = ".,;:!?)]”’\"'"
_UNKNOWN = 1e-9
_LEAST_GAIN = 2.0  # the words become a hundred times as common
_LONGEST = 30

Place = tuple[str, int, int]
"""A word, the glyph's offset in it, and the glyph's index on the page."""


def wrong_ligatures(page: pdfium.PdfTextPage, text: str) -> dict[int, str]:
    """The letters of each such glyph, by its index on the page."""
    odd = Counter(_ODD.findall(text))
    if not odd:
        return {}
    words = [(found.start(), found[0].rstrip(_CLOSING)) for found in _TOKEN.finditer(text)]
    language = (
        recognise([word.lower() for _, word in words]) if max(odd.values()) >= _MANY else "en"
    )
    frequency = word_list(language, "small")

    def gain(places: list[Place], letters: str) -> float:
        def commonness(word: str) -> float:
            return log10(frequency.get(word.lstrip("([“‘\"'").lower(), _UNKNOWN))

        pairs = ((word[:at] + letters + word[at + 1 :], word) for word, at, _ in places)
        return sum(commonness(new) - commonness(old) for new, old in pairs) / len(places)

    signs = (
        [(word, found.start(), 0)] for _, word in words for found in _ODD.finditer(word[:_LONGEST])
    )
    if not any(gain(sign, letters) > _LEAST_GAIN for sign in signs for letters in _LIGATURES):
        return {}
    glyphs: defaultdict[tuple[str, float], list[Place]] = defaultdict(list)
    for start, word in words:
        for at, character in enumerate(word if 2 < len(word) < _LONGEST else ""):
            glyphs[character, _width(page, start + at)].append((word, at, start + at))
    corrections: dict[int, str] = {}
    for places in glyphs.values():
        best, letters = max((gain(places, letters), letters) for letters in _LIGATURES)
        if best > _LEAST_GAIN / min(len(places), 2):
            corrections |= {index: letters for _, _, index in places}
    return corrections


def _width(page: pdfium.PdfTextPage, index: int) -> float:
    left, _, right, _ = page.get_charbox(index, loose=True)
    return round((right - left) / (api.FPDFText_GetFontSize(page.raw, index) or 1), 2)
