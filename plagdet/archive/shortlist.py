"""Many loose sources, searched as an archive is, so that the encoder reads only the likely ones.

An archive has the encoder's vectors in store. Here static ones stand in, and since they miss a
thorough rewrite among texts on one subject, every source on a submission's subject is read too.
"""

import sqlite3
from collections.abc import Sequence
from contextlib import closing

import numpy as np
from scipy import sparse

from plagdet.archive import fingerprints, lookup, storage, vectors
from plagdet.arrays import Floats, Ints, each_once, unit
from plagdet.encoders.base import Encoder
from plagdet.encoders.loading import load_encoder
from plagdet.features.base import row_norms
from plagdet.features.collection import Collection
from plagdet.progress import Progress
from plagdet.results import Settings
from plagdet.text.document import Document

MANY = 2 * lookup.FEWEST  # among fewer sources, choosing would save little
_STEP = 12  # words. A window is two steps long, about a sentence.
_SAME_SUBJECT = 0.12  # a cosine, which one pair of unrelated texts in eight reaches
_PLAIN_WORD = 2e-3  # the frequency from which a word says nothing of the subject


def passed_over(
    submissions: Sequence[Document],
    sources: Sequence[Document],
    settings: Settings,
    progress: Progress,
) -> frozenset[Document]:
    """The sources that are not worth a close reading. A translation would not show, so is kept."""
    if len(sources) <= MANY + 2 * lookup.BY_MEANING * len(submissions) or not settings.encoder:
        return frozenset()
    sources = [source for source in sources if source.is_english]
    if not (sources and all(document.is_english for document in submissions)):
        return frozenset()
    collection = Collection([*sources, *submissions])
    windows = _windows(collection, load_encoder(settings.encoder, progress))
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(storage.INDEXES)
        _store_shared_runs(db, submissions, sources)
        for number, own in enumerate(windows[: len(sources)]):
            vectors.store(db, number, own)
        certain, likely = lookup.choose(db, submissions, windows[len(sources) :], set(), jobs=1)
    chosen = certain | likely | set(_on_their_subjects(collection, len(sources)).tolist())
    return frozenset(sources) - {sources[number] for number in chosen}


def _store_shared_runs(
    db: sqlite3.Connection, submissions: Sequence[Document], sources: Sequence[Document]
) -> None:
    """All of them, and not a sample as an archive keeps: eight words may be all that was taken."""
    wanted = np.concatenate([fingerprints.run_hashes(d.words.keys) for d in submissions])
    wanted = np.append(np.unique(wanted), -1)
    for number, source in enumerate(sources):
        hashes = fingerprints.run_hashes(source.words.keys)
        is_shared = wanted[np.searchsorted(wanted[:-1], hashes)] == hashes
        fingerprints.store(db, number, np.unique(hashes[is_shared]))


def _windows(collection: Collection, encoder: Encoder) -> list[Ints]:
    """Each document's window vectors. A word weighs more, the fewer documents have it."""
    documents = np.split(collection.ids, collection.document_words[1:-1])
    holders = np.bincount(np.concatenate([*map(each_once, documents)]))
    table = encoder.static_vectors(collection.vocabulary)
    table = unit(table - table.mean(axis=0))
    table *= np.log((len(documents) + 1) / holders)[:, None]
    return [_window_sums(words, table) for words in documents]


def _window_sums(words: Ints, table: Floats) -> Ints:
    edges = np.append(np.arange(0, max(len(words), _STEP + 1), _STEP), len(words))
    adding = np.ones(len(words), np.float32), words, np.minimum(edges, len(words))
    steps = sparse.csr_array(adding, (len(edges) - 1, len(table))) @ table
    return vectors.as_bytes(steps[:-1] + steps[1:])


def _on_their_subjects(collection: Collection, sources: int) -> Ints:
    """Of the first so many documents, those whose telling words are like a later one's."""
    cells = collection.document_of_word, collection.stem_ids
    counts = sparse.csr_array((np.ones(len(collection.ids)), cells))
    weights = np.log(_PLAIN_WORD / (collection.stem_frequencies[0] + 1e-5)).clip(0)
    bags = sparse.csr_array(counts.log1p().multiply(weights))
    bags = sparse.diags_array(1 / row_norms(bags)) @ bags
    cosines = (bags[:sources] @ bags[sources:].T).toarray()
    return np.flatnonzero(cosines.max(axis=1) >= _SAME_SUBJECT)
