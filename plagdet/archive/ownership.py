"""Which entries are the submissions themselves, and which are one source stored several times."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Sequence

from plagdet.archive import entries
from plagdet.archive.entries import Entry, Identity, is_one_persons
from plagdet.archive.fingerprints import fingerprints
from plagdet.reading.submissions.authors import has_known_author
from plagdet.reading.submissions.exports import hand_in
from plagdet.text.document import Document

_NEW_HEADING = 8  # fingerprints, about 20 words: what changes when an essay is handed down


def own_entries(db: sqlite3.Connection, submissions: Sequence[Document]) -> dict[Entry, Document]:
    """The entries that are these very submissions.

    They are left out for the whole class: whoever matches one matches its submission too.
    """
    same: list[tuple[Entry, Document]] = []
    for document in submissions:
        who = Identity.of(document)
        same += [(e, document) for e in entries.select(db, content=who.content, author=who.author)]
    held = Counter(entry.label for entry, _ in same)
    authors = Counter(label for label, _ in {(entry.label, entry.author) for entry, _ in same})
    most = max(1, len({d.author or d for d in submissions}) / 2)

    def is_this_class(entry: Entry, document: Document) -> bool:
        stored, now = hand_in(entry.name), hand_in(document.name)
        is_numbered = bool(stored and now) and has_known_author(document) and not document.work
        if is_numbered and stored == now:
            return True
        if entry.author_known and is_one_persons(document):
            # A label that holds few of the authors is an earlier class, whose work they reuse.
            return authors[entry.label] > most
        # Files may be handed down under their names, so one new text makes this another class.
        # Next year's Group A has another number.
        return not is_numbered and held[entry.label] >= len(submissions) > 1

    return {entry: document for entry, document in same if is_this_class(entry, document)}


def exact_repeats(
    db: sqlite3.Connection, submissions: Sequence[Document], own: Container[Entry]
) -> set[int]:
    """The entries with an older one's text. They would take the places of other candidates."""
    owner = _owner_in(submissions)
    repeated = [entry for entry in entries.repeated(db) if entry not in own]
    oldest = {(entry.content, owner(entry)): entry for entry in reversed(repeated)}
    return {entry.id for entry in set(repeated).difference(oldest.values())}


def without_repeats(
    found: Iterable[tuple[Entry, Document]], submissions: Sequence[Document]
) -> list[tuple[Entry, Document]]:
    """An essay that was handed down for years would make a match with it look usual.

    So its oldest entry stands for the later ones, unless the class has wording that they add.
    """
    owner_of = _owner_in(submissions)
    in_class = set().union(*map(_wording, submissions))
    holders: defaultdict[tuple[str | None, int], list[frozenset[int]]] = defaultdict(list)
    kept = []
    for entry, document in sorted(found, key=lambda pair: pair[0].added):
        owner, wording = owner_of(entry), _wording(document)
        leeway = min(_NEW_HEADING, len(wording) // 10)
        # An earlier text that lacks so few of the hashes has one of any `leeway + 1` of them.
        alike = {other for hash in sorted(wording)[: leeway + 1] for other in holders[owner, hash]}
        news = (wording - other for other in alike)
        if not any(len(new) <= leeway and new.isdisjoint(in_class) for new in news):
            kept.append((entry, document))
            for hash in wording:
                holders[owner, hash].append(wording)
    return kept


def _owner_in(submissions: Sequence[Document]) -> Callable[[Entry], str | None]:
    """Work by an author in the class is no repeat of anyone else's: it is shown as theirs."""
    authors = {who.author for who in map(Identity.of, submissions) if who.author_known}
    return lambda entry: entry.author if entry.author_known and entry.author in authors else None


def _wording(document: Document) -> frozenset[int]:
    return frozenset(fingerprints(document.words.keys).tolist())
