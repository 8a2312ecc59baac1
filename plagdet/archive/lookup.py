"""Which few entries a class is compared with: the likely sources, and their neighbours."""

import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np

from plagdet.archive import entries, fingerprints, vectors
from plagdet.archive.entries import Entry
from plagdet.archive.ownership import exact_repeats, own_entries
from plagdet.arrays import Ints
from plagdet.text.document import Document

BY_MEANING = 4  # candidates for an essay; a longer text gets more
BY_WORDING = 2
MOST_BY_WORDING = 12
PLAIN_WORDING = 3  # fingerprints in one place, about a dozen words: a candidate whatever its rank
RIVALS = 4  # the closest entries to a text's most striking window show what is usual there
FEWEST = 48  # a small class looks deeper, since it has few classmates to show what is usual
_ESSAY_WORDS = 1000


@dataclass(frozen=True)
class Found:
    candidates: list[tuple[Entry, Document]]
    own: Mapping[Entry, Document]
    """The entries that were left out, each with the submission that it is."""
    languages: set[str]
    """Those of the whole archive."""


def look_up(
    db: sqlite3.Connection,
    submissions: Sequence[Document],
    windows: Sequence[Ints] | None,
    jobs: int,
) -> Found:
    """Without the submissions' window vectors, fingerprints alone choose."""
    own = own_entries(db, submissions)
    skip = {entry.id for entry in own} | exact_repeats(db, submissions, own)
    candidates = _candidates(db, submissions, windows, skip, jobs)
    languages = entries.languages(db) | {document.language for _, document in candidates}
    return Found(candidates, own, languages)


def choose(
    db: sqlite3.Connection,
    submissions: Sequence[Document],
    windows: Sequence[Ints] | None,
    skip: set[int],
    jobs: int,
) -> tuple[set[int], set[int]]:
    """The entries that plainly share wording, and those that are merely the closest."""
    lengths = [1 + len(document.words) // _ESSAY_WORDS for document in submissions]
    depth = max(BY_MEANING, FEWEST // len(submissions))
    certain: set[int] = set()
    likely: set[int] = set()
    for document, length in zip(submissions, lengths, strict=True):
        shared = fingerprints.sharing(db, document.words.keys, skip)
        plain = [entry for entry, score in shared.items() if score >= PLAIN_WORDING]
        certain.update(plain[: max(MOST_BY_WORDING, depth) * length])
        likely.update(islice(shared, (BY_WORDING + (0 if windows else depth)) * length))
    if windows:
        found = vectors.nearest(db, np.vstack(windows), skip, jobs)
        edges = np.cumsum([0, *map(len, windows)])
        for (first, stop), length in zip(pairwise(edges), lengths, strict=True):
            likely.update(_by_meaning(found[first:stop], depth + BY_MEANING * (length - 1)))
    return certain, likely


def _candidates(
    db: sqlite3.Connection,
    submissions: Sequence[Document],
    windows: Sequence[Ints] | None,
    skip: set[int],
    jobs: int,
) -> list[tuple[Entry, Document]]:
    certain, likely = choose(db, submissions, windows, skip, jobs)
    # A chance neighbour in another language shows nothing, and would load another encoder.
    languages = {document.language for document in submissions}
    chosen = [
        (entry, document)
        for entry, document in _loaded(db, certain | likely)
        if entry.id in certain or document.language in languages
    ]
    if chosen or len({document.author or document for document in submissions}) > 1:
        return chosen
    # That nothing is like one author's work is a result too, and any entry will show it.
    others = (id for (id,) in db.execute("SELECT id FROM entries") if id not in skip)
    some = _loaded(db, set(islice(others, FEWEST)))
    return sorted(some, key=lambda found: found[1].language not in languages)[:1]


def _loaded(db: sqlite3.Connection, ids: set[int]) -> list[tuple[Entry, Document]]:
    found = (entry for id in sorted(ids) for entry in entries.select(db, id=id))
    return [(entry, entries.load(db, entry)) for entry in found]


def _by_meaning(found: vectors.Nearest, count: int) -> list[int]:
    if not found.entries.size:
        return []
    return [
        *found.ranked(found.leads)[:count],
        *found.entries[found.leads[:, 0].argmax(), :RIVALS].tolist(),
        *found.ranked(found.cosines)[:1],  # where many hold one text, none of them leads
    ]
