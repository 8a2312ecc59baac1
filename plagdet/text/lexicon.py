"""How common words are, and so whether pieces of text are words or the parts of one."""

import gzip
from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import msgpack

_COMMON = 1e-6  # rarer run-together forms ("longterm") are mostly misspelled compounds
_ATTESTED = 1e-7
_COMPOUND_ODDS = 100  # how much more often two words are compounded than chance would have it
_ENGLISH = ("the", "and", "of", "to", "that", "is", "with")


@cache
def word_list(language: str, size: str) -> dict[str, float]:
    """wordfreq's `get_frequency_dict`, or nothing. Importing wordfreq would take 0.15 s."""
    package = find_spec("wordfreq")
    assert package and package.origin
    file = Path(package.origin).with_name("data") / f"{size}_{language}.msgpack.gz"
    if not file.is_file():
        return {}
    _, *by_centibel = msgpack.unpackb(gzip.decompress(file.read_bytes()))
    frequencies: dict[str, float] = {}
    for centibels, words in enumerate(by_centibel):
        frequencies |= dict.fromkeys(words, 10 ** (-centibels / 100))
    return frequencies


def longest_word_list(language: str) -> dict[str, float]:
    return word_list(language, "large") or word_list(language, "small")


def is_english(counts: Counter[str]) -> bool:
    return sum(counts[word] for word in _ENGLISH) > 0.04 * counts.total()


def is_common_word(key: str) -> bool:
    return word_list("en", "large").get(key, 0.0) >= _COMMON


def are_separate_words(pieces: Sequence[str]) -> bool:
    """Whether English reads the pieces as words ("flat", "bottomed") or as one ("gro", "wing")."""
    frequency = word_list("en", "large")
    whole = frequency.get("".join(pieces), 0.0)
    apart = float(_COMPOUND_ODDS)
    for piece in pieces:
        if frequency.get(piece, 0.0) < _ATTESTED:
            return False
        apart *= frequency[piece]
    return whole < min(_COMMON, apart)
