"""From labelled corpora to a model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from os import PathLike

from plagdet.detection.model import Model
from plagdet.errors import PlagdetError
from plagdet.features.sets import chosen_sets
from plagdet.progress import Progress, silent
from plagdet.training.corpora.cases import Case
from plagdet.training.corpora.groups import Split, check_both_labels, corpus_names
from plagdet.training.corpora.loading import Corpora, load_corpora
from plagdet.training.languages import encoder_for, sets_for
from plagdet.training.trainer import Trainer, every_subset, trainer_for

HELD_OUT = 0
"""The fold of every corpus of pairs with spans that no model is fitted on."""


@dataclass(frozen=True)
class Trained:
    model: Model
    tests: list[tuple[Model, list[Case]]]
    """The model and those fitted beside it, each with cases that it has not seen."""
    trainer: Trainer


def train(
    corpora: Corpora,
    *,
    encoder: str | None = None,
    vectors: str | PathLike[str] | None = None,
    features: Sequence[str] | None = None,
    jobs: int | None = None,
    progress: Progress = silent,
    splits: Callable[[list[Case]], list[Split]] = lambda cases: [],
) -> Trained:
    """Fit a model for every subset of the feature sets, or only for the given `features`.

    `splits` parts the cases that are fitted on. A further model is fitted for each, as a test.
    """
    cases = load_corpora(corpora)
    encoder = encoder or encoder_for(cases)
    sets = sets_for(cases, encoder, chosen_sets(features or None))
    trainer = trainer_for(cases, sets, encoder, vectors, jobs, progress)

    fitted_on = [c for c in cases if c.is_class or not c.has_spans or c.fold != HELD_OUT]
    if unmarked := [case for case in cases if not case.has_spans]:
        check_both_labels(unmarked)
    elif not any(case.copies for case in fitted_on):
        raise PlagdetError(
            f"{corpus_names(cases)} marks too few copied passages to learn from. Add some."
        )
    check_both_labels(fitted_on)

    further = splits(fitted_on)
    whole = fitted_on, [sets] if features else list(every_subset(sets))
    fitted = trainer.fit([whole, *((split.fitted_on, [sets]) for split in further)])
    models = list(map(trainer.model_with, fitted))
    unseen = [[c for c in cases if c not in fitted_on], *(split.tested_on for split in further)]
    return Trained(models[0], list(zip(models, unseen, strict=True)), trainer)
