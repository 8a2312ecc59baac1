"""What a report must say about an archive's part in a scan."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from plagdet.archive.entries import Entry, Identity
from plagdet.archive.lookup import Found
from plagdet.text.document import Document, Notice

_NO_TRANSLATIONS = Notice(
    "archive-search",
    "For every submission, the archive was not searched for translations, and outside English a"
    " reworded copy of archived work may be missed.",
)


def on_submissions(
    found: Found, submissions: Sequence[Document]
) -> Iterator[tuple[Document, Notice]]:
    """What was not compared. What holds for the whole class is said once."""
    # On the first by hash, since the first by name would be known in a report without names.
    submissions = sorted(submissions, key=lambda document: document.sha256)
    by_label: defaultdict[str, list[Entry]] = defaultdict(list)
    for entry in sorted(found.own, key=lambda entry: found.own[entry].sha256):
        by_label[entry.label].append(entry)
    for own in by_label.values():
        detail = (
            f"This and {len(own) - 1:,} more of the submissions are {_stored(own[0])}. Those"
            " entries were taken to be this class itself, and were not compared with it."
        )
        yield found.own[own[0]], Notice("already-archived", detail)
    foreign = [document for document in submissions if not document.is_english]
    if foreign or found.languages - {"en"}:
        yield (foreign or submissions)[0], _NO_TRANSLATIONS


def on_source(entry: Entry, matched: Sequence[Document]) -> Notice:
    """Where an entry that these submissions match came from."""
    detail = f"It is {_stored(entry)}."
    if any(
        who.content == entry.content and not (who.author_known and entry.author_known)
        for who in map(Identity.of, matched)
    ):
        detail += (
            " A submission has this very text, and it is not known whether they have one author."
            " Check that this is not the submission itself."
        )
    return Notice("archived", detail)


def _stored(entry: Entry) -> str:
    label = f" under the label “{entry.label}”" if entry.label else ""
    return f"in the archive{label}, added on {entry.added}"
