"""What a corpus's languages mean for fitting."""

from collections.abc import Sequence

from plagdet.encoders.loading import DEFAULT_ENCODER, MULTILINGUAL_ENCODER
from plagdet.features.sets import Sets, usable_sets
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


def sets_for(cases: Sequence[Case], encoder: str, asked: Sets) -> Sets:
    """Those of the asked sets that serve the languages which the model is for."""
    languages = languages_of(cases, encoder)
    if all(map(is_across, cases)) and len(languages) > 1:
        pairs = [(c.documents[0].language, c.documents[1].language) for c in cases]
    else:
        pairs = [(one, one) for one in languages if one != "en"] or [("en", "en")]
    return max((usable_sets(asked, *pair) for pair in pairs), key=len) or asked


def is_across(case: Case) -> bool:
    return not case.is_class and len({document.language for document in case.documents}) > 1
