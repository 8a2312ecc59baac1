"""A newly fitted model beside the shipped one, on pairs that the new one did not see."""

from contextlib import suppress

import pandas as pd

from plagdet.detection.model import load_model
from plagdet.errors import PlagdetError
from plagdet.evaluation.folds import folds_of, split_between, tested_class
from plagdet.evaluation.outcomes import Outcome, outcomes
from plagdet.evaluation.scoreboard import scoreboard
from plagdet.training.corpora.cases import FOLDS, Case
from plagdet.training.corpora.groups import Split
from plagdet.training.train import Trained

SHIPPED, NEW = "shipped", "new"


def held_out_figures(trained: Trained) -> pd.DataFrame:
    """A row for each corpus and model. It is empty if the corpora are too small to split."""
    trainer, sets = trained.trainer, trained.model.sets
    usual = trainer.judge(load_model(), sets)
    tests = [(trainer.judge(model, sets), c) for model, cases in trained.tests for c in cases]
    prepared = trainer.prepared([case for _, case in tests])

    def tested(number: int) -> list[list[Outcome]]:
        return [list(outcomes(prepared[number], judge)) for judge in (usual, tests[number][0])]

    results: dict[str, list[Outcome]] = {SHIPPED: [], NEW: []}
    for old, new in trainer.side_by_side(tested, range(len(tests)), "Testing"):
        results[SHIPPED] += old
        results[NEW] += new
    return scoreboard(results, {NEW: SHIPPED}, "model")


def further_splits(cases: list[Case]) -> list[Split]:
    """The model saw every class and every pair without spans, so these are tested by refitting."""
    splits = []
    unmarked = [case for case in cases if not case.has_spans]
    with suppress(PlagdetError):
        folds = folds_of(unmarked, FOLDS)
        splits += [split_between(cases, fold.tested_on) for fold in folds]
    if last := tested_class(cases):
        with suppress(PlagdetError):
            splits.append(split_between(cases, last))
    return splits
