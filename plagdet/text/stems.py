"""The stem that a word's inflections share."""

from functools import lru_cache

import Stemmer


@lru_cache(maxsize=1 << 17)
def stem(key: str) -> str:
    # A stemmer keeps state, so threads must not share one; making one costs next to nothing.
    return str(Stemmer.Stemmer("english", 0).stemWord(key))
