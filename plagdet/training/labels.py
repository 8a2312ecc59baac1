"""For each stage, the rows of one example that it should learn from, and their right answers.

Each function serves all the trials at once, so that what they have in common is worked out once.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from plagdet.arrays import Bools, Floats, Ints, chunks, distinct_rows, ngram_hashes
from plagdet.detection.analysis import Analysis
from plagdet.detection.maxent import as_matrix
from plagdet.detection.stages.base import Stage, Trial
from plagdet.detection.stages.edge import cuts_of
from plagdet.detection.stages.join import best_joins, joinable
from plagdet.detection.stages.link import times_first
from plagdet.detection.stages.second_look import Whole
from plagdet.detection.stages.sentence_pairs import covering
from plagdet.features import boxes
from plagdet.features.base import Features
from plagdet.features.boxes import WordBoxes
from plagdet.training.examples import Example

_FALSE_LINKS = 15  # one in so many is kept, and counts for the rest
_FALSE_SENTENCES = 4
_ASIDE = 0.2  # the weight of a case that was made for other stages
_WRONG_CORNERS = 12
_REUSED_WORDS, _REUSED_SHARE = 10, 0.3
_WHOLE = 0.5  # of two texts' sentences
_NOISE = np.random.default_rng(0).lognormal(0, 1, 4099)


@dataclass(frozen=True)
class Labelled:
    rows: Ints
    labels: Bools
    weights: Floats | float = 1
    context: Features = field(default_factory=dict)


def links(stage: Stage, example: Example, trials: Sequence[Trial]) -> Iterator[Labelled]:
    analysis = example.analysis
    found = analysis.search.boxes(np.arange(len(analysis.search.a)))
    words = analysis.collection.words_in(found)
    share, _ = _copied(words, example.truth)
    # Drawn by the sentences' numbers, so that no feature set changes another's sample.
    false = (share == 0) & (_hashes(found) % _FALSE_LINKS == 0)
    false &= ~_unknown(example, words) & ~_reused(example, words, false)
    for trial in trials:
        proposed = stage.propose(trial.analysis, None)[:, 0]
        # The labels mark whole passages. Inside one, a sentence retells its closest partner.
        true = proposed[share[proposed] > 0.5]
        closeness = sum(analysis.search.links[f"{n}.cosine"][true] for n in trial.analysis.sets)
        true = true[np.argsort(-closeness, kind="stable")]
        rows = np.append(true[times_first(analysis, found[true]) > 0], proposed[false[proposed]])
        yield Labelled(rows[:, None], ~false[rows], np.where(false[rows], _FALSE_LINKS, 1.0))


def joins(stage: Stage, example: Example, trials: Sequence[Trial]) -> Iterator[Labelled]:
    """Round by round, as the fragments would grow if every join were right."""
    analysis = example.analysis
    for trial in trials:
        fragments, rounds = trial.found, []
        while len(example.truth) and len(pairs := joinable(analysis, fragments)):
            share, copy = _copied(analysis.collection.words_in(fragments.boxes), example.truth)
            true, (first, second) = share > 0.6, pairs.T
            same = true[first] & true[second] & (copy[first] == copy[second])
            # Whether two innocent fragments are joined is of no account.
            kept, rows = true[first] | true[second], stage.propose(analysis, fragments)
            context = stage.context(analysis, fragments, rows)
            rounds.append((rows[kept], same[kept], *(values[kept] for values in context.values())))
            if not same.any():
                break
            ease = 1 / (1 + context["shape.wider_gap"] + _hashes(rows) % 1000 / 1000)
            fragments = fragments.joined(*best_joins(pairs, same * ease).T)
        if not rounds:
            yield Labelled(np.empty((0, 8), np.int64), np.empty(0, bool))
            continue
        rows, same, *columns = map(np.concatenate, zip(*rounds, strict=True))
        yield Labelled(rows, same, context=dict(zip(context, columns, strict=True)))


def edges(stage: Stage, example: Example, trials: Sequence[Trial]) -> Iterator[Labelled]:
    """The maxent learns to rank: a row is a box, one of its corners, and two choices for that.

    One choice is right, and the label says whether it is the first.
    """
    analysis, starts = example.analysis, example.analysis.collection.sentence_words
    found, places = distinct_rows([stage.propose(t.analysis, t.found) for t in trials])
    share, copy = _copied(starts[found], example.truth)
    rows, owners, labels = np.empty((0, 7), np.int64), np.empty(0, np.int64), np.empty(0, bool)
    if len(true := np.flatnonzero(share > 0.5)):
        *cuts, possible = cuts_of(analysis, found[true])
        wanted = np.split(example.truth[copy[true]], 2, axis=1)
        a, b = (np.abs(starts[c] - w.reshape(-1, 1)) for c, w in zip(cuts, wanted, strict=True))
        miss = np.where(possible, (a[:, :, None] + b[:, None, :]).reshape(len(a), -1), np.inf)
        seeds = np.repeat(_hashes(found[true]), 2) + np.tile([0, 100], len(true))
        noise = _NOISE[(seeds[:, None] + np.arange(miss.shape[1])) % len(_NOISE)]
        # The near misses are the ones worth learning from.
        wrong = np.argsort(miss * noise, axis=1)[:, 1 : _WRONG_CORNERS + 1]
        least = miss.min(axis=1, keepdims=True)
        missed = np.take_along_axis(miss, wrong, 1)
        corners, picks = np.nonzero(np.isfinite(missed) & (missed > least + 3) & (least < 8))
        choices = np.transpose([miss.argmin(axis=1)[corners], wrong[corners, picks]])
        owners, labels = true[corners // 2], picks % 2 == 0
        choices = np.where(labels[:, None], choices, choices[:, ::-1])
        rows = np.column_stack([found[owners], corners % 2, choices])
    for own in places:
        kept = np.bincount(own, minlength=len(found))[owners] > 0
        yield Labelled(rows[kept], labels[kept])


def edge_differences(stage: Stage, analysis: Analysis, rows: Ints) -> Features:
    """The features of each row's first choice, less those of its second."""
    parts = []
    for some in chunks(rows, 4000):
        found, (places, _) = distinct_rows([some[:, :4], some[:0, :4]])
        features = stage.measure(analysis, found)
        grids = as_matrix(features).reshape(len(features), 2 * len(found), -1)
        corners = 2 * places + some[:, 4]
        parts.append(grids[:, corners, some[:, 5]] - grids[:, corners, some[:, 6]])
    return dict(zip(features, np.hstack(parts), strict=True))


def trims(stage: Stage, example: Example, trials: Sequence[Trial]) -> Iterator[Labelled]:
    rows, places = distinct_rows([stage.propose(t.analysis, t.found) for t in trials])
    margin, core = (_copied(found, example.truth)[0] > 0.5 for found in (rows[:, :4], rows[:, 4:8]))
    for own in places:
        yield Labelled(rows[own[core[own]]], margin[own[core[own]]])


def passages(stage: Stage, example: Example, trials: Sequence[Trial]) -> Iterator[Labelled]:
    found, places = distinct_rows([stage.propose(t.analysis, t.found) for t in trials])
    share, copy = _copied(found, example.truth)
    true = share > 0.5
    known = true | ((share == 0) & ~_unknown(example, found) & ~_reused(example, found, share == 0))
    sizes, case = boxes.sizes(found).sum(axis=1) * true, example.case
    weight = case.weight * (_ASIDE if case.made_for and stage.name not in case.made_for else 1)
    for trial, own in zip(trials, places, strict=True):
        own = own[known[own]]
        # A copy counts once, however many boxes hold parts of it.
        totals = np.maximum(np.bincount(copy[own], sizes[own])[copy[own]], 1)
        weights = np.where(true[own], sizes[own] / totals, 1) * weight
        context = stage.context(trial.analysis, trial.found, found[own]) if len(own) else {}
        yield Labelled(found[own], true[own], weights, context)


def sentences(stage: Stage, example: Example, trials: Sequence[Trial]) -> Iterator[Labelled]:
    collection, truth = example.analysis.collection, example.truth
    for trial in trials:
        rows = stage.propose(trial.analysis, trial.found)
        if not len(rows):
            yield Labelled(rows, np.empty(0, bool))
            continue
        true = covering(trial.analysis, truth, np.zeros(len(truth)), rows) == 0
        context = stage.context(trial.analysis, trial.found, rows)
        # What earlier stages are sure of is not asked, and may be a copy that has no label.
        is_open = context["shape.around"] < 1
        kept = is_open | true
        if example.case.on_a_reading and example.case.sources:
            kept &= ~collection.is_source[rows[:, 1]]
        weight = example.case.weight * np.where(is_open, 1, 0.1)
        if isinstance(stage, Whole):  # it has many rows, and lesser copies are not its business
            _, pairs = np.unique(rows[:, :2] @ [len(collection.documents), 1], return_inverse=True)
            kept &= ~true | ((np.bincount(pairs, true) / np.bincount(pairs))[pairs] > _WHOLE)
            kept &= true | (_hashes(rows) % _FALSE_SENTENCES == 0)
            weight *= np.where(true, 1, _FALSE_SENTENCES)
        weight = weight[kept]
        yield Labelled(rows[kept], true[kept], weight, {k: v[kept] for k, v in context.items()})


def origins(stage: Stage, example: Example, trials: Sequence[Trial]) -> Iterator[Labelled]:
    """Here a likeness with no label is the very thing to learn from."""
    collection = example.analysis.collection
    for trial in trials:
        found = stage.propose(trial.analysis, trial.found)
        share, _ = _copied(found, example.truth)
        known = (share > 0.5) | ((share == 0) & ~_unknown(example, found))
        found, true = found[known], share[known] > 0.5
        # A pair counts once, however many boxes it has.
        pairs = (
            collection.documents_in(WordBoxes(found)) @ [2 * len(collection.documents), 2] + true
        )
        _, places, counts = np.unique(pairs, return_inverse=True, return_counts=True)
        context = stage.context(trial.analysis, trial.found, found) if len(found) else {}
        weights = example.case.weight / counts[places]
        yield Labelled(found, true, weights, context)


def _unknown(example: Example, found: Ints) -> Bools:
    """The boxes between a student and the class's reading, which many did lift from."""
    collection = example.analysis.collection
    is_unlabelled = example.case.on_a_reading and bool(example.case.sources)
    return collection.is_source[collection.document_of_word[found[:, 2]]] & is_unlabelled


def _hashes(rows: Ints) -> Ints:
    """A number for each row that looks random, and is the same wherever the row comes up."""
    width = rows.shape[1]
    return (ngram_hashes(rows.ravel(), width)[::width] >> np.uint64(20)).astype(np.int64)


def _reused(example: Example, found: Ints, asked: Bools) -> Bools:
    """Which of the asked boxes of words are too alike to serve as innocent, labelled or not.

    Corpora mark the copies that their makers planted, and real reuse goes unmarked. In a class,
    shared wording is the very thing to learn from, so there every label stands. What
    a class shares with its reading is left to the last stage.
    """
    reused = np.zeros(len(found), bool)
    if not example.case.from_class or example.case.on_a_reading:
        pairs = ngram_hashes(example.analysis.collection.stem_ids, 2).tolist()
        for row in np.flatnonzero(asked & (boxes.sizes(found).min(axis=1) >= _REUSED_WORDS)):
            a, b = (
                set(pairs[first : stop - 1]) for first, stop in found[row].reshape(2, 2).tolist()
            )
            reused[row] = len(a & b) >= max(_REUSED_WORDS - 1, _REUSED_SHARE * min(len(a), len(b)))
    return reused


def _copied(found: Ints, truth: Ints) -> tuple[Floats, Ints]:
    """For boxes of words: the share that one true copy covers, and that copy's row."""
    rows, copies = boxes.nearby(found, truth)
    inside = boxes.sizes(boxes.intersection(found[rows], truth[copies])).sum(axis=1)
    order = np.argsort(inside, kind="stable")
    share, copy = np.zeros(len(found)), np.zeros(len(found), np.int64)
    share[rows[order]], copy[rows[order]] = inside[order], copies[order]
    return share / np.maximum(boxes.sizes(found).sum(axis=1), 1), copy
