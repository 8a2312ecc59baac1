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

# Scripts without spaces have a word per character: a letter with its vowel signs and marks.
_CJK = r"\p{Han}\p{Hiragana}\p{Katakana}ーｰ"
_SOUTHEAST_ASIAN = r"[[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]&&\p{L}]"
UNSPACED = rf"{_CJK}{_SOUTHEAST_ASIAN}"
_CHARACTER = (
    rf"[{_CJK}][\p{{M}}ﾞﾟ]*|[เ-ไເ-ໄ]?{_SOUTHEAST_ASIAN}"
    r"(?:[\u1039\u17d2]\p{L}|\p{Myanmar}\u1037?\u103a|[\p{M}ะาำๅະາຳ])*"
)
_UNSPACED = regex.compile(f"[{UNSPACED}]", regex.V1)
_FIRST = rf"[[\p{{L}}\p{{N}}]--[{UNSPACED}{BLANK_LETTERS}]]"
_OTHER = rf"[a-z[[\p{{L}}\p{{N}}\p{{M}}{INVISIBLE}]--[{UNSPACED}{BLANK_LETTERS}]]]"
_WORD = regex.compile(
    rf"({_FIRST}{_OTHER}*(?:['’]{INVISIBLE}*{_FIRST}{_OTHER}*)*|{_CHARACTER})", regex.V1
)
_ASCII_WORD = re.compile(r"([A-Za-z0-9]+(?:['’][A-Za-z0-9]+)*)")  # the same words, found faster
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f\xa0£€°\u2010-\u2027]")
_INVISIBLE = regex.compile(INVISIBLE)
# What writers put in or leave out at will: vowel points, the tatweel, stress marks, the dot of İ.
_OPTIONAL = regex.compile(
    r"[\u0640\u064b-\u065f\u0670[[\p{Arabic}\p{Hebrew}]&&\p{Mn}]]"
    r"|(?<=\p{Cyrillic})\u0301|(?<=i)\u0307",
    regex.V1,
)
_OTHER_DIGIT = re.compile(r"[^\D0-9]")
_LINE_END_HYPHEN = re.compile(r"[-\u2010\xad][ \t]*(?:\r\n?|\n)[ \t]*")
_OTHER_LINE_END = re.compile(r"\r(?!\n)|[\v\f\x85\u2028\u2029]")
_LONGEST_HALF = 60
_VARIANTS = str.maketrans("’ʼɑɡёأإٱ", "''agеااا")
# Letters that are one letter only in some languages, and the letters that such a text is full of.
_LOCAL_VARIANTS = {
    "ıİ": str.maketrans("I", "ı"),  # Turkish
    "پچژگ": str.maketrans("يك", "یک"),  # Persian
    "ăĂ": str.maketrans("şţŞŢ", "șțȘȚ"),  # Romanian
}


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
    key = unicodedata.normalize("NFKC", _INVISIBLE.sub("", word)).casefold().translate(_VARIANTS)
    return _OTHER_DIGIT.sub(lambda digit: str(int(digit[0])), _OPTIONAL.sub("", key)) or key


def is_unspaced(key: str) -> bool:
    """Whether the key is a character of a script that is written without spaces."""
    return not key.isascii() and bool(_UNSPACED.match(key))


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
    for signs, variants in _LOCAL_VARIANTS.items():
        if not plain and sum(map(text.count, signs)) > len(text) / 100:
            written = [word.translate(variants) for word in written]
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
