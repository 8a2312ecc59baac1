"""What a corpus's languages mean for fitting."""

from collections.abc import Sequence

from plagdet.encoders.loading import DEFAULT_ENCODER, MULTILINGUAL_ENCODER
from plagdet.features.sets import ACROSS_LANGUAGES, chosen_sets, without_thesaurus
from plagdet.training.corpora.cases import Case


def encoder_for(cases: Sequence[Case]) -> str:
    """The English one, unless more than a stray few of the texts are in other languages."""
    english = [document.is_english for case in cases for document in case.documents]
    return DEFAULT_ENCODER if sum(english) >= 0.9 * len(english) else MULTILINGUAL_ENCODER


def languages_of(cases: Sequence[Case], encoder: str) -> tuple[str, ...]:
    """Those that a model fitted on these cases is for."""
    if MULTILINGUAL_ENCODER not in (encoder, encoder_for(cases)):
        return ("en",)
    return tuple(sorted({document.language for case in cases for document in case.documents}))


def sets_for(cases: Sequence[Case], encoder: str) -> tuple[str, ...]:
    """The most feature sets that have something for all those languages."""
    if all(map(is_across, cases)):
        return ACROSS_LANGUAGES
    sets = chosen_sets(None)
    return sets if languages_of(cases, encoder) == ("en",) else without_thesaurus(sets)


def is_across(case: Case) -> bool:
    return not case.is_class and len({document.language for document in case.documents}) > 1
