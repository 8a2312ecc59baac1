"""The table of feature sets, in the order in which they escalate."""

from collections.abc import Iterable

from plagdet.features.contextual import Contextual
from plagdet.features.embeddings import StaticEmbeddings
from plagdet.features.ngrams import SharedNgrams
from plagdet.features.synonyms import Synonyms
from plagdet.features.view import View
from plagdet.features.words import SharedWords
from plagdet.text.languages import ENCODER_LANGUAGES

FEATURE_SETS: dict[str, type[View]] = {
    "words": SharedWords,
    "ngrams": SharedNgrams,
    "synonyms": Synonyms,
    "embeddings": StaticEmbeddings,
    "contextual": Contextual,
}
NEED_ENCODER = frozenset({"embeddings", "contextual"})
ACROSS_LANGUAGES = ("contextual",)


def chosen_sets(names: Iterable[str] | None) -> tuple[str, ...]:
    """The named sets in the table's order; all of them for None."""
    wanted = set(FEATURE_SETS if names is None else names)
    if not wanted or not wanted <= FEATURE_SETS.keys():
        raise ValueError(f"Choose one or more feature sets from {', '.join(FEATURE_SETS)}.")
    return tuple(name for name in FEATURE_SETS if name in wanted)


def without_thesaurus(sets: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for name in sets if name != "synonyms")


def usable_sets(sets: tuple[str, ...], language: str, other: str) -> tuple[str, ...]:
    """Those of the sets that have something for a pair of texts in these languages."""
    encoded = {language, other} <= ENCODER_LANGUAGES
    if language == other == "en":
        return sets
    if encoded and language == other:
        return without_thesaurus(sets)
    if encoded and "contextual" in sets:
        return ACROSS_LANGUAGES
    return tuple(name for name in sets if name in ("words", "ngrams"))
