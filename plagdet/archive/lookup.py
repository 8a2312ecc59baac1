"""Which few entries a class is compared with: the likely sources, and their neighbours."""

import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice, pairwise

import numpy as np

from plagdet.archive import entries, fingerprints, vectors
from plagdet.archive.entries import Entry, Identity, stored_name
from plagdet.arrays import Ints
from plagdet.text.document import Document

BY_MEANING = 4  # candidates for an essay; a longer text gets more
BY_WORDING = 2
MOST_BY_WORDING = 12
PLAIN_WORDING = 3  # fingerprints in one place, about a dozen words: a candidate whatever its rank
RIVALS = 4  # the closest entries to a text's most striking window show what is usual there
FEWEST = 48  # a small class looks deeper, since it has few classmates to show what is usual
_ESSAY_WORDS = 1000


def candidates(
    db: sqlite3.Connection,
    submissions: Sequence[Document],
    windows: Sequence[Ints] | None,
    jobs: int,
) -> list[tuple[Entry, Document]]:
    """Without the submissions' window vectors, fingerprints alone choose."""
    own = own_entries(db, submissions)
    lengths = [1 + len(document.words) // _ESSAY_WORDS for document in submissions]
    depth = max(BY_MEANING, FEWEST // len(submissions))
    certain: set[int] = set()
    likely: set[int] = set()
    for document, length in zip(submissions, lengths, strict=True):
        shared = fingerprints.sharing(db, document.words.keys, own)
        plain = [entry for entry, score in shared.items() if score >= PLAIN_WORDING]
        certain.update(plain[: MOST_BY_WORDING * length])
        likely.update(islice(shared, (BY_WORDING + (0 if windows else depth)) * length))
    if windows:
        found = vectors.nearest(db, np.vstack(windows), own, jobs)
        edges = np.cumsum([0, *map(len, windows)])
        for (first, stop), length in zip(pairwise(edges), lengths, strict=True):
            likely.update(_by_meaning(found[first:stop], depth + BY_MEANING * (length - 1)))

    # A chance neighbour in another language shows nothing, and would load another encoder.
    languages = {document.language for document in submissions}
    chosen = [
        (entry, document)
        for entry, document in _loaded(db, certain | likely)
        if entry.id in certain or document.language in languages
    ]
    if not chosen:  # nothing is alike, which is a result too: any entry will show it
        others = (id for (id,) in db.execute("SELECT id FROM entries") if id not in own)
        some = _loaded(db, set(islice(others, FEWEST)))
        return sorted(some, key=lambda found: found[1].language not in languages)[:1]
    return chosen


def _loaded(db: sqlite3.Connection, ids: set[int]) -> list[tuple[Entry, Document]]:
    found = (entry for id in sorted(ids) for entry in entries.select(db, id=id))
    # One essay under two labels is one source, and would otherwise make its own match look usual.
    distinct = {(entry.content, entry.author, entry.author_known): entry for entry in found}
    return [(entry, entries.load(db, entry)) for entry in distinct.values()]


def _by_meaning(found: vectors.Nearest, count: int) -> list[int]:
    if not found.entries.size:
        return []
    return [
        *found.ranked(found.leads)[:count],
        *found.entries[found.leads[:, 0].argmax(), :RIVALS].tolist(),
        *found.ranked(found.cosines)[:1],  # where many hold one text, none of them leads
    ]


def own_entries(db: sqlite3.Connection, submissions: Sequence[Document]) -> set[int]:
    """The entries that are these very submissions.

    They are left out for the whole class: whoever matches one matches its submission too.
    """
    own: set[int] = set()
    loose: defaultdict[str, dict[Document, int]] = defaultdict(dict)
    for document in submissions:
        content, author, known, _ = Identity.of(document)
        for entry in entries.select(db, content=content, author=author, author_known=known):
            if known:
                own.add(entry.id)
            elif entry.name == stored_name(document.name):
                loose[entry.label][document] = entry.id
    # One essay.docx may have been handed down. Most of a folder, name for name, is that folder.
    for same in loose.values():
        if len(same) > max(1, len(submissions) / 2):
            own.update(same.values())
    return own
