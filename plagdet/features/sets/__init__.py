"""The table of feature sets, in the order in which they escalate."""

from collections.abc import Iterable

from plagdet.features.base import FeatureSet
from plagdet.features.sets.contextual import Contextual
from plagdet.features.sets.embeddings import StaticEmbeddings
from plagdet.features.sets.ngrams import SharedNgrams
from plagdet.features.sets.synonyms import Synonyms
from plagdet.features.sets.words import SharedWords
from plagdet.text.languages import ENCODER_LANGUAGES

FEATURE_SETS: dict[str, type[FeatureSet]] = {
    "words": SharedWords,
    "ngrams": SharedNgrams,
    "synonyms": Synonyms,
    "embeddings": StaticEmbeddings,
    "contextual": Contextual,
}


Sets = tuple[str, ...]
"""Names of feature sets, in the table's order."""


def chosen_sets(names: Iterable[str] | None) -> Sets:
    """The named sets in the table's order; all of them for None."""
    wanted = set(FEATURE_SETS if names is None else names)
    if not wanted or not wanted <= FEATURE_SETS.keys():
        raise ValueError(f"Choose one or more feature sets from {', '.join(FEATURE_SETS)}.")
    return tuple(name for name in FEATURE_SETS if name in wanted)


def uses_encoder(sets: Iterable[str]) -> bool:
    return any(FEATURE_SETS[name].uses_encoder for name in sets)


def usable_sets(sets: Sets, language: str, other: str) -> Sets:
    """Those of the sets that have something for a pair of texts in these languages."""
    encoded = {language, other} <= ENCODER_LANGUAGES
    crossing = tuple(name for name in sets if FEATURE_SETS[name].crosses_languages)
    if encoded and language != other and crossing:
        return crossing
    served = {
        "english": language == other == "en",
        "encoded": encoded and language == other,
        "any": True,
    }
    return tuple(name for name in sets if served[FEATURE_SETS[name].languages])
