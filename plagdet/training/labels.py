"""For each of the detector's decisions, the right answers in one example."""

from collections.abc import Iterator

import numpy as np

from plagdet.arrays import Bools, Floats, Ints, ngram_hashes
from plagdet.detection import boxes
from plagdet.detection.edges import corners_of
from plagdet.detection.joins import Fragments, best_joins, join_features
from plagdet.detection.links import link_features, proposed, times_first
from plagdet.detection.trims import margin_features, margins_of
from plagdet.features.view import Features
from plagdet.training.examples import Example
from plagdet.training.regression import Rows

_FALSE_LINKS = 15  # one in so many is kept, and counts for the rest
_WRONG_CORNERS = 12
_REUSED_WORDS, _REUSED_SHARE = 10, 0.3


def link_rows(example: Example, rng: np.random.Generator) -> Rows:
    analysis, truth = example.analysis, example.truth
    links, features = link_features(analysis, proposed(analysis))
    share, _ = _copied(analysis.collection.sentence_words[links], truth)
    true = share > 0.5
    # The labels mark whole passages. Inside one, a sentence retells its closest partner.
    closeness = np.sum([features[f"{name}.cosine"] for name in analysis.views], axis=0)
    order = np.flatnonzero(true)[np.argsort(-closeness[true], kind="stable")]
    closest = np.zeros_like(true)
    closest[order] = times_first(analysis, links[order]) > 0
    kept = closest | ((share == 0) & (rng.integers(_FALSE_LINKS, size=len(true)) == 0))
    kept &= true | ~_reused(example, analysis.collection.sentence_words[links], kept & ~true)
    return _rows(example, features, true, kept, np.where(true, 1, _FALSE_LINKS))


def join_rows(example: Example, fragments: Fragments, rng: np.random.Generator) -> Iterator[Rows]:
    """Round by round, as the fragments would grow if every join were right."""
    analysis, truth = example.analysis, example.truth
    while len(truth):
        pairs, features = join_features(analysis, fragments)
        share, copy = _copied(analysis.collection.sentence_words[fragments.boxes], truth)
        true, (first, second) = share > 0.6, pairs.T
        same = true[first] & true[second] & (copy[first] == copy[second])
        # Whether two innocent fragments are joined is of no account.
        yield _rows(example, features, same, true[first] | true[second])
        if not same.any():
            break
        ease = 1 / (1 + features["shape.wider_gap"] + rng.random(len(same)))
        fragments = fragments.joined(*best_joins(pairs, same * ease).T)


def edge_rows(example: Example, found: Ints, rng: np.random.Generator) -> Rows:
    """The right corner less a wrong one, so that the maxent learns to rank them."""
    analysis, truth = example.analysis, example.truth
    edges = analysis.collection.sentence_words
    share, copy = _copied(edges[found], truth)
    if not (share > 0.5).any():
        return _rows(example, {}, share[:0] > 0, share[:0] > 0)
    corners, wanted = corners_of(analysis, found[share > 0.5]), truth[copy[share > 0.5]]
    a, b = (
        np.abs(edges[cuts] - wanted[:, side].T.reshape(-1, 1))
        for cuts, side in ((corners.a, [0, 1]), (corners.b, [2, 3]))
    )
    miss = np.where(corners.possible, a[:, :, None] + b[:, None, :], np.inf).reshape(len(a), -1)
    right = miss.argmin(axis=1)
    # The near misses are the ones worth learning from.
    wrong = np.argsort(miss * rng.lognormal(0, 1, miss.shape), axis=1)[:, 1 : _WRONG_CORNERS + 1]
    corner = np.arange(len(a))[:, None]
    lead = miss[corner, wrong] - miss[corner, right[:, None]]
    kept = (np.isfinite(lead) & (lead > 3) & (miss.min(axis=1, keepdims=True) < 8)).ravel()
    labels = rng.random(lead.size) < 0.5
    features = {}
    for name, values in corners.features.items():
        flat = (
            np.broadcast_to(values, corners.possible.shape).reshape(len(a), -1).astype(np.float32)
        )
        difference = flat[corner, right[:, None]] - flat[corner, wrong]
        features[name] = difference.ravel() * np.where(labels, 1, -1)
    return _rows(example, features, labels, kept)


def trim_rows(example: Example, found: Ints) -> Rows:
    analysis, truth = example.analysis, example.truth
    margins = margins_of(found, analysis.all_runs)
    features = margin_features(analysis, margins) if len(margins.rows) else {}
    true = np.tile(_copied(margins.cores, truth)[0] > 0.5, 2)
    return _rows(example, features, _copied(margins.boxes, truth)[0] > 0.5, true)


def passage_rows(example: Example, found: Ints, features: Features) -> Rows:
    share, copy = _copied(found, example.truth)
    true = share > 0.5
    # A copy counts once, however many boxes hold parts of it.
    size = boxes.sizes(found).sum(axis=1) * true
    weights = np.where(true, size / np.maximum(np.bincount(copy, size)[copy], 1), 1)
    weights *= example.case.weight
    return _rows(
        example,
        features,
        true,
        true | ((share == 0) & ~_reused(example, found, share == 0)),
        weights,
    )


def _reused(example: Example, found: Ints, asked: Bools) -> Bools:
    """Which of the asked boxes of words are too alike to serve as innocent, labelled or not.

    Corpora mark the copies that their makers planted, and real reuse goes unmarked. In a class,
    shared wording is the very thing to learn from, so there every label stands.
    """
    reused = np.zeros(len(found), bool)
    if not example.case.from_class:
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


def _rows(
    example: Example, features: Features, labels: Bools, kept: Bools, weights: Floats | float = 1
) -> Rows:
    return Rows(
        {name: values[kept] for name, values in features.items()},
        labels[kept],
        np.broadcast_to(weights, labels.shape)[kept] * example.weight,
        example.analysis.collection.classmates,
    )
