"""What the stages hand on to each other."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from plagdet.arrays import Bools, Floats, Ints, connected_groups, distinct_rows
from plagdet.features import boxes
from plagdet.features.base import Features
from plagdet.features.boxes import SentenceBoxes, WordBoxes
from plagdet.features.collection import Collection

REACH = 7  # sentences that may lie between two fragments of one passage


@dataclass(frozen=True)
class Fragments:
    """Parts of passages, as whole sentences."""

    boxes: SentenceBoxes
    strength: Floats
    """The expected number of true links inside each."""

    @cached_property
    def neighbours(self) -> Ints:
        """The numbers of the fragments that are within reach of each other: (pairs, 2)."""
        pairs = np.transpose(boxes.nearby(self.boxes, self.boxes, REACH))
        return pairs[pairs[:, 0] < pairs[:, 1]]

    def only(self, kept: Bools) -> Fragments:
        return Fragments(SentenceBoxes(self.boxes[kept]), self.strength[kept])

    def joined(self, first: Ints, second: Ints) -> Fragments:
        groups = connected_groups(len(self.boxes), first, second)
        found = SentenceBoxes(boxes.around(self.boxes, groups))
        return Fragments(found, np.bincount(groups, self.strength).astype(float))


@dataclass(frozen=True)
class Candidates:
    """Possible passages, and the fragments that they grew from."""

    boxes: WordBoxes
    fragments: Fragments


@dataclass(frozen=True)
class Judged:
    boxes: WordBoxes
    shares: Features
    """Each box's log-odds, split among the owners of the features."""
    explained: WordBoxes = field(default_factory=lambda: boxes.NONE)
    """Other boxes, which match only because both sides draw on a third text."""
    focus: Ints | None = None
    """If given, the only pairs of documents that are worth a second look."""

    @property
    def log_odds(self) -> Floats:
        return sum(self.shares.values(), np.zeros(len(self.boxes)))

    def at(self, log_odds: Floats) -> Judged:
        """The difference is no feature set's own."""
        shape = self.shares["shape"] + log_odds - self.log_odds
        return replace(self, shares=self.shares | {"shape": shape})

    def about(self, pairs: Ints, collection: Collection) -> Judged:
        """What bears on these pairs of documents: every match of their first documents."""
        kept = np.isin(collection.documents_in(self.boxes)[:, 0], pairs[:, 0])
        shares = {name: (np.zeros(len(kept)) + own)[kept] for name, own in self.shares.items()}
        return Judged(WordBoxes(self.boxes[kept]), shares, focus=pairs)

    def among(self, found: Ints) -> Bools:
        """Which of its own boxes are among these."""
        _, (own, asked) = distinct_rows([self.boxes, found])
        return np.isin(own, asked)

    def places(self, found: Ints) -> Ints:
        """Where these boxes are among its own."""
        distinct, (own, asked) = distinct_rows([self.boxes, found])
        places = np.empty(len(distinct), np.int64)
        places[own] = np.arange(len(own))
        return places[asked]
