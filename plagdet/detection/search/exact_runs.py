"""Word-for-word runs that two texts share."""

from collections import Counter

import numpy as np
from scipy import sparse

from plagdet.arrays import Bools, Ints, ngram_hashes, running_totals, unique_rows
from plagdet.detection.search.crowds import Crowds
from plagdet.features import boxes
from plagdet.features.boxes import WordBoxes
from plagdet.features.collection import Collection
from plagdet.results import SHORTEST_PASSAGE

SHORTEST_RUN, LONG_RUN = SHORTEST_PASSAGE, 10
MOST_REPEATS = 10  # times that one run is followed up in one pair
_PLACES_TRIED = 8  # in a text that repeats itself, where a run may start


def shared_runs(collection: Collection, ignored: Bools, crowds: Crowds) -> WordBoxes:
    """All the runs of the documents that share a run that counts."""
    pairs = pairs_with_a_run(collection, ~ignored, ~ignored, crowds)
    found = [runs_of_pair(collection, a, b) for a, b in pairs.tolist()]
    runs = WordBoxes(np.concatenate([boxes.NONE, *found]))
    return WordBoxes(runs[~crowds.is_surplus(collection, runs)])


def pairs_with_a_run(collection: Collection, ours: Bools, theirs: Bools, crowds: Crowds) -> Ints:
    """The documents that share a run, one among `ours` and one among `theirs`: (pairs, 2)."""
    firsts, hashes = collection.ngrams(SHORTEST_RUN)
    total, documents = len(collection.documents), collection.document_of_word[firsts]
    columns, crowded = np.unique(hashes, return_inverse=True)[1], crowds.holds(firsts)

    # Most lone pairs share no run at all, and sparse matrices are slow to make.
    if not len(firsts) or columns.max() + 1 == len(columns):
        return np.empty((0, 2), np.int64)

    def holders(words: Bools, kept: Bools) -> sparse.csr_array:
        kept = kept & words[firsts] & words[firsts + SHORTEST_RUN - 1]
        cells = np.ones(kept.sum(), bool), (documents[kept], columns[kept])
        return sparse.csr_array(cells, (total, len(firsts) + 1))

    # Within a crowd, only the pairs that were chosen are looked at.
    one, other = (holders(words, crowded) for words in (ours, theirs))
    a, b = np.divmod(crowds.pairs, total)
    chosen = np.transpose([a, b])[one[a].multiply(other[b]).sum(axis=1) > 0]
    shared = holders(ours, ~crowded) @ (other + holders(theirs, ~crowded)).T
    shared += one @ holders(theirs, ~crowded).T
    pairs = unique_rows(np.vstack([chosen, np.sort(np.transpose(shared.nonzero()))]))
    return pairs[collection.comparable(*pairs.T)]


def longest_runs(found: WordBoxes, runs: WordBoxes, ignored: Bools) -> Ints:
    """The most words that count in any one run inside each box."""
    longest = np.zeros(len(found), np.int64)
    if len(runs):
        holders, held = boxes.nearby(found, runs)
        counted = running_totals(~ignored)
        inside = boxes.sizes(counted[boxes.intersection(found[holders], runs[held])]).min(axis=1)
        np.maximum.at(longest, holders, inside)
    return longest


def runs_of_pair(collection: Collection, a: int, b: int, shortest: int = SHORTEST_RUN) -> Ints:
    """Document a's runs, first to last, each with the place in b where it goes on longest."""
    starts = collection.document_words
    one, other = (collection.ids[starts[d] : starts[d + 1]] for d in (a, b))
    wanted, held = ngram_hashes(one, shortest), ngram_hashes(other, shortest)
    order = np.argsort(held, kind="stable")
    lows, highs = (np.searchsorted(held[order], wanted, side) for side in ("left", "right"))
    runs, reached, uses = [], 0, Counter[int]()
    for at, low in zip(
        np.flatnonzero(lows < highs).tolist(), lows[lows < highs].tolist(), strict=True
    ):
        if at >= reached and uses[low] < MOST_REPEATS:
            uses[low] += 1
            places = order[low : highs[at]][:_PLACES_TRIED].tolist()
            lengths = [_common_length(one[at:], other[place:]) for place in places]
            place, reached = places[np.argmax(lengths)], at + max(lengths)
            runs.append((at, reached, place, place + max(lengths)))
    return np.array(runs, np.int64).reshape(-1, 4) + starts[[a, a, b, b]]


def _common_length(one: Ints, other: Ints) -> int:
    limit, length = min(len(one), len(other)), 0
    while length < limit:
        stop = min(limit, 2 * length + 64)
        if (differs := one[length:stop] != other[length:stop]).any():
            return length + int(differs.argmax())
        length = stop
    return limit
