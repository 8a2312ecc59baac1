"""Mends OCR's usual slips, so that they break no run of matching words."""

import re
import unicodedata
from collections.abc import Iterator

from plagdet.text.lexicon import longest_word_list
from plagdet.text.words import is_unspaced

_WORD = re.compile(r"[^\W_]{3,30}")
_LOST_SPACE = re.compile(r"(?<=[a-z]{2}[.!?])(?=[A-Z])|(?<=[a-z][,;])(?=[A-Za-z])")
_CONFUSED = ("rn m", "m rn", "cl d", "vv w", "0 o", "1 l", "1 i", "I l", "l I", "l i", "i l", "5 s")
_COMMON = 1e-5


def mended(line: str, language: str) -> str:
    if not any(map(is_unspaced, line)):
        line = unicodedata.normalize("NFKC", line)  # the network knows Chinese punctuation best
    frequency = longest_word_list(language)

    def mend(found: re.Match[str]) -> str:
        word = found[0]
        if word.isdecimal() or word.casefold() in frequency:
            return word
        best = max(_alternatives(word), key=lambda w: frequency.get(w.casefold(), 0), default=word)
        return best if frequency.get(best.casefold(), 0) >= _COMMON else word

    return _WORD.sub(mend, _LOST_SPACE.sub(" ", line))


def _alternatives(word: str) -> Iterator[str]:
    for read, printed in map(str.split, _CONFUSED):
        for found in re.finditer(read, word):
            yield word[: found.start()] + printed + word[found.end() :]
    for place in range(1, len(word)):
        if word[place] in "flt":  # two narrow letters are read as one
            yield word[: place + 1] + word[place:]
