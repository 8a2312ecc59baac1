"""One pass over all sentences: which are closest, and how close is usual in this class."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from plagdet.arrays import Bools, Floats, Ints, each_once
from plagdet.detection.search.blocks import Block, blocks
from plagdet.detection.search.crowds import Crowds
from plagdet.features.base import Features, FeatureSet, owned_by
from plagdet.features.boxes import SentenceBoxes
from plagdet.features.collection import WINDOW_REACH, Collection
from plagdet.features.resources import Resources
from plagdet.progress import tracked

NEAREST = 4  # sentences that each feature set looks up for each sentence
PROPOSED = 2  # and how many of those it proposes, beside the closest one out of context
CLASSMATES = 8  # the 2nd to 8th closest other documents show what is usual


@dataclass(frozen=True)
class SentenceSearch:
    """Links between sentences, with a < b, and the background of every sentence."""

    a: Ints
    b: Ints
    proposers: dict[str, Bools]
    """For each feature set, the links that it proposed."""
    links: Features
    """Each column has a value for every link."""
    sentences: Features
    """Each column has a value for every sentence of the collection."""

    def boxes(self, links: Ints) -> SentenceBoxes:
        return _boxes(self.a[links], self.b[links])


def search_sentences(
    collection: Collection, sets: Mapping[str, FeatureSet], crowds: Crowds, resources: Resources
) -> SentenceSearch:
    tasks = blocks(collection, sets, resources)
    running = resources.workers.map(_search_block, tasks, collection, sets)
    parts = list(tracked(running, len(tasks), "Comparing", resources.progress))

    def joined(tables: list[Features], rows: Ints | slice = slice(None)) -> Features:
        return {name: np.concatenate([t[name] for t in tables])[rows] for name in tables[0]}

    a, b = np.concatenate([p.a for p in parts]), np.concatenate([p.b for p in parts])
    cells = a * len(collection.lengths) + b
    _, first, same = np.unique(cells, return_index=True, return_inverse=True)
    wanted = ~crowds.is_surplus(collection, collection.words_in(_boxes(a[first], b[first])))
    first = first[wanted]
    searched = np.concatenate([np.mgrid[block.rows] for block in tasks])
    proposers = joined([p.proposers for p in parts])
    return SentenceSearch(
        a[first],
        b[first],
        {name: np.bincount(same, proposed)[wanted] > 0 for name, proposed in proposers.items()},
        joined([p.links for p in parts], first),
        joined(
            [p.sentences for p in parts], np.searchsorted(searched, collection.first_occurrence)
        ),
    )


def _boxes(a: Ints, b: Ints) -> SentenceBoxes:
    return SentenceBoxes(np.transpose([a, a + 1, b, b + 1]))


class _Strip:
    """Some sentences as rows, against those of the other authors as columns."""

    def __init__(self, collection: Collection, block: Block) -> None:
        self.collection, rows = collection, block.rows
        authors = collection.authors[collection.document_of[rows]]
        self._chosen: slice | Ints
        if block.columns is None:
            theirs = (collection.authors != authors[0]) | (np.ptp(authors) > 0)
            first, last = np.flatnonzero(theirs)[[0, -1]]
            self._chosen = slice(*collection.document_sentences[[first, last + 1]].tolist())
            self.columns = np.mgrid[self._chosen]
        else:
            self._chosen = self.columns = block.columns
        self.rows, stop = rows, min(len(collection.lengths), rows.stop + WINDOW_REACH)
        self.around = slice(max(0, rows.start - WINDOW_REACH), stop)
        self._inner = slice(rows.start - self.around.start, rows.stop - self.around.start)
        self._owners = collection.document_of[self.columns]
        left_out = authors[:, None] == collection.authors[self._owners]
        left_out |= ~collection.is_first_occurrence[self._chosen]
        self._left_out = np.nonzero(left_out)
        persons = collection.persons
        self._apart = persons[collection.document_of[rows], None] == persons[self._owners]
        self._apart |= collection.is_other_version[self._owners]
        self._has_any_apart = (self._apart & ~left_out).any()
        self._row_windows = collection.windows_among(rows, np.mgrid[self.around])
        self._column_windows = collection.windows_among(self._chosen, self.columns)

    def cosines(self, feature_set: FeatureSet) -> tuple[Floats, Floats, Floats]:
        """Those of the rows, of their windows, and of the rows with a few more around them."""
        around = feature_set.dots(self.around, self._chosen)
        windows = self._row_windows @ around
        windows /= feature_set.window_norms[self.rows, None]
        window = np.ascontiguousarray((self._column_windows @ windows.T).T)
        window /= feature_set.window_norms[self.columns]
        around /= feature_set.norms[self.around, None]
        around /= feature_set.norms[self.columns]
        for grid in (around[self._inner], window):
            grid[self._left_out] = 0
        return around[self._inner], window, around

    @cached_property
    def _documents(self) -> tuple[Ints, Ints]:
        return np.unique(self._owners, return_index=True)

    def to_propose_from(self, grid: Floats) -> Floats:
        """In a pass across languages, classmates in one language show only what is usual."""
        collection = self.collection
        if collection.compared_languages.all():
            return grid
        ours = collection.language_of[collection.document_of[self.rows], None]
        return grid * collection.compared_languages[ours, collection.language_of[self._owners]]

    def apart(self, cosine: Floats, window: Floats) -> tuple[Floats, Floats, list[Ints]]:
        """Without the writer's own earlier work and other versions of a source, which would hide a
        copy. The closest sentence among those is proposed all the same.
        """
        if not self._has_any_apart:
            return cosine, window, []
        closest = self.to_propose_from((cosine + window) * self._apart).argmax(axis=1)
        return cosine * ~self._apart, window * ~self._apart, [closest]

    def among_classmates(self, cosine: Floats, window: Floats) -> Features:
        """How close each sentence, and its window, comes to the other documents."""
        documents, starts = self._documents
        best = [np.maximum.reduceat(grid, starts, axis=1) for grid in (cosine, window)]
        by_sentence, by_window = (np.sort(grid)[:, : -CLASSMATES - 1 : -1] for grid in best)
        others = max(1, by_window.shape[1] - 1)
        return {
            "best": by_sentence[:, 0].copy(),
            "usual": by_sentence[:, 1:].sum(axis=1) / others,
            "usual_window": by_window[:, 1:].sum(axis=1) / others,
            "closest_document": documents[best[1].argmax(axis=1)],
            "first_window": by_window[:, 0].copy(),
            "second_window": by_window[:, 1:2].sum(axis=1),
        }


def _search_block(
    collection: Collection, sets: Mapping[str, FeatureSet], block: Block
) -> SentenceSearch:
    strip, rows, total = _Strip(collection, block), block.rows, len(collection.lengths)
    grids = {name: strip.cosines(feature_set) for name, feature_set in sets.items()}
    sentences: Features = {}
    proposals = {}
    for name, (cosine, window, _) in grids.items():
        cosine, window, earlier = strip.apart(cosine, window)
        nearest = _largest(strip.to_propose_from(cosine + window), NEAREST)
        runner_up = np.sort(np.take_along_axis(cosine, nearest, 1))[:, :-1].mean(axis=1)
        sentences |= owned_by(
            name, strip.among_classmates(cosine, window) | {"runner_up": runner_up}
        )
        # A copied sentence may stand alone, with nothing around it that matches.
        alone = strip.to_propose_from(cosine).argmax(axis=1)
        proposed = np.column_stack([nearest[:, :PROPOSED], alone, *earlier])
        proposals[name] = np.mgrid[rows][:, None] * total + strip.columns[proposed]

    cells = each_once(np.array(list(proposals.values())))
    pairs = np.array(np.divmod(cells, total))
    wanted = collection.comparable(*collection.document_of[pairs]) & collection.is_first_occurrence[
        pairs
    ].all(0)
    cells, (a, b) = cells[wanted], pairs[:, wanted]
    (i, has_i), (j, has_j) = (collection.shifted(x[:, None], np.arange(-2, 3)) for x in (a, b))
    columns = np.searchsorted(strip.columns[:-1], j)
    has_j &= strip.columns[columns] == j
    patches = i[:, :, None] - strip.around.start, columns[:, None, :]
    links: Features = {}
    for name, (_, window, around) in grids.items():
        links |= owned_by(name, _in_context(around[patches] * (has_i[:, :, None] & has_j[:, None])))
        links[f"{name}.window"] = window[a - rows.start, columns[:, 2]]
    proposers = {name: _among(cells, proposed) for name, proposed in proposals.items()}
    return SentenceSearch(np.minimum(a, b), np.maximum(a, b), proposers, links, sentences)


def _among(cells: Ints, proposed: Ints) -> Bools:
    known = np.sort(proposed, axis=None)
    return known[np.searchsorted(known[:-1], cells)] == cells


def _largest(scores: Floats, count: int) -> Ints:
    """The columns of each row's largest scores, largest first. Overwrites `scores`."""
    rows, found = np.arange(len(scores)), []
    for _ in range(count):
        found.append(scores.argmax(axis=1))
        scores[rows, found[-1]] = -np.inf
    return np.transpose(found)


def _in_context(patch: Floats) -> Features:
    """From the cosines of five sentences by five: the link's own, and its neighbours'."""
    found = {"cosine": patch[:, 2, 2].copy()}
    sides = patch, patch[:, ::-1, ::-1]
    for what, cells in {
        "next": ([3], [3]),
        "near": ([3, 2, 3], [3, 3, 2]),
        "far": ([4, 4, 3], [4, 3, 4]),
    }.items():
        after, before = (side[:, *cells].max(axis=1) for side in sides)
        found[f"{what}_high"] = np.maximum(after, before)
        found[f"{what}_low"] = np.minimum(after, before)
    return found
