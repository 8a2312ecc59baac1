"""What each feature set is worth: refit without it, and test on texts that the fit did not see."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from plagdet.detection.detector import Detector
from plagdet.detection.texts import Texts
from plagdet.evaluation.folds import folds_of, split_between
from plagdet.evaluation.outcomes import Outcome, outcomes
from plagdet.evaluation.scoreboard import scoreboard
from plagdet.evaluation.subsets import Subset, plan_for
from plagdet.evaluation.textbook import textbook_outcomes
from plagdet.features.sets import chosen_sets
from plagdet.training.corpora.cases import FOLDS, Case
from plagdet.training.corpora.groups import Split
from plagdet.training.corpora.loading import Corpora, load_corpora
from plagdet.training.corpora.pair_lists import COPIED, LEVELS
from plagdet.training.estimators import FeatureSet, multinomial_maxent
from plagdet.training.languages import encoder_for, sets_for
from plagdet.training.trainer import Trainer, trainer_for

TEXTBOOK = "textbook"
TIMED_PAIRS = 6


@dataclass(frozen=True)
class Ablation:
    table: pd.DataFrame
    """A row for each corpus and subset."""
    outcomes: dict[str, list[Outcome]]
    """For each subset, the same pairs in the same order."""
    costs: dict[str, float]
    """For each feature set, the processor's milliseconds to analyse a pair."""
    folds: int
    heaviest: pd.DataFrame | None = None
    """The textbook maxent's heaviest features."""

    def changes(self, corpus: str, features: str, against: str) -> dict[str, list[Outcome]]:
        """The pairs that a subset gets right and another gets wrong, and the reverse."""
        changed = [
            own
            for own, other in zip(self.outcomes[features], self.outcomes[against], strict=True)
            if own.corpus == corpus and own.flagged != other.flagged
        ]
        return {
            "won": [pair for pair in changed if pair.flagged == pair.copied],
            "lost": [pair for pair in changed if pair.flagged != pair.copied],
        }

    def confusion(self, corpus: str, features: str) -> pd.DataFrame | None:
        """A row for each true level and a column for each given one, if the labels are graded."""
        pairs = [p for p in self.outcomes[features] if p.corpus == corpus and p.graded_as]
        if not pairs:
            return None
        true, given = [pair.level for pair in pairs], [pair.graded_as for pair in pairs]
        levels = [level for level in LEVELS if level in {*true, *given}]
        matrix = pd.crosstab(pd.Series(true, name="true"), pd.Series(given, name="given"))
        return matrix.reindex(index=levels, columns=levels, fill_value=0)


def ablate(corpora: Corpora, **options: Any) -> pd.DataFrame:
    """A row for each corpus and subset of the feature sets. The options are `run_ablation`'s."""
    return run_ablation(corpora, **options).table


def run_ablation(
    corpora: Corpora,
    *,
    subsets: str | Iterable[str | Sequence[str]] = "ladder",
    test: Corpora = (),
    folds: int = FOLDS,
    textbook: bool = False,
    **resources: Any,
) -> Ablation:
    """Cross-validate on the corpora, or fit on them and measure on `test`.

    `subsets` holds `ladder`, `alone`, `left-out` or lists of feature sets. `resources` are
    `encoder`, `vectors`, `jobs` and `progress`, as for `train`.
    """
    if folds < 2:
        raise ValueError("Cross-validation needs at least two folds.")
    cases, tested = load_corpora(corpora), load_corpora(test)
    resources["encoder"] = resources.get("encoder") or encoder_for(cases)
    plan = plan_for(subsets, sets_for(cases, resources["encoder"], chosen_sets(None)))
    splits = [split_between(cases, tested)] if tested else folds_of(cases, folds)
    indicated, heaviest = textbook_outcomes(splits) if textbook else ([], None)

    trainer = trainer_for(
        cases, chosen_sets(name for subset in plan for name in subset), **resources
    )
    results = _detected(trainer, splits, list(plan))
    for subset, levels in _graded(trainer, splits, list(plan)):
        results[subset] = [
            pair._replace(graded_as=level)
            for pair, level in zip(results[subset], levels, strict=True)
        ]
    named = {",".join(subset): pairs for subset, pairs in results.items()}
    named |= {TEXTBOOK: indicated} if textbook else {}
    against = {",".join(s): ",".join(other) for s, other in plan.items() if other and other != s}
    table, costs = scoreboard(named, against, "features"), _costs(trainer, tested or cases)
    table["milliseconds"] = [
        sum(costs.get(name, np.nan) for name in features.split(",")) for features in table.features
    ]
    return Ablation(table, named, costs, len(splits), heaviest)


def _detected(
    trainer: Trainer, splits: list[Split], subsets: list[Subset]
) -> dict[Subset, list[Outcome]]:
    models = list(map(trainer.model_with, trainer.fit([(s.fitted_on, subsets) for s in splits])))
    tests = [trainer.prepared(split.tested_on) for split in splits]

    def tested(task: tuple[int, Subset]) -> list[Outcome]:
        detector = trainer.judge(models[task[0]], task[1])
        return [outcome for example in tests[task[0]] for outcome in outcomes(example, detector)]

    tasks = list(product(range(len(splits)), subsets))
    results: dict[Subset, list[Outcome]] = defaultdict(list)
    found = trainer.side_by_side(tested, tasks, "Testing")
    for (_, subset), pairs in zip(tasks, found, strict=True):
        results[subset] += pairs
    return results


def _graded(
    trainer: Trainer, splits: list[Split], subsets: list[Subset]
) -> Iterator[tuple[Subset, list[str]]]:
    """Each tested pair's level by a multinomial maxent, if all pairs are graded."""
    cases = [*splits[0].fitted_on, *splits[0].tested_on]
    levels = np.array([case.level for case in cases])
    if not all(levels) or COPIED in levels or len(set(levels)) < 3:  # a plain yes is no level
        return
    rows, examples = {case: row for row, case in enumerate(cases)}, trainer.prepared(cases)
    with threadpool_limits(1):
        columns = {name: FeatureSet(name).transform(examples) for name in trainer.sets}
        for subset in subsets:
            x, given = np.hstack([columns[name] for name in subset]), []
            for split in splits:
                fit, test = ([rows[case] for case in side] for side in split)
                given += multinomial_maxent().fit(x[fit], levels[fit]).predict(x[test]).tolist()
            yield subset, given


def _costs(trainer: Trainer, cases: list[Case]) -> dict[str, float]:
    """Timed afresh on a few pairs, since the trainer's encoder remembers its sentences."""
    pairs = [Texts.pair(*case.documents[:2]) for case in cases[:: -(-len(cases) // TIMED_PAIRS)]]
    costs = {}
    with threadpool_limits(1):
        for name in trainer.sets:
            start = time.process_time()
            for pair in pairs:
                Detector.of(trainer.detector.model, [name]).prepare(pair)
            costs[name] = 1000 * (time.process_time() - start) / len(pairs)
    return costs
