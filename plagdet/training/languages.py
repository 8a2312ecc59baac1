"""What a corpus's languages mean for fitting."""

from collections.abc import Sequence

from plagdet.embeddings.encoders import DEFAULT_ENCODER, MULTILINGUAL_ENCODER
from plagdet.features.sets import ACROSS_LANGUAGES, chosen_sets, without_thesaurus
from plagdet.training.cases import Case


def is_foreign(cases: Sequence[Case]) -> bool:
    """Whether more than a stray few of the texts are not English."""
    english = [document.is_english for case in cases for document in case.documents]
    return sum(english) < 0.9 * len(english)


def encoder_for(cases: Sequence[Case]) -> str:
    return MULTILINGUAL_ENCODER if is_foreign(cases) else DEFAULT_ENCODER


def sets_for(cases: Sequence[Case]) -> tuple[str, ...]:
    """The most feature sets that have something for the corpus."""
    if all(map(is_across, cases)):
        return ACROSS_LANGUAGES
    return without_thesaurus(chosen_sets(None)) if is_foreign(cases) else chosen_sets(None)


def is_across(case: Case) -> bool:
    return not case.is_class and len({document.language for document in case.documents}) > 1


def languages_of(cases: Sequence[Case]) -> tuple[str, ...]:
    languages = {document.language for case in cases for document in case.documents}
    return tuple(sorted(languages)) if is_foreign(cases) else ("en",)
