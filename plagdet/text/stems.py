"""The stem that a word's inflections share."""

from functools import lru_cache

import Stemmer

_BORROWED = {"hr": "sr", "ms": "id"}  # languages that inflect as a neighbour does


@lru_cache(maxsize=1 << 17)
def stem(key: str, language: str = "en") -> str:
    """The key itself, in a language that has no stemmer."""
    try:
        # A stemmer keeps state, so threads must not share one; making one costs next to nothing.
        stemmer = Stemmer.Stemmer(_BORROWED.get(language, language), 0)
    except KeyError:
        return key
    return str(stemmer.stemWord(key)) or key
