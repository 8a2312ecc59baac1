"""A newly fitted model beside the shipped one, on pairs that the new one did not see."""

from contextlib import suppress

import pandas as pd
from threadpoolctl import threadpool_limits

from plagdet.errors import PlagdetError
from plagdet.evaluation.folds import Split, folds_of, split_between, tested_class
from plagdet.evaluation.outcomes import Outcome, outcomes
from plagdet.evaluation.scoreboard import scoreboard
from plagdet.features.sets import ACROSS_LANGUAGES
from plagdet.training.corpora.cases import FOLDS
from plagdet.training.languages import encoder_for, is_across
from plagdet.training.train import Trained, trainer_for

SHIPPED, NEW = "shipped", "new"


def held_out_figures(trained: Trained) -> pd.DataFrame:
    """A row for each corpus and model. It is empty if the corpora are too small to split."""
    trainer, sets = trained.trainer, trained.model.sets
    usual, encoder = trainer, encoder_for(trained.fitted_on)
    if not trainer.sees_as_shipped or trainer.resources.encoder_name != encoder:
        usual = trainer_for(sets, encoder, None, trainer.resources.workers.jobs, trainer.progress)
    splits = _further_splits(trained)
    lessons = [trainer.lessons(split.fitted_on) for split in splits]
    refitted = trainer.side_by_side(lambda some: trainer.fit(some, sets), lessons, "Testing")
    tests = [(trained.model.steps(sets), trained.held_out)]
    tests += zip(refitted, (split.tested_on for split in splits), strict=True)
    results: dict[str, list[Outcome]] = {SHIPPED: [], NEW: []}
    with threadpool_limits(1):
        for steps, tested in tests:
            cases = [case for case in tested if sets == ACROSS_LANGUAGES or not is_across(case)]
            for example in usual.examples(cases):
                results[SHIPPED] += outcomes(example, usual.shipped.steps(sets), sets)
            for example in trainer.examples(cases):
                results[NEW] += outcomes(example, steps, sets)
    return scoreboard(results, {NEW: SHIPPED}, "model")


def _further_splits(trained: Trained) -> list[Split]:
    """The model saw every class and every pair without spans, so these are tested by refitting."""
    cases, splits = trained.fitted_on, []
    unmarked = [case for case in cases if not case.has_spans]
    with suppress(PlagdetError):
        folds = folds_of(unmarked, FOLDS)
        splits += [split_between(cases, fold.tested_on) for fold in folds]
    if last := tested_class(cases):
        with suppress(PlagdetError):
            splits.append(split_between(cases, last))
    return splits
