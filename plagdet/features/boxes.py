"""Boxes: a range in one document and a range in another, as rows of a, a's stop, b, b's stop.

Ranges count a collection's sentences or its words, as the type says, and a's document comes before
b's. An array of boxes has the shape (boxes, 4). The functions here serve either unit.
"""

from typing import Any, NewType

import numpy as np
from numpy.typing import NDArray

from plagdet.arrays import Bools, Ints, concatenated_ranges

SentenceBoxes = NewType("SentenceBoxes", Ints)
WordBoxes = NewType("WordBoxes", Ints)

STARTS, STOPS = [0, 2], [1, 3]
_FEW_PAIRS = 900  # up to which trying them all is quicker than sorting
NONE = WordBoxes(np.empty((0, 4), np.int64))


def sizes(boxes: NDArray[Any]) -> NDArray[Any]:
    """Each box's two lengths."""
    return boxes[..., STOPS] - boxes[..., STARTS]


def union(one: Ints, other: Ints) -> Ints:
    return np.where([True, False, True, False], np.minimum(one, other), np.maximum(one, other))


def intersection(one: Ints, other: Ints) -> Ints:
    """Where the boxes are apart, the sizes of this are negative: the gap."""
    return np.where([True, False, True, False], np.maximum(one, other), np.minimum(one, other))


def overlap(one: Ints, other: Ints) -> Bools:
    return has_area(intersection(one, other))


def has_area(boxes: Ints) -> Bools:
    return sizes(boxes).min(axis=-1) > 0


def nearby(one: Ints, other: Ints, reach: int = 0) -> tuple[Ints, Ints]:
    """The rows of `one` and of `other` that overlap on both sides, once widened by `reach`."""
    if len(one) * len(other) <= _FEW_PAIRS:
        stops = np.minimum(one[:, None, 1::2], other[:, 1::2]) + reach
        i, j = (stops > np.maximum(one[:, None, ::2], other[:, ::2])).all(axis=2).nonzero()
        return i, j

    def starting_inside(outer: Ints, inner: Ints) -> tuple[Ints, Ints]:
        order = np.argsort(inner[:, 0], kind="stable")
        lows, highs = np.searchsorted(
            inner[order, 0], [outer[:, 0], outer[:, :2].max(axis=1) + reach]
        )
        return np.repeat(np.arange(len(outer)), highs - lows), order[
            concatenated_ranges(lows, highs)
        ]

    (i, j), (k, m) = starting_inside(one, other), starting_inside(other, one)
    later = one[m, 0] > other[k, 0]
    i, j = np.concatenate([i, m[later]]), np.concatenate([j, k[later]])
    for start, stop in ((2, 3), (0, 1)):  # the second side rules out most
        shared = np.minimum(one[i, stop], other[j, stop]) - np.maximum(
            one[i, start], other[j, start]
        )
        i, j = i[shared > -reach], j[shared > -reach]
    return i, j


def around(boxes: Ints, groups: Ints) -> Ints:
    """The box around each group, given each box's group. Groups are numbered without gaps."""
    found = np.zeros((groups.max(initial=-1) + 1, 4), np.int64)
    found[groups] = boxes
    for column, widest in enumerate([np.minimum, np.maximum] * 2):
        widest.at(found[:, column], groups, boxes[:, column])
    return found
