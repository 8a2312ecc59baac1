"""Many loose sources, searched as an archive is, so that the encoder reads only the likely ones."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from itertools import chain

import numpy as np
from scipy import sparse

from plagdet.archive import fingerprints, lookup, storage, vectors
from plagdet.arrays import Ints, numbered, unit
from plagdet.encoders.base import Encoder
from plagdet.text.document import Document

MANY = 2 * lookup.FEWEST  # among fewer sources, choosing would save little
_STEP = 15  # words; a window is two steps long


def is_worthwhile(submissions: Sequence[Document], sources: Sequence[Document]) -> bool:
    return len(sources) > MANY + lookup.BY_MEANING * len(submissions)


def passed_over(
    submissions: Sequence[Document], sources: Sequence[Document], encoder: Encoder
) -> frozenset[Document]:
    """The sources that are not worth a close reading. A translation would not show, so is kept."""
    if not all(document.is_english for document in submissions):
        return frozenset()
    sources = [source for source in sources if source.is_english]
    windows = _static_windows([*sources, *submissions], encoder)
    wanted = np.concatenate([fingerprints.run_hashes(d.words.keys) for d in submissions])
    wanted = np.append(np.unique(wanted), -1)
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(storage.INDEXES)
        for number, source in enumerate(sources):
            # All its runs that matter, and not a sample: eight words may be all that was taken.
            hashes = fingerprints.run_hashes(source.words.keys)
            is_shared = wanted[np.searchsorted(wanted[:-1], hashes)] == hashes
            fingerprints.store(db, number, np.unique(hashes[is_shared]))
            vectors.store(db, number, windows[number])
        certain, likely = lookup.choose(db, submissions, windows[len(sources) :], set(), jobs=1)
    return frozenset(sources) - {sources[number] for number in certain | likely}


def _static_windows(documents: Sequence[Document], encoder: Encoder) -> list[Ints]:
    """Window vectors from the words out of context, weighted by how few documents have them."""
    ids, vocabulary = numbered([*chain(*(document.words.keys for document in documents))])
    own_ids = np.split(ids, np.cumsum([len(document.words) for document in documents])[:-1])
    holders = np.bincount(np.concatenate([*map(np.unique, own_ids)]))
    table = encoder.static_vectors(vocabulary)
    table = unit(table - table.mean(axis=0))
    table *= np.log1p(len(documents) / holders)[:, None]

    def windows(words: Ints) -> Ints:
        edges = np.append(np.arange(0, max(len(words), _STEP + 1), _STEP), len(words))
        adding = np.ones(len(words), np.float32), words, np.minimum(edges, len(words))
        steps = sparse.csr_array(adding, (len(edges) - 1, len(table))) @ table
        return vectors.as_bytes(steps[:-1] + steps[1:])

    return [windows(words) for words in own_ids]
