"""Words to start exploring with, which the vectors in use really have."""

from itertools import islice

from plagdet.embeddings.vectors import Vectors
from plagdet.text.languages import frequencies

_WORD = "essay"
_ANALOGY = "man king woman"
_MAP = "apple banana cherry dog cat horse paris london berlin rome violin piano drum"
_FUNCTION_WORD = 3e-4  # a share of English text


def example_word(*vectors: Vectors) -> str:
    """One that all the vectors have, if there is any."""
    return _examples(_WORD, *vectors)[0]


def example_analogy(vectors: Vectors) -> list[str]:
    return (_examples(_ANALOGY, vectors) * 3)[:3]


def example_map(vectors: Vectors) -> list[str]:
    return _examples(_MAP, vectors)


def _examples(familiar: str, first: Vectors, *others: Vectors) -> list[str]:
    """The familiar words if all are there, or else as many of the commonest content words."""

    def is_shared(word: str) -> bool:
        return all(word in vectors.index for vectors in (first, *others))

    if all(map(is_shared, words := familiar.split())):
        return words
    english = frequencies("en")
    found = (
        word
        for word in filter(is_shared, first.words)
        if word.isalpha() and len(word) > 3 and english.get(word, 0) < _FUNCTION_WORD
    )
    return list(islice(found, len(words))) or list(first.words[: len(words)])
