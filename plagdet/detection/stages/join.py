"""Joining: from fragments to one box for each passage."""

from collections.abc import Sequence

import numpy as np

from plagdet.arrays import (
    Floats,
    Ints,
    concatenated_ranges,
    distinct_rows,
)
from plagdet.detection.analysis import Analysis
from plagdet.detection.candidates import Fragments
from plagdet.detection.stages.base import SummingStage, Trial
from plagdet.detection.stages.link import SURE_LINK, paragraph_breaks
from plagdet.features import boxes
from plagdet.features.base import Features, owned_by


class Join(SummingStage[Fragments]):
    """A row is the boxes of two fragments, side by side. They are joined two at a time, so that
    one wrong join cannot pull in a chain of others.
    """

    name = "join"

    def apply(self, analysis: Analysis, trials: Sequence[Trial]) -> list[Trial]:
        latest, growing = list(trials), list(range(len(trials)))
        while growing:
            joined = zip(
                growing, super().apply(analysis, [latest[n] for n in growing]), strict=True
            )
            changed = {n: trial for n, trial in joined if trial.found is not latest[n].found}
            latest, growing = [changed.get(n, trial) for n, trial in enumerate(latest)], [*changed]
        return latest

    def propose(self, analysis: Analysis, found: Fragments) -> Ints:
        return found.boxes[joinable(analysis, found)].reshape(-1, 8)

    def measure(self, analysis: Analysis, rows: Ints) -> Features:
        parts = analysis.spread(_likeness, list(analysis.sets), rows)
        return {name: values for part in parts for name, values in part.items()}

    def context(self, analysis: Analysis, found: Fragments, rows: Ints) -> Features:
        return _shape(analysis, found, joinable(analysis, found))

    def decide(
        self, analysis: Analysis, found: Fragments, rows: Ints, log_odds: Floats
    ) -> Fragments:
        if not (log_odds > 0).any():
            return found
        return found.joined(*best_joins(joinable(analysis, found), log_odds).T)


def joinable(analysis: Analysis, fragments: Fragments) -> Ints:
    """The numbers of the fragments that may be parts of one passage: (pairs, 2)."""
    pairs = fragments.neighbours
    documents = analysis.collection.document_of[fragments.boxes[:, boxes.STARTS]]
    same_texts = (documents[pairs[:, 0]] == documents[pairs[:, 1]]).all(axis=1)
    # The weaker of two fragments is only ever joined to something that holds by itself.
    return pairs[same_texts & (fragments.strength[pairs].max(axis=1) >= SURE_LINK / 2)]


def best_joins(pairs: Ints, scores: Floats) -> Ints:
    """The pairs that score above zero, best first, with no fragment in two of them."""
    used, chosen = set[int](), []
    for pair in pairs[np.argsort(-scores, kind="stable")[: (scores > 0).sum()]].tolist():
        if used.isdisjoint(pair):
            used.update(pair)
            chosen.append(pair)
    return np.array(chosen, np.int64).reshape(-1, 2)


def _shape(analysis: Analysis, fragments: Fragments, pairs: Ints) -> Features:
    collection = analysis.collection
    one, other = fragments.boxes[pairs.T]
    shared = boxes.sizes(collection.sentence_words[boxes.intersection(one, other)])
    gaps = np.maximum(-shared, 0)
    breaks = paragraph_breaks(analysis, one, other)
    steps = (other - one).reshape(-1, 2, 2).sum(axis=2)
    weaker, stronger = np.log(np.sort(fragments.strength[pairs])).T
    whole = boxes.union(one, other)
    lengths = boxes.sizes(collection.sentence_words[whole])
    repeated = (
        np.maximum(shared, 0) / np.minimum(*boxes.sizes(collection.sentence_words[[one, other]]))
    ).max(axis=1)
    repeated *= (shared <= 0).any(axis=1)
    return {
        "shape.repeated": repeated,
        "shape.repeated_by_weaker": repeated * np.maximum(weaker + 0.5, 0),
        "shape.gap_taken": np.log1p(_taken(analysis, fragments, boxes.intersection(one, other))),
        "shape.wider_gap": np.log1p(gaps.max(axis=1) / 10),
        "shape.gap_words": gaps.sum(axis=1) / 100,
        "shape.gap_by_weaker": np.log1p(gaps.max(axis=1) / 10) * np.maximum(weaker, 0),
        "shape.narrower_gap": np.log1p(gaps.min(axis=1) / 10),
        "shape.uneven_gaps": np.log1p(np.ptp(gaps, axis=1) / 10),
        "shape.uneven_lengths": np.abs(np.log(lengths[:, 0] / lengths[:, 1])),
        "shape.crossed": steps.prod(axis=1) < 0,
        "shape.overlap_on_one_side": (shared > 0).sum(axis=1) == 1,
        "shape.overlap_on_both": (shared > 0).all(axis=1),
        "shape.break_on_one_side": (breaks > 0).sum(axis=1) == 1,
        "shape.break_on_both": (breaks > 0).all(axis=1),
        "shape.uneven_breaks": np.log1p(np.ptp(breaks, axis=1)),
        "shape.weaker": weaker,
        "shape.weaker_beyond_one": np.maximum(weaker, 0),
        "shape.stronger": stronger,
        "shape.stronger_by_breaks": stronger * (breaks > 0).any(axis=1),
        "shape.weaker_by_breaks": weaker * (breaks > 0).any(axis=1),
        "shape.one_sided_gap": np.log1p(gaps.max(axis=1) / 10) * (shared > 0).any(axis=1),
    }


def _likeness(analysis: Analysis, rows: Ints, name: str) -> Features:
    one, other = rows[:, :4], rows[:, 4:]
    ranges = [boxes.union(one, other), np.hstack([one[:, :2], other[:, :2]]), one, other]
    distinct, places = distinct_rows(ranges)
    together, one_subject, *apart = analysis.sets[name].range_cosines(distinct)[np.array(places)]
    low, high = np.sort(apart, axis=0)
    own = {"together": together, "one_subject": one_subject, "apart_low": low, "apart_high": high}
    return owned_by(name, own)


def _taken(analysis: Analysis, fragments: Fragments, between: Ints) -> Floats:
    """How much of the gaps between two fragments is matched with something else."""
    starts, stops = (
        fragments.boxes[:, boxes.STARTS].ravel(),
        fragments.boxes[:, boxes.STOPS].ravel(),
    )
    density = np.repeat(fragments.strength, 2) / (stops - starts)
    taken = np.zeros(len(analysis.collection.lengths) + 1)
    np.maximum.at(taken, concatenated_ranges(starts, stops) + 1, np.repeat(density, stops - starts))
    return np.maximum(-boxes.sizes(np.cumsum(taken)[between]), 0).max(axis=1)
