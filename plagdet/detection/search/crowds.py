"""Text that very many submissions have. Pairing them all would grow with their number squared."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from plagdet.arrays import Bools, Ints, each_once, running_totals
from plagdet.features import boxes
from plagdet.features.boxes import WordBoxes
from plagdet.features.collection import Collection
from plagdet.results import SHORTEST_PASSAGE

MOST_PAIRED = 20  # submissions with one text, up to which each is paired with every other
_CLOSEST = 3
_RUN, _GAP = 5, 6
_RARE_WORTH = 20  # a run that only a few in the crowd have, such as one slip, shows who is closest


@dataclass(frozen=True)
class Crowds:
    so_far: Ints
    """For each word, and the end, how many words before it lie in a crowd's text."""
    pairs: Ints
    """The pairs of documents that are kept, as a × documents + b. They connect each crowd."""

    def is_surplus(self, collection: Collection, found: WordBoxes) -> Bools:
        """The boxes that lie in a crowd's text, between two who are not paired for it."""
        if not len(self.pairs):
            return np.zeros(len(found), bool)
        inside = (2 * boxes.sizes(self.so_far[found]) > boxes.sizes(found)).all(axis=1)
        a, b = collection.documents_in(found).T
        return inside & ~np.isin(a * len(collection.documents) + b, self.pairs)

    def holds(self, words: Ints) -> Bools:
        return self.so_far[words + 1] > self.so_far[words] if len(self.pairs) else words < 0


def find_crowds(collection: Collection, ignored: Bools) -> Crowds:
    nothing = Crowds(np.empty(0, np.int64), np.empty(0, np.int64))
    if (~collection.is_source).sum() <= MOST_PAIRED:
        return nothing
    firsts, hashes = collection.ngrams(_RUN)
    own = ~collection.is_source[collection.document_of_word[firsts]] & ~ignored[firsts]
    firsts, runs = firsts[own], np.unique(hashes[own], return_inverse=True)[1]
    total, documents = len(collection.documents), collection.document_of_word[firsts]
    cells = np.ones(len(runs), bool), (runs, documents)
    holders = sparse.csr_array(cells, (len(runs) + 1, total)).astype(np.int32)
    counts = np.diff(holders.indptr)
    crowded = np.zeros(len(collection.ids), bool)
    popular = collection.covered(firsts[counts[runs] > MOST_PAIRED], _RUN)
    for first, stop in collection.stretches(popular, _GAP).tolist():
        crowded[first:stop] = stop - first >= SHORTEST_PASSAGE  # less is a stock phrase
    if not crowded.any():
        return nothing
    inside = each_once(runs[crowded[firsts]])
    rare, common = (holders[inside[(counts[inside] > MOST_PAIRED) == many]] for many in (0, 1))
    closeness = _RARE_WORTH * sparse.triu(rare.T @ rare, 1) + _neighbours(collection, common)
    a, b = _closest(sparse.coo_array(closeness))
    return Crowds(running_totals(crowded), each_once(a * total + b))


def _neighbours(collection: Collection, holders: sparse.csr_array) -> sparse.coo_array:
    """How often two documents stand near each other among a run's holders, in a fixed order."""
    documents = collection.documents
    order = np.array(sorted(range(len(documents)), key=lambda n: documents[n].sha256))
    ordered = holders[:, order].sorted_indices()
    members, runs = order[ordered.indices], ordered.tocoo().row
    near = [
        np.array([members[:-step], members[step:]])[:, runs[:-step] == runs[step:]]
        for step in (1, 2)
    ]
    a, b = np.sort(np.hstack(near), axis=0)
    wanted = collection.comparable(a, b)
    return sparse.coo_array((np.ones(wanted.sum()), (a[wanted], b[wanted])), (len(order),) * 2)


def _closest(closeness: sparse.coo_array) -> tuple[Ints, Ints]:
    """Each document's closest few, and as many more pairs as keep every crowd in one piece."""
    from scipy.sparse.csgraph import minimum_spanning_tree

    tree = minimum_spanning_tree(-closeness).tocoo()
    owners, others = (
        np.append(closeness.row, closeness.col),
        np.append(closeness.col, closeness.row),
    )
    order = np.lexsort((-np.tile(closeness.data, 2), owners))
    best = order[np.arange(len(order)) - np.searchsorted(owners[order], owners[order]) < _CLOSEST]
    a, b = np.sort([np.append(owners[best], tree.row), np.append(others[best], tree.col)], axis=0)
    return a.astype(np.int64), b.astype(np.int64)
