"""A vector for each window of a text, which finds the entries that say the same in other words.

They are stored, so changing how they are made needs a new format.
"""

import json
import sqlite3
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from threadpoolctl import threadpool_limits

from plagdet.archive.storage import damage_suspected
from plagdet.arrays import Floats, Ints, chunks, unit
from plagdet.encoders.base import Encoder
from plagdet.text.document import Document
from plagdet.text.sentences import split_sentences
from plagdet.workers import Workers

STEP = 30  # words; a window is two steps long
NEIGHBOURS = 8
_SENTENCES_AT_ONCE = 256
_WINDOWS_A_ROW = 32  # so a block of rows is small, however long the documents are
_ROWS_A_BLOCK = 256
_QUERIES_AT_ONCE = 512


def window_vectors(encoder: Encoder, document: Document) -> Ints:
    """A row of bytes for each window: the direction of its words' mean vector."""
    keys = document.words.keys
    edges = [*split_sentences(document).firsts.tolist(), len(keys)]
    steps = np.zeros((max(2, -(-len(keys) // STEP)), encoder.width), np.float32)
    for ranges in chunks(list(pairwise(edges)), _SENTENCES_AT_ONCE):
        words = unit(np.concatenate(list(encoder.encode([keys[a:b] for a, b in ranges]))))
        reached, firsts = np.unique(np.arange(ranges[0][0], ranges[-1][1]) // STEP, True)
        steps[reached] += np.add.reduceat(words, firsts)
    return as_bytes(steps[:-1] + steps[1:])


def as_bytes(vectors: Floats) -> Ints:
    largest = np.abs(vectors).max(axis=-1, keepdims=True) + 1e-9
    return np.rint(vectors / largest * 127).astype(np.int8)


def store(db: sqlite3.Connection, entry: int, windows: Ints) -> None:
    rows = ((entry, part.tobytes()) for part in chunks(windows, _WINDOWS_A_ROW))
    db.executemany("INSERT INTO vectors VALUES (?, ?)", rows)


@dataclass(frozen=True)
class Nearest:
    """A row for each window that was looked up: its closest entries, the closest first."""

    entries: Ints
    cosines: Floats

    def __getitem__(self, windows: slice) -> Nearest:
        return Nearest(self.entries[windows], self.cosines[windows])

    @property
    def leads(self) -> Floats:
        """How much closer each is than the 2nd to 8th. All essays on one prompt are close."""
        rivals = self.cosines[:, 1:]
        return self.cosines - rivals.sum(axis=1, keepdims=True) / max(1, rivals.shape[1])

    def ranked(self, scores: Floats) -> list[int]:
        """Each entry once, in the order of its best score."""
        order = np.argsort(-scores, axis=None, kind="stable")
        return list(dict.fromkeys(self.entries.ravel()[order].tolist()))


def nearest(db: sqlite3.Connection, windows: Ints, skip: Collection[int], jobs: int) -> Nearest:
    """An exact search, a block at a time, so that memory does not grow with the archive."""
    queries = unit(windows.astype(np.float32))
    found = Nearest(np.empty((len(queries), 0), np.int64), np.empty((len(queries), 0), np.float32))
    with threadpool_limits(1), damage_suspected():
        for block in Workers(jobs).map(_nearest_in_block, _blocks(db, skip), queries):
            found = _closest(
                np.hstack([found.entries, block.entries]), np.hstack([found.cosines, block.cosines])
            )
    return found


def _blocks(db: sqlite3.Connection, skip: Collection[int]) -> Iterator[list[tuple[int, bytes]]]:
    rows = db.execute(
        "SELECT entry, windows FROM vectors WHERE entry NOT IN (SELECT value FROM json_each(?))",
        [json.dumps(list(skip))],
    )
    while block := rows.fetchmany(_ROWS_A_BLOCK):
        yield block


def _nearest_in_block(queries: Floats, rows: Sequence[tuple[int, bytes]]) -> Nearest:
    entries, blobs = zip(*rows, strict=True)
    width = queries.shape[1]
    stored = unit(np.frombuffer(b"".join(blobs), np.int8).reshape(-1, width).astype(np.float32))
    ends = np.cumsum([len(blob) // width for blob in blobs])
    best = [
        np.transpose([row.max(axis=0) for row in np.split(stored @ some.T, ends[:-1])])
        for some in chunks(queries, _QUERIES_AT_ONCE)
    ]
    return _closest(np.broadcast_to(entries, (len(queries), len(entries))), np.vstack(best))


def _closest(entries: Ints, cosines: Floats) -> Nearest:
    order = np.argsort(-cosines)[:, :NEIGHBOURS]
    return Nearest(np.take_along_axis(entries, order, 1), np.take_along_axis(cosines, order, 1))
