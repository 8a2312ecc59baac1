"""Whether pieces of text are words by themselves, or the parts of one."""

from collections import Counter
from collections.abc import Sequence

_COMMON = 1e-6  # rarer run-together forms ("longterm") are mostly misspelled compounds
_ATTESTED = 1e-7
_COMPOUND_ODDS = 100  # how much more often two words are compounded than chance would have it
_ENGLISH = ("the", "and", "of", "to", "that", "is", "with")


def is_english(counts: Counter[str]) -> bool:
    return sum(counts[word] for word in _ENGLISH) > 0.04 * counts.total()


def is_common_word(key: str) -> bool:
    return _frequencies().get(key, 0.0) >= _COMMON


def are_separate_words(pieces: Sequence[str]) -> bool:
    """Whether English reads the pieces as words ("flat", "bottomed") or as one ("gro", "wing")."""
    frequency = _frequencies()
    whole = frequency.get("".join(pieces), 0.0)
    apart = float(_COMPOUND_ODDS)
    for piece in pieces:
        if frequency.get(piece, 0.0) < _ATTESTED:
            return False
        apart *= frequency[piece]
    return whole < min(_COMMON, apart)


def _frequencies() -> dict[str, float]:
    import wordfreq

    return wordfreq.get_frequency_dict("en")
