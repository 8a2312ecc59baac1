"""Whether an English word is a misspelling."""

from functools import lru_cache
from string import ascii_lowercase

from plagdet.text.languages import frequencies

_SHORTEST = 4
_USUAL = 1e-5  # the frequency from which a word is one that people mean and misspell


@lru_cache(maxsize=50_000)
def is_misspelt(key: str) -> bool:
    """It is no known word, and one letter away from a usual one."""
    known = frequencies("en")
    if key in known or len(key) < _SHORTEST or not (key.isascii() and key.isalpha()):
        return False
    for at in range(len(key) + 1):
        head, tail = key[:at], key[at:]
        near = [head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]]
        near += [head + letter + rest for letter in ascii_lowercase for rest in (tail, tail[1:])]
        if any(known.get(word, 0) >= _USUAL and word != key[:-1] for word in near):
            return True
    return False
