"""How common words are, and so whether pieces of text are words or the parts of one."""

import gzip
import sys
import zlib
from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import msgpack

from plagdet.errors import PlagdetError

_COMMON = 1e-6  # rarer run-together forms ("longterm") are mostly misspelled compounds
_ATTESTED = 1e-7
_COMPOUND_ODDS = 100  # how much more often two words are compounded than chance would have it
_HEADER = {"format": "cB", "version": 1}
_ENGLISH = ("the", "and", "of", "to", "that", "is", "with")


@cache
def word_list(language: str, size: str) -> dict[str, float]:
    """wordfreq's `get_frequency_dict`, or nothing. Importing wordfreq would take 0.15 s."""
    package = find_spec("wordfreq")
    if not package or not package.origin:
        raise _unusable("The library wordfreq is not installed")
    file = Path(package.origin).with_name("data") / f"{size}_{language}.msgpack.gz"
    # English has both sizes, which tells a language without a list from lists that have moved.
    if not file.is_file() and file.with_name(f"{size}_en.msgpack.gz").is_file():
        return {}
    try:
        header, *by_centibel = msgpack.unpackb(gzip.decompress(file.read_bytes()))
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise _unusable(f"The word list {file} is missing or damaged") from error
    if header != _HEADER:
        raise _unusable(f"The word list {file} has an unknown format")
    frequencies: dict[str, float] = {}
    for centibels, words in enumerate(by_centibel):
        frequencies |= dict.fromkeys(words, 10 ** (-centibels / 100))
    return frequencies


def _unusable(cause: str) -> PlagdetError:
    return PlagdetError(
        f'{cause}. Run: {sys.executable} -m pip install --force-reinstall "wordfreq>=3.1,<4"'
    )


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
