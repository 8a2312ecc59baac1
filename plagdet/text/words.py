"""The words of a text: where each stands, and the key it is matched by."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress

import numpy as np
import regex
from numpy.typing import NDArray

from plagdet.text.lexicon import are_separate_words, is_english
from plagdet.text.lookalikes import has_other_alphabets, unmask
from plagdet.text.span import Span

BLANK_LETTERS = "\u115f\u1160\u3164\uffa0"  # Hangul fillers: letters to Unicode, spaces to the eye
INVISIBLE = r"\p{Default_Ignorable_Code_Point}"

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}"  # scripts without spaces: a word per character
_FIRST = rf"[[\p{{L}}\p{{N}}]--[{_UNSPACED}{BLANK_LETTERS}]]"
_OTHER = rf"[a-z[[\p{{L}}\p{{N}}\p{{M}}{INVISIBLE}]--[{_UNSPACED}{BLANK_LETTERS}]]]"
_WORD = regex.compile(
    rf"({_FIRST}{_OTHER}*(?:['’]{INVISIBLE}*{_FIRST}{_OTHER}*)*|[{_UNSPACED}]\p{{M}}*)", regex.V1
)
_ASCII_WORD = re.compile(r"([A-Za-z0-9]+(?:['’][A-Za-z0-9]+)*)")  # the same words, found faster
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f\xa0£€°\u2010-\u2027]")
_INVISIBLE = regex.compile(INVISIBLE)
_LINE_END_HYPHEN = re.compile(r"[-\u2010\xad][ \t]*(?:\r\n?|\n)[ \t]*")
_OTHER_LINE_END = re.compile(r"\r(?!\n)|[\v\f\x85\u2028\u2029]")
_LONGEST_HALF = 60
_VARIANTS = str.maketrans("’ʼɑɡ", "''ag")


@dataclass(frozen=True, eq=False)
class Words:
    keys: list[str]
    starts: NDArray[np.int64]
    ends: NDArray[np.int64]

    def __len__(self) -> int:
        return len(self.keys)

    def span(self, first: int, stop: int) -> Span:
        """The text from word `first` up to, but without, word `stop`."""
        return Span(int(self.starts[first]), int(self.ends[stop - 1]))

    def within(self, span: Span) -> slice:
        """The words that start inside the span."""
        first, stop = np.searchsorted(self.starts, span)
        return slice(int(first), int(stop))

    def mask(self, spans: Iterable[Span]) -> NDArray[np.bool_]:
        """For each word, whether it starts inside one of the spans."""
        inside = np.zeros(len(self), bool)
        for span in spans:
            inside[self.within(span)] = True
        return inside


@lru_cache(maxsize=1 << 16)
def match_key(word: str) -> str:
    """The form in which two spellings of one word are equal."""
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", word)).casefold().translate(_VARIANTS)


def written_words(text: str) -> list[str]:
    """The words as they are spelled in the text."""
    return _WORD.findall(text)


def with_line_feeds(text: str) -> str:
    """A copy with the same offsets, in which every line ends in a line feed."""
    return _OTHER_LINE_END.sub("\n", text)


def split_words(text: str) -> Words:
    """Find the words, with keys that see through disguises and line-end hyphens."""
    plain = not _BEYOND_ASCII.search(text)
    pieces = _ASCII_WORD.split(text) if plain else _WORD.split(text)  # gap, word, gap, ...
    edges = np.fromiter(map(len, pieces), np.int64, len(pieces)).cumsum()
    written = pieces[1::2]
    if not plain and has_other_alphabets("".join(set(written))):
        written = unmask(written)
    words = Words(list(map(match_key, written)), edges[:-1:2].copy(), edges[1::2].copy())
    return _rejoin_broken(words, text)


def _rejoin_broken(words: Words, text: str) -> Words:
    """Make one word of the halves around a line-end hyphen, unless they form a compound."""
    keys, starts, ends = words.keys, words.starts, words.ends
    breaks = [
        (second, hyphen)
        for hyphen in _LINE_END_HYPHEN.finditer(text)
        if 0 < (second := int(starts.searchsorted(hyphen.end()))) < len(keys)
        and starts[second] == hyphen.end()
        and ends[second - 1] >= hyphen.start()
    ]
    if not breaks:
        return words
    counts = Counter(keys)
    english = is_english(counts)

    def is_compound(second: int, hyphen: re.Match[str]) -> bool:
        halves = keys[second - 1 : second + 1]
        last, first = text[hyphen.start() - 1], text[hyphen.end()]
        if len(halves[1]) > _LONGEST_HALF:
            return True
        if hyphen[0].startswith("\xad") or "".join(halves) in counts:
            return False
        if last.isdigit() or first.isdigit() or (last.islower() and first.isupper()):
            return True
        return english and are_separate_words(halves)

    kept = np.ones(len(keys), bool)
    for second, hyphen in reversed(breaks):  # backwards, so a word broken twice comes together
        if not is_compound(second, hyphen):
            keys[second - 1] += keys[second]
            ends[second - 1] = ends[second]
            kept[second] = False
    return Words(list(compress(keys, kept.tolist())), starts[kept], ends[kept])
