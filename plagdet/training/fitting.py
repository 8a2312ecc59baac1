"""Fit the stages in order, each on what the ones before it really produce.

Many models are fitted side by side, such as one for each subset of the feature sets. They propose
much the same rows, and a row is measured once for all of them.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate, compress

import numpy as np

from plagdet.arrays import Bools, Floats, Ints, distinct_rows
from plagdet.detection.analysis import Analysis
from plagdet.detection.maxent import (
    Maxent,
    Names,
    Steps,
    as_matrix,
    owner_of,
)
from plagdet.detection.model import completed
from plagdet.detection.stages import STAGES
from plagdet.detection.stages.base import Stage, Trial
from plagdet.detection.stages.matching import is_measured
from plagdet.detection.stages.outline import is_likeness
from plagdet.detection.stages.passage import Passage
from plagdet.detection.stages.pool import is_support
from plagdet.errors import PlagdetError
from plagdet.features.base import Features
from plagdet.features.sets import FEATURE_SETS, Sets
from plagdet.progress import Progress
from plagdet.training import labels
from plagdet.training.examples import Example
from plagdet.training.regression import Penalty, Rows, fit_maxent
from plagdet.workers import Workers


@dataclass(frozen=True, eq=False)
class Fit:
    """One model to be fitted. Its steps fill up stage by stage."""

    sets: Sets
    examples: Sequence[Example]
    steps: Steps = field(default_factory=dict)
    leader: Fit | None = None
    """The fit from which it takes the maxents that are the same for every subset."""


def _as_in_a_scan(stage: Stage, analysis: Analysis, rows: Ints) -> Features:
    return stage.measure(analysis, rows)


def _is_shared_wording(name: str) -> bool:
    """Shared wording must not serve as a counterweight, and so speak for innocence."""
    owner = FEATURE_SETS.get(owner_of(name))
    return bool(owner and owner.is_wording and is_likeness(name))


@dataclass(frozen=True)
class Recipe:
    label: Callable[[Stage, Example, Sequence[Trial]], Iterator[labels.Labelled]]
    penalty: Penalty
    percent: int
    """Its usual share of the time, for the progress bar."""
    measure: Callable[[Stage, Analysis, Ints], Features] = _as_in_a_scan
    is_shared: bool = False
    """Whether it uses no feature set, so that one fit serves every subset."""
    fewest: int = 0
    """For an optional stage: the cases made for it, without which it is left unfitted."""
    copy_weight: tuple[float, float] = 1, 1
    """What a true row counts for, in a lone pair and in a class. It sets how bold the stage is."""


RECIPES = {
    "link": Recipe(labels.links, Penalty(0.1, class_freedom=1), 7),
    "join": Recipe(labels.joins, Penalty(1), 13),
    "edge": Recipe(
        labels.edges, Penalty(0.1, 0.5, biased=False), 16, measure=labels.edge_differences
    ),
    "trim": Recipe(labels.trims, Penalty(0.1), 17),
    "screen": Recipe(labels.passages, Penalty(0.3, class_freedom=1), 12),
    "passage": Recipe(labels.passages, Penalty(0.6, 1, never_negative=_is_shared_wording), 20),
    "pool": Recipe(
        labels.passages,
        Penalty(1, 0.3, never_negative=is_support),
        6,
        fewest=100,
        copy_weight=(2.5, 2.5),
    ),
    # At even weights it would doubt every reworded copy in a class with a reading.
    "origin": Recipe(
        labels.origins, Penalty(0.4), 3, is_shared=True, fewest=40, copy_weight=(3, 3)
    ),
    # A lone pair has no classmates to show that all essays on its subject open alike.
    "whole": Recipe(labels.sentences, Penalty(0.05, 0.5), 3, fewest=40, copy_weight=(0.3, 1)),
    "rest": Recipe(labels.sentences, Penalty(0.05, 0.5), 3, fewest=40, copy_weight=(0.12, 2)),
}


_ORDER = [stage.name for stage in STAGES]


@dataclass(frozen=True)
class _Share:
    """One fit's rows in one example."""

    example: Example
    names: Names
    table: Floats
    """(features, rows), for the rows of all the fits."""
    places: Ints
    labels: Bools
    weights: Floats
    context_names: Names
    context: Floats


def fit_side_by_side(fits: Sequence[Fit], workers: Workers, progress: Progress) -> None:
    users: dict[Example, list[Fit]] = defaultdict(list)
    for fit in fits:
        for example in fit.examples:
            users[example].append(fit)
    trials = {e: [Trial(e.analysis.only(f.sets), f.steps) for f in own] for e, own in users.items()}
    # Large and small examples are mixed, so that the progress is even.
    examples = [*users]
    examples = [examples[n] for n in np.random.default_rng(0).permutation(len(examples))]
    words = list(accumulate(len(example.analysis.weights) for example in examples))

    done = 0
    for before, stage in zip((None, *STAGES), STAGES, strict=False):
        recipe, shares = RECIPES[stage.name], defaultdict[Fit, list[_Share]](list)
        learners = {fit for fit in fits if _learns(fit, stage)}
        tasks = [(example, [fit in learners for fit in users[example]]) for example in examples]
        results = workers.map(_advanced, tasks, before, stage, trials)
        for example, so_far, (advanced, own) in zip(examples, words, results, strict=True):
            trials[example] = advanced
            for fit, share in zip((f for f in users[example] if f in learners), own, strict=False):
                shares[fit] += [share] if len(share.places) else []
            progress("Fitting", done + recipe.percent * so_far // (words[-1] + 1), 100)
        for fit, maxent in zip(
            learners, workers.map(_fitted, learners, stage, shares), strict=True
        ):
            fit.steps[stage.name] = maxent
        for fit in (fit for fit in fits if fit not in learners):
            usual = completed(fit.leader.steps if fit.leader and recipe.is_shared else {}, fit.sets)
            fit.steps.update({stage.name: usual[stage.name]} if stage.name in usual else {})
        done += recipe.percent
    progress("Fitting", 100, 100)


def _learns(fit: Fit, stage: Stage) -> bool:
    recipe = RECIPES[stage.name]
    made_for_it = sum(stage.name in example.case.made_for for example in fit.examples)
    return made_for_it >= recipe.fewest and not (recipe.is_shared and fit.leader)


def _advanced(
    before: Stage | None,
    stage: Stage,
    trials: dict[Example, list[Trial]],
    task: tuple[Example, list[bool]],
) -> tuple[list[Trial], list[_Share]]:
    """Apply the stage that was just fitted, as a scan would, and label the next one's rows."""
    (example, learns), recipe, shares = task, RECIPES[stage.name], []
    analysis = example.analysis
    advanced = before.apply(analysis, trials[example]) if before else trials[example]
    if any(learns) and _ORDER.index(example.case.first_stage) <= _ORDER.index(stage.name):
        labelled = list(recipe.label(stage, example, [*compress(advanced, learns)]))
        rows, places = distinct_rows([own.rows for own in labelled])
        if len(rows):
            features = recipe.measure(stage, analysis, rows)
            names, table = _names(tuple(features)), as_matrix(features)
            copy_weight = np.interp(analysis.collection.class_weight, (0, 1), recipe.copy_weight)
            for own, at in zip(labelled, places, strict=True):
                weights = np.where(own.labels, copy_weight, 1) * own.weights * example.weight
                context = as_matrix(own.context) if own.context and len(at) else table[:0, at]
                context_names = _names(tuple(own.context))
                shares.append(
                    _Share(example, names, table, at, own.labels, weights, context_names, context)
                )
    analysis.release()
    return advanced, shares


@cache
def _names(names: Names) -> Names:
    """One copy, where every example would hold its own."""
    return names


def _fitted(stage: Stage, shares: dict[Fit, list[_Share]], fit: Fit) -> Maxent:
    penalty, own = RECIPES[stage.name].penalty, shares.get(fit, [])
    if not own:
        if isinstance(stage, Passage):
            raise PlagdetError(
                f"With {','.join(fit.sets)}, this corpus gives no passage to learn from. "
                "Give a larger one."
            )
        return Maxent({}, {"shape": (-5.0, -5.0)})
    return fit_maxent(_rows(own, fit.sets), penalty)


def _rows(shares: list[_Share], sets: Sets) -> Rows:
    """With the features of these sets alone."""
    names = [n for n in shares[0].names if owner_of(n) in ("shape", *sets) and is_measured(n, sets)]

    @cache
    def columns(held: Names) -> Ints:
        return np.array([held.index(name) for name in names])[:, None]

    measured = np.hstack([share.table[columns(share.names), share.places] for share in shares])
    class_weights = [share.example.analysis.collection.class_weight for share in shares]
    return Rows(
        (*names, *shares[0].context_names),
        np.vstack([measured, np.hstack([share.context for share in shares])]).T,
        np.concatenate([share.labels for share in shares]),
        np.concatenate([share.weights for share in shares]),
        np.repeat(class_weights, [len(share.places) for share in shares]),
    )
