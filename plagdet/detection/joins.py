"""Joining: from single links to fragments, and from fragments to one box a passage."""

from dataclasses import dataclass

import numpy as np

from plagdet.arrays import Floats, Ints, concatenated_ranges, connected_groups
from plagdet.detection import boxes
from plagdet.detection.analysis import Analysis
from plagdet.detection.links import times_first
from plagdet.features.view import Features

WEAKEST_LINK = 0.04, 0.01  # for a lone pair, and in a class, where every link is less likely
SURE_LINK = 0.5
REACH = 7  # sentences that may lie between two fragments of one passage


@dataclass(frozen=True)
class Fragments:
    boxes: Ints
    strength: Floats
    """The expected number of true links inside."""

    def joined(self, first: Ints, second: Ints) -> "Fragments":
        groups = connected_groups(len(self.boxes), first, second)
        return Fragments(
            boxes.around(self.boxes, groups), np.bincount(groups, self.strength).astype(float)
        )


def fragments_from(analysis: Analysis, links: Ints, probability: Floats) -> Fragments:
    """Firm links that touch inside a paragraph are one fragment; others stand alone."""
    collection, runs = analysis.collection, analysis.all_runs
    weakest = np.interp(collection.classmates, (0, 1), WEAKEST_LINK)
    order = np.argsort(-probability, kind="stable")[: (probability >= weakest).sum()]
    links, probability = links[order], probability[order]
    best = times_first(analysis, links)
    kept = (best == 2) | ((best == 1) & (probability >= SURE_LINK))
    single = Fragments(
        np.concatenate([links[kept], collection.sentences_around(runs)]),
        np.concatenate([(probability * best / 2)[kept], boxes.sizes(runs)[:, 0] / 20]),
    )
    first, second = boxes.nearby(single.boxes, single.boxes, 1)
    touching = (_paragraph_breaks(analysis, *single.boxes[[first, second]]) == 0).all(axis=1)
    return single.joined(first[touching], second[touching])


def best_joins(pairs: Ints, scores: Floats) -> Ints:
    """The pairs that score above zero, best first, with no fragment in two of them."""
    used, chosen = set[int](), []
    for pair in pairs[np.argsort(-scores, kind="stable")[: (scores > 0).sum()]].tolist():
        if used.isdisjoint(pair):
            used.update(pair)
            chosen.append(pair)
    return np.array(chosen, np.int64).reshape(-1, 2)


def without_shadows(analysis: Analysis, fragments: Fragments) -> Fragments:
    """The fragments, less those that lie mostly inside a stronger one in the first document."""
    found = fragments.boxes
    partners = analysis.collection.document_of[found[:, 2]]
    flat = np.column_stack([found[:, :2], partners, partners + 1])
    weak, strong = boxes.nearby(flat, flat)
    inside = boxes.sizes(boxes.intersection(flat[weak], flat[strong]))[:, 0]
    shadowed = (2 * inside > boxes.sizes(flat[weak])[:, 0]) & (
        fragments.strength[strong] > 1.5 * fragments.strength[weak]
    )
    kept = np.setdiff1d(np.arange(len(found)), weak[shadowed])
    return Fragments(found[kept], fragments.strength[kept])


def join_features(analysis: Analysis, fragments: Fragments) -> tuple[Ints, Features]:
    """The pairs of fragments that may be parts of one passage, and their features."""
    collection = analysis.collection
    pairs = np.transpose(boxes.nearby(fragments.boxes, fragments.boxes, REACH))
    documents = collection.document_of[fragments.boxes[:, boxes.STARTS]]
    same_texts = (documents[pairs[:, 0]] == documents[pairs[:, 1]]).all(axis=1)
    pairs = pairs[same_texts & (pairs[:, 0] < pairs[:, 1])]
    # The weaker of two fragments is only ever joined to something that holds by itself.
    pairs = pairs[fragments.strength[pairs].max(axis=1) >= SURE_LINK / 2]
    if not len(pairs):
        return pairs, {}
    one, other = fragments.boxes[pairs.T]
    shared = boxes.sizes(collection.sentence_words[boxes.intersection(one, other)])
    gaps = np.maximum(-shared, 0)
    breaks = _paragraph_breaks(analysis, one, other)
    steps = (other - one).reshape(-1, 2, 2).sum(axis=2)
    weaker, stronger = np.log(np.sort(fragments.strength[pairs])).T
    whole = boxes.union(one, other)
    lengths = boxes.sizes(collection.sentence_words[whole])
    repeated = (
        np.maximum(shared, 0) / np.minimum(*boxes.sizes(collection.sentence_words[[one, other]]))
    ).max(axis=1)
    repeated *= (shared <= 0).any(axis=1)
    features = {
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
    for own in analysis.spread(_likeness, list(analysis.views), fragments.boxes, pairs):
        features |= own
    return pairs, features


def _likeness(analysis: Analysis, found: Ints, pairs: Ints, name: str) -> Features:
    view, (one, other) = analysis.views[name], found[pairs.T]
    involved, places = np.unique(pairs, return_inverse=True)
    low, high = np.sort(view.range_cosines(found[involved])[places]).T
    return {
        f"{name}.together": view.range_cosines(boxes.union(one, other)),
        f"{name}.one_subject": view.range_cosines(np.hstack([one[:, :2], other[:, :2]])),
        f"{name}.apart_low": low,
        f"{name}.apart_high": high,
    }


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


def _paragraph_breaks(analysis: Analysis, one: Ints, other: Ints) -> Ints:
    """On each side, the paragraph breaks between two boxes. A document's end is one too."""
    between = boxes.intersection(one, other) - np.array([0, 1, 0, 1])
    return np.maximum(-boxes.sizes(analysis.collection.paragraph_of[between]), 0)
