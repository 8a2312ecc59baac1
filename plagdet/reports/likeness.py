"""Inside a passage: which words are the same, which are synonyms, and which were reworded."""

from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from typing import Literal

import numpy as np

Likeness = Literal["same", "synonym", "reworded"]

REACH = 12
"""How far from its expected place, in words, a lone word's partner may stand."""
SHORT_WORD = 3
"""Words this short recur by chance, so they need a partner right where it is expected."""


def likeness(
    one: list[str], other: list[str], are_synonyms: Callable[[str, str], bool]
) -> tuple[list[Likeness], list[Likeness]]:
    """A label for each word key of both sides. It takes linear time, unlike a diff."""
    ours, theirs = _in_shared_pairs(one, other), _in_shared_pairs(other, one)
    expected = _expected_places(one, other)
    tests: dict[Likeness, Callable[[str, str], bool]] = {
        "same": str.__eq__,
        "synonym": are_synonyms,
    }
    for label, alike in tests.items():
        for i in (i for i, found in enumerate(ours) if found == "reworded"):
            reach = REACH if len(one[i]) > SHORT_WORD else 1
            near = range(max(0, expected[i] - reach), min(len(other), expected[i] + reach + 1))
            partners = [j for j in near if theirs[j] == "reworded" and alike(one[i], other[j])]
            if partners:
                ours[i] = theirs[min((abs(j - expected[i]), j) for j in partners)[1]] = label
    return ours, theirs


def _in_shared_pairs(keys: list[str], other: list[str]) -> list[Likeness]:
    labels: list[Likeness] = ["reworded"] * len(keys)
    shared = set(pairwise(other))
    for i, two_words in enumerate(pairwise(keys)):
        if two_words in shared:
            labels[i] = labels[i + 1] = "same"
    return labels


def _expected_places(one: list[str], other: list[str]) -> list[int]:
    """Where each word should stand in the other text, judged from the pairs that occur once."""
    ours, theirs = Counter(pairwise(one)), Counter(pairwise(other))
    place = {two_words: j for j, two_words in enumerate(pairwise(other))}
    anchors = {-1: -1}
    for i, two_words in enumerate(pairwise(one)):
        if ours[two_words] == theirs[two_words] == 1:
            anchors |= {i: place[two_words], i + 1: place[two_words] + 1}
    anchors[len(one)] = len(other)
    places = np.interp(range(len(one)), list(anchors), list(anchors.values()))
    return [round(place) for place in places.tolist()]
