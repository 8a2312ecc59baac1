"""Array types, and the few operations that NumPy lacks."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]


def unit(vectors: Floats) -> Floats:
    """The vectors along the last axis, at length 1. A zero vector stays zero."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return vectors / np.maximum(lengths, 1e-9)[..., None]


def each_once(values: Ints) -> Ints:
    """As `np.unique`, which hashes where sorting is ten times as fast."""
    values = np.sort(values, axis=None)
    return np.append(values[:1], values[1:][values[1:] != values[:-1]])


def distinct_rows(tables: Sequence[Ints]) -> tuple[Ints, list[Ints]]:
    """The rows of all the tables, each once, and where each table's rows are among them."""
    if len(tables) == 1:
        return tables[0], [np.arange(len(tables[0]))]
    rows = np.concatenate(tables)
    order = np.lexsort(rows.T[::-1])
    is_new = np.ones(len(rows), bool)
    is_new[1:] = (rows[order[1:]] != rows[order[:-1]]).any(axis=1)
    places = np.empty(len(rows), np.int64)
    places[order] = np.cumsum(is_new) - 1
    return rows[order[is_new]], np.split(places, np.cumsum([len(t) for t in tables[:-1]]))


def unique_rows(rows: Ints) -> Ints:
    """As `np.unique` along the first axis, which is several times as slow."""
    return distinct_rows([rows, rows[:0]])[0]


def running_totals(values: NDArray[Any]) -> NDArray[Any]:
    """The sum before each value, and then that of all. A range's sum is a difference of two."""
    dtype = np.float64 if values.dtype.kind == "f" else np.int64
    return np.cumulative_sum(values, dtype=dtype, include_initial=True)


def concatenated_ranges(starts: Ints, stops: Ints) -> Ints:
    lengths = stops - starts
    return np.arange(lengths.sum()) + np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)


def summing(starts: Ints, stops: Ints, width: int) -> sparse.csr_array:
    """The matrix that adds up each range of another matrix's rows."""
    columns, rows = concatenated_ranges(starts, stops), running_totals(stops - starts)
    ones = np.ones(len(columns), np.float32)
    return sparse.csr_array((ones, columns, rows), (len(starts), width))


def chunks[S: Sequence[Any] | NDArray[Any]](items: S, size: int) -> list[S]:
    return [cast(S, items[first : first + size]) for first in range(0, len(items), size)]


def ngram_hashes(ids: Ints, n: int) -> NDArray[np.uint64]:
    """A hash for each run of n ids, by the position at which it starts."""
    hashes = np.full(max(0, len(ids) - n + 1), n, np.uint64)
    for offset in range(n):
        hashes += ids[offset : offset + len(hashes)].astype(np.uint64)
        hashes *= np.uint64(0x9E3779B97F4A7C15)
        hashes ^= hashes >> np.uint64(29)
    return hashes


def connected_groups(count: int, first: Ints, second: Ints) -> Ints:
    """Number the groups that the pairs connect. SciPy's way is slow to import."""
    groups = np.arange(count)
    while (apart := groups[first] != groups[second]).any():
        lower, higher = np.sort([groups[first[apart]], groups[second[apart]]], axis=0)
        np.minimum.at(groups, higher, lower)
        while (groups[groups] != groups).any():
            groups = groups[groups]
    return np.unique(groups, return_inverse=True)[1]
