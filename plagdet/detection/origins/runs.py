"""Which authors have each run of words."""

from dataclasses import dataclass

import numpy as np

from plagdet.arrays import Bools, Ints, each_once
from plagdet.features.collection import Collection

BRIEF_RUN = 5
RUN = 8
RAGGED = 6  # words that may differ inside one stretch of shared wording
LONGEST_ECHO = 35  # words; more than this in one place is a paragraph


@dataclass(frozen=True)
class Runs:
    """Every run of some length: where it starts, which wording it is, and whose it is."""

    length: int
    firsts: Ints
    numbers: Ints
    authors: Ints

    @classmethod
    def of(cls, collection: Collection, length: int) -> Runs:
        firsts, hashes = collection.ngrams(length)
        numbers = np.unique(hashes, return_inverse=True)[1]
        return cls(length, firsts, numbers, collection.authors[collection.document_of_word[firsts]])

    def inside(self, words: Bools) -> Bools:
        return words[self.firsts] & words[self.firsts + self.length - 1]

    def holders(self, counted: Bools) -> Ints:
        """For each run, how many authors have its wording in one of the counted places."""
        total = max(1, len(self.numbers))
        distinct = each_once(self.authors[counted] * total + self.numbers[counted])
        return np.bincount(distinct % total, minlength=total)[self.numbers]

    def words(self, collection: Collection, chosen: Bools) -> Bools:
        return collection.covered(self.firsts[chosen], self.length)


def short_stretches(collection: Collection, shared: Bools) -> Bools:
    """The shared words, less those in a stretch that is too long for an echo."""
    short = shared.copy()
    for first, stop in collection.stretches(shared, RAGGED).tolist():
        if stop - first > LONGEST_ECHO and shared[first:stop].sum() > LONGEST_ECHO:
            short[first:stop] = False
    return short
