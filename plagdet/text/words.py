"""The words of a text: where each stands, and the key it is matched by."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import regex
from numpy.typing import NDArray

from plagdet.text.span import Span

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}"  # scripts without spaces: a word per character
_LETTERS = rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{_UNSPACED}]]+"
_WORD = regex.compile(rf"{_LETTERS}(?:['’]{_LETTERS})*|[{_UNSPACED}]", regex.V1)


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
    return unicodedata.normalize("NFKC", word).casefold().replace("’", "'")


def split_words(text: str) -> Words:
    spans = [match.span() for match in _WORD.finditer(text)]
    starts, ends = np.array(spans, np.int64).reshape(-1, 2).T.copy()
    return Words([match_key(text[start:end]) for start, end in spans], starts, ends)
