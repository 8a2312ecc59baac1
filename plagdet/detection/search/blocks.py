"""Which sentences the search compares with which: all, or in much text only the nearest."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from plagdet.arrays import Ints, chunks, concatenated_ranges, each_once, running_totals
from plagdet.features.base import FeatureSet
from plagdet.features.collection import Collection
from plagdet.features.resources import Resources
from plagdet.progress import tracked

MOST_COLUMNS = 5000  # sentences, or some 220 essays, that each sentence is compared with in full
SECTION = 40  # sentences of one document, at most
NEAR_SENTENCES = 1600  # in the sections that a section is compared with
_SHORT = 0.2  # of a section. A shorter text is compared with that share of the sentences.
_BLOCK_CELLS = 1 << 20
_SECTIONS_AT_ONCE = 24


@dataclass(frozen=True)
class Block:
    """Sentences to compare with others: those of the other authors, unless they are named."""

    rows: slice
    columns: Ints | None = None


def is_much_text(collection: Collection) -> bool:
    sizes = np.diff(collection.document_sentences)
    return bool(sizes.sum() - sizes.min() > MOST_COLUMNS)


def blocks(
    collection: Collection, sets: Mapping[str, FeatureSet], resources: Resources
) -> list[Block]:
    total, sizes = len(collection.lengths), np.diff(collection.document_sentences)
    if is_much_text(collection):
        found = _with_nearest(collection, [*sets.values()][-1], resources)
    else:
        edges = {*range(0, total, max(64, _BLOCK_CELLS // total)), total}
        if len(sizes) == 2:  # the rows of a lone pair are kept apart: each needs only the other
            edges.add(int(sizes[0]))
        found = list(map(Block, map(slice, sorted(edges), sorted(edges)[1:], strict=False)))
    return [block for block in found if collection.is_first_occurrence[block.rows].any()]


@dataclass(frozen=True)
class _Sections:
    edges: Ints
    authors: Ints
    windows: Any
    """Every other window of each section, at length 1: dense or sparse rows."""
    first_windows: Ints


def _with_nearest(
    collection: Collection, feature_set: FeatureSet, resources: Resources
) -> list[Block]:
    """Sections are ranked by the highest feature set alone, which costs little."""
    starts, sizes = collection.document_sentences[:-1], np.diff(collection.document_sentences)
    parts = -(-sizes // SECTION)
    documents = np.repeat(np.arange(len(sizes)), parts)
    places = concatenated_ranges(0 * parts, parts)
    edges = np.append(
        starts[documents] + sizes[documents] * places // parts[documents], sizes.sum()
    )

    counts = -(-np.diff(edges) // 2)
    middles = np.repeat(edges[:-1], counts) + 2 * concatenated_ranges(0 * counts, counts)
    scale = (collection.is_first_occurrence / feature_set.window_norms)[middles]
    windows = sparse.diags_array(scale) @ collection.windows[middles] @ feature_set.sentences
    sections = _Sections(edges, collection.authors[documents], windows, running_totals(counts))

    tasks = chunks(np.arange(len(documents)), _SECTIONS_AT_ONCE)
    running = resources.workers.map(_nearest, tasks, sections)
    ranked = tracked(running, len(tasks), "Finding the closest texts", resources.progress)
    return list(_merged(block for found in ranked for block in found))


def _merged(found: Iterable[Block]) -> Iterator[Block]:
    """A block costs much the same however few its rows, so short texts share one."""
    group: list[Block] = []
    for block in found:
        if group and not (_is_short(block) and block.rows.stop - group[0].rows.start <= SECTION):
            yield _together(group)
            group = []
        group.append(block)
        if not _is_short(block):
            yield group.pop()
    if group:
        yield _together(group)


def _is_short(block: Block) -> bool:
    return bool(block.rows.stop - block.rows.start < _SHORT * SECTION)


def _together(group: list[Block]) -> Block:
    columns = each_once(np.concatenate([np.asarray(block.columns) for block in group]))
    return Block(slice(group[0].rows.start, group[-1].rows.stop), columns)


def _nearest(sections: _Sections, numbers: Ints) -> list[Block]:
    edges, firsts, authors = sections.edges, sections.first_windows, sections.authors
    own = firsts[numbers[0] : numbers[-1] + 2]
    cosines = sections.windows[own[0] : own[-1]] @ sections.windows.T
    cosines = cosines.toarray() if sparse.issparse(cosines) else cosines
    closest = np.maximum.reduceat(cosines, firsts[:-1], axis=1)
    found, lengths = [], np.diff(edges)
    for number, grid in zip(numbers, np.split(closest, own[1:-1] - own[0]), strict=True):
        others = np.flatnonzero(authors != authors[number])
        wanted = NEAR_SENTENCES if lengths[number] >= _SHORT * SECTION else _SHORT * NEAR_SENTENCES
        # Each window has its say, whether it is close to many texts or to none.
        grid = grid[:, others]
        usual = np.partition(grid, -min(8, len(others)))[:, -8:].mean(axis=1, keepdims=True)
        ranks = (usual - grid).min(axis=0)
        best = np.argpartition(ranks, min(int(wanted), len(ranks) - 1))[: int(wanted)]
        others = others[best[np.lexsort((best, ranks[best]))]]
        near = np.sort(others[np.cumsum(lengths[others]) - lengths[others] < wanted])
        columns = concatenated_ranges(edges[near], edges[near + 1]).astype(np.int32)
        found.append(Block(slice(*edges[number : number + 2].tolist()), columns))
    return found
