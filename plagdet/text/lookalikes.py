"""Letters that stand in for their doubles from another alphabet."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import regex

# Letters that no reader can tell apart. Only these can disguise a whole word.
_TWINS = {
    "Cyrillic": ("aceijopsxyëABCEHIJKMOPSTX", "асеіјорѕхуёАВСЕНІЈКМОРЅТХ"),
    "Greek": ("ovABEHIKMNOPTXYZ", "ονΑΒΕΗΙΚΜΝΟΡΤΧΥΖ"),
}
_TO_LATIN = str.maketrans(
    "".join(twins for _, twins in _TWINS.values()), "".join(latin for latin, _ in _TWINS.values())
)
_FROM_LATIN = {
    script: str.maketrans(*pair) for script, pair in ({"Latin": ("", "")} | _TWINS).items()
}
_SCRIPTS = {
    script: regex.compile(rf"\p{{{script}}}")
    for script in ("Latin", "Cyrillic", "Greek", "Armenian", "Cherokee", "Coptic", "Lisu")
}
_NOT_LATIN = regex.compile("|".join(p.pattern for s, p in _SCRIPTS.items() if s != "Latin"))


def mixed_words(words: Iterable[str]) -> set[str]:
    """The words that mix alphabets and can be spelled in one."""
    return {
        word
        for word in words
        if not word.isascii() and len(_scripts(word)) > 1 and _spellings(word)
    }


def has_other_alphabets(text: str) -> bool:
    return not text.isascii() and bool(_NOT_LATIN.search(text))


def unmask(words: list[str]) -> list[str]:
    """Respell disguised words in the alphabet that they are read in.

    A word such as "cop" reads in several alphabets, so the words around it decide.
    """
    vocabulary = set(words)
    mixed = mixed_words(vocabulary)
    if not mixed:
        return words
    spellings = {word: _spellings(word) for word in vocabulary}
    certain = {word: next(iter(found)) for word, found in spellings.items() if len(found) == 1}
    before = _last_certain(words, certain)
    after = _last_certain(words[::-1], certain)[::-1]
    unmasked = []
    for word, left, right in zip(words, before, after, strict=True):
        found = spellings[word]
        if word in mixed:
            unmasked.append(found.get(left) or found.get(right) or next(iter(found.values())))
        elif left == right or not (left and right):
            unmasked.append(found.get(left or right, word))
        else:
            unmasked.append(word)
    return unmasked


def _last_certain(words: list[str], certain: dict[str, str]) -> list[str]:
    """At each word, the alphabet of the latest word that reads in only one."""
    script = ""
    return [script := certain.get(word, script) for word in words]


@lru_cache(maxsize=1 << 16)
def _scripts(word: str) -> frozenset[str]:
    return frozenset(script for script, letter in _SCRIPTS.items() if letter.search(word))


@lru_cache(maxsize=1 << 16)
def _spellings(word: str) -> dict[str, str]:
    """The word in each alphabet that can spell it without changing its look."""
    word = unicodedata.normalize("NFC", word)
    latin = word.translate(_TO_LATIN)
    found = {script: latin.translate(table) for script, table in _FROM_LATIN.items()}
    if len(_scripts(word)) > 1 and "Latin" in _scripts(word):
        found["Latin"] = _NOT_LATIN.sub(lambda letter: _latin_double(letter[0]), latin)
    return {script: spelled for script, spelled in found.items() if _scripts(spelled) == {script}}


def _latin_double(letter: str) -> str:
    import disarm

    double = disarm.normalize_confusables(letter)
    return double if double.isalpha() else letter
