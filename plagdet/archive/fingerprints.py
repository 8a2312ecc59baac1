"""Hashes of some of a text's runs of words, which find the entries that have the same wording.

They are stored, so changing how they are made needs a new format.
"""

import sqlite3
import zlib
from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from itertools import islice

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from plagdet.arrays import Ints, ngram_hashes

RUN = 5
WINNOW = 4  # one run in any four is kept, so a shared stretch of 8 words always shows
MOST_HOLDERS = 64  # read for one hash: a stock phrase must not cost more as the archive grows
_BITS = 47  # six bytes in SQLite
_STEP = 30  # words; hits count together within two such steps
_A_PLACE = 5  # entries kept for one place, so that a cover sheet does not crowd out the rest


def fingerprints(keys: Sequence[str]) -> Ints:
    """The hashes to store, by winnowing."""
    hashes = run_hashes(keys)
    least = sliding_window_view(hashes, WINNOW).min(axis=1) if len(hashes) >= WINNOW else hashes
    return np.unique(least)


def run_hashes(keys: Sequence[str]) -> Ints:
    words = np.fromiter((zlib.crc32(key.encode()) for key in keys), np.int64, len(keys))
    return (ngram_hashes(words, RUN) >> np.uint64(64 - _BITS)).astype(np.int64)


def store(db: sqlite3.Connection, entry: int, hashes: Ints) -> None:
    db.executemany("INSERT INTO fingerprints VALUES (?, ?)", ((h, entry) for h in hashes.tolist()))


def sharing(db: sqlite3.Connection, keys: Sequence[str], skip: Container[int]) -> dict[int, float]:
    """The entries that share wording with this text, and how much in one place, the most first.

    A fingerprint counts 1 if one entry has it, and less the more have it.
    """
    places: defaultdict[int, defaultdict[int, float]] = defaultdict(lambda: defaultdict(float))
    distinct, firsts = np.unique(run_hashes(keys), return_index=True)
    for hash, step in zip(distinct.tolist(), (firsts // _STEP).tolist(), strict=True):
        rows = db.execute(
            "SELECT entry FROM fingerprints WHERE hash = ? ORDER BY entry DESC", [hash]
        )
        holders = list(islice((entry for (entry,) in rows if entry not in skip), MOST_HOLDERS))
        for entry in holders:
            for place in (step, step + 1):
                places[place][entry] += len(holders) ** -0.5
    best = [pair for scores in places.values() for pair in Counter(scores).most_common(_A_PLACE)]
    ranked: dict[int, float] = {}
    for entry, score in sorted(best, key=lambda pair: (-pair[1], pair[0])):
        ranked.setdefault(entry, score)
    return ranked
