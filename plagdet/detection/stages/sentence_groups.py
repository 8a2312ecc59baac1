"""From single sentences that were judged copied to passages."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from plagdet.arrays import Floats, Ints, connected_groups
from plagdet.detection.analysis import Analysis
from plagdet.detection.candidates import Judged
from plagdet.detection.maxent import sigmoid
from plagdet.detection.selection import one_for_each_place
from plagdet.features import boxes
from plagdet.features.boxes import SentenceBoxes, WordBoxes
from plagdet.results import DEFAULT_THRESHOLD

_REACH = 3  # sentences between the counterparts of two that follow each other
_GAP = 30, 60  # words between two passages that go on from each other, in either text


def passages_from(analysis: Analysis, rows: Ints, log_odds: Floats) -> tuple[WordBoxes, Floats]:
    """`rows` are a pair of documents and a sentence of either, in order."""
    cuts = np.flatnonzero(np.diff(rows[:, :2], axis=0).any(axis=1)) + 1
    found, odds = [boxes.NONE], [np.empty(0)]
    for own, values in zip(np.split(rows, cuts), np.split(log_odds, cuts), strict=True):
        for box, value in _groups(analysis, own, values):
            words = analysis.collection.words_in(SentenceBoxes(np.array([box])))
            found.append(analysis.excluded.cut_out(words))
            odds.append(np.full(len(found[-1]), value))
    return WordBoxes(np.vstack(found)), np.concatenate(odds)


def with_extensions(analysis: Analysis, found: Judged, first_new: int) -> Judged:
    """Where new passages go on from others in both texts, the longer passage that they make."""
    odds = found.log_odds
    chosen = one_for_each_place(analysis.collection, found.boxes, sigmoid(odds), DEFAULT_THRESHOLD)
    if not chosen:
        return found
    rows, places = (np.array(column) for column in zip(*chosen, strict=True))
    documents = analysis.collection.documents_in(WordBoxes(places))
    one, other = boxes.nearby(places, places, _GAP[1])
    gaps = -boxes.sizes(boxes.intersection(places[one], places[other]))
    touch = (gaps <= _GAP).all(axis=1) & (documents[one] == documents[other]).all(axis=1)
    touch &= rows[one] >= first_new
    groups = connected_groups(len(rows), one[touch], other[touch])
    is_longer, by_odds = np.bincount(groups) > 1, np.argsort(odds[rows])
    leaders = np.zeros(len(is_longer), np.int64)
    leaders[groups[by_odds]] = rows[by_odds]
    longer, leaders = boxes.around(places, groups)[is_longer], leaders[is_longer]
    # Of two boxes with the same odds, the larger is reported.
    shares = {name: np.append(own, own[leaders]) for name, own in found.shares.items()}
    return replace(found, boxes=WordBoxes(np.vstack([found.boxes, longer])), shares=shares)


def _groups(analysis: Analysis, rows: Ints, log_odds: Floats) -> Iterator[tuple[list[int], float]]:
    """The first document's sentences in groups, each with the stretch that it is closest to."""
    collection, (a, b, _) = analysis.collection, rows[0]
    is_ours = collection.document_of[rows[:, 2]] == a
    if not is_ours.any():
        return
    ours, theirs = rows[is_ours, 2], np.arange(*collection.document_sentences[[b, b + 1]])
    grid = np.mean([own.grid(ours, theirs) for own in analysis.sets.values()], axis=0)
    partners, odds = theirs[grid.argmax(axis=1)], log_odds[is_ours]
    apart = (np.diff(ours) > 1) | (np.abs(np.diff(partners)) > _REACH) | (np.diff(odds > 0))
    groups = np.split(
        np.arange(len(ours)), np.flatnonzero(apart | collection.opens_paragraph[ours[1:]]) + 1
    )
    found = [
        [ours[g[0]], ours[g[-1]] + 1, partners[g].min(), partners[g].max() + 1] for g in groups
    ]
    # What the other text says at greater length stands beside its closest sentence.
    left = set(rows[~is_ours & (log_odds > 0), 2].tolist())
    left -= {sentence for box in found for sentence in range(*box[2:])}
    for box, group in sorted(
        zip(found, groups, strict=True), key=lambda both: -odds[both[1]].mean()
    ):
        while box[3] in left:
            left.remove(box[3])
            box[3] += 1
        while box[2] - 1 in left:
            box[2] -= 1
            left.remove(box[2])
        yield box, float(odds[group].mean())
