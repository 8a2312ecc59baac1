"""What can be done with an archive: add, list, remove, re-index and look up."""

import logging
import os
import shlex
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from plagdet.archive import entries, fingerprints, lookup, storage, vectors
from plagdet.archive.entries import Entry, Identity, stored_name
from plagdet.archive.indexing import EncoderIdentity, Index, indexed
from plagdet.archive.storage import opened, transaction
from plagdet.arrays import Ints
from plagdet.cluster import working
from plagdet.detection.model import Model, load_model
from plagdet.errors import PlagdetError
from plagdet.progress import Progress, silent, tracked
from plagdet.reading import NotChecked
from plagdet.reading.submissions.given import File, Work, batch_from
from plagdet.reading.submissions.layout import Authors, Layout
from plagdet.results import SHORTEST_PASSAGE, TOO_SHORT, Settings
from plagdet.text.document import Document, Notice
from plagdet.workers import Workers, cores

SECONDS_BETWEEN_COMMITS = 2.0  # a commit rewrites pages all over the fingerprints' index


@dataclass(frozen=True)
class Added:
    added: int
    already_there: int
    not_added: tuple[NotChecked, ...]
    notices: tuple[Notice, ...] = ()


class Archive:
    """Past work in one file. Nothing stays open between two calls."""

    def __init__(self, path: File) -> None:
        self.path = Path(path)

    def __fspath__(self) -> str:
        return str(self.path)

    @property
    def encoder(self) -> str:
        """The name of the encoder that made the stored vectors."""
        return self._encoder_identity().encoder

    @property
    def holds_traces(self) -> bool:
        """Whether an erasure was cut short. Any `remove` finishes it."""
        with opened(self.path) as db:
            removals, scrubbed = _removals(db)
        return removals > scrubbed

    def entries(self, *, author: str | None = None, label: str | None = None) -> list[Entry]:
        with opened(self.path) as db:
            return entries.matching(db, **_spelled(author=author, label=label))

    def with_same_text(self, others: Iterable[Entry]) -> list[Entry]:
        """The entries that hold the text of one of these, under whatever author and label."""
        with opened(self.path) as db:
            texts = sorted({entry.content for entry in others})
            return [entry for content in texts for entry in entries.select(db, content=content)]

    def add(
        self,
        work: Work,
        *,
        label: str = "",
        author: str | None = None,
        authors: Authors | None = None,
        author_column: str | None = None,
        columns: str | Iterable[str] = (),
        ocr: bool = True,
        model: File | Model | None = None,
        jobs: int | None = None,
        scheduler: str | None = None,
        progress: Progress = silent,
    ) -> Added:
        """Add whatever a scan takes. A missing archive is made, with the model's encoder."""
        layout = Layout.of(authors, author_column, columns)
        exists = os.path.lexists(self.path)
        if exists and (stored := self.encoder) and model and stored != _encoder_of(model):
            raise PlagdetError(
                f"{self.path} is indexed with the encoder {stored}, and the model has"
                f" {_encoder_of(model)}. Leave out --model, or run: {self._reindexing} --model FILE"
            )
        with working(jobs, scheduler) as workers:
            batch = batch_from(work, progress, workers, ocr, layout)
            if not batch.documents:
                why = "".join(f" ({file.file}: {file.reason})" for file in batch.not_checked[:1])
                raise PlagdetError(f"There is nothing to add{why}. Give files that hold text.")
            if not exists:
                storage.create(self.path, asdict(EncoderIdentity.of(_encoder_of(model), progress)))
            distinct = {Identity.of(d, label, author): d for d in reversed(batch.documents)}
            with opened(self.path) as db:
                new = [item for item in reversed(distinct.items()) if not _holds(db, item[0])]
                added, short = self._write(db, new, workers, progress) if new else (0, [])
        known = len(batch.documents) - added - len(short)
        return Added(added, known, (*batch.not_checked, *short), batch.notices)

    def _write(
        self,
        db: sqlite3.Connection,
        new: list[tuple[Identity, Document]],
        workers: Workers,
        progress: Progress,
    ) -> tuple[int, list[NotChecked]]:
        """The encoding is done between transactions, so that other writers hardly wait."""
        encoder, added, short = _identity(db), 0, []
        self._require_usable(encoder, progress)
        indexes = indexed((document for _, document in new), encoder, workers)
        ready = zip(new, tracked(indexes, len(new), "Indexing", progress), strict=True)
        for group in _by_the_clock(ready):
            with transaction(db, writing=True):
                self._require_unchanged(db, encoder)
                for (identity, document), index in group:
                    if index.words < SHORTEST_PASSAGE:
                        short.append(NotChecked(document.name, TOO_SHORT))
                    elif not _holds(db, identity):  # another writer may have been first
                        id = entries.insert(db, identity, document, index.words, index.language)
                        _store(db, id, index)
                        added += 1
        return added, short

    def remove(
        self,
        *,
        document: str | None = None,
        author: str | None = None,
        label: str | None = None,
        ids: Iterable[int] | None = None,
    ) -> list[Entry]:
        """Erase the entries that meet every condition, and finish an erasure that was cut short."""
        wanted = _spelled(name=document, author=author, label=label)
        if "" in wanted.values() or (not wanted and ids is None):
            raise ValueError("Say what to remove: a document, an author, a label or ids.")
        with opened(self.path) as db:
            with transaction(db, writing=True):
                found = entries.matching(db, **wanted)
                if ids is not None:
                    listed = set(ids)
                    found = [entry for entry in found if entry.id in listed]
                if document and len({entry.content for entry in found}) > 1:
                    raise PlagdetError(
                        f"Different texts are named {document}. Give an author, label or id too."
                    )
                if found:
                    entries.delete(db, found)
                    storage.set_settings(db, {"removals": _removals(db)[0] + 1})
                removals, scrubbed = _removals(db)
            if removals > scrubbed:
                self._scrub(db, removals)
            elif not found:
                raise PlagdetError(f"No entry of {self.path} matches. Look it up in the list.")
        return found

    def _scrub(self, db: sqlite3.Connection, removals: int) -> None:
        try:
            cause = None if storage.scrub(db) else "another program is reading it"
        except sqlite3.OperationalError as error:
            cause = str(error)
        if cause:
            raise PlagdetError(
                f"The entries are removed, but traces of them are still in {self.path}: {cause}."
                " Remove them again to finish, with no other program at it and room on the disk."
            )
        storage.set_settings(db, {"scrubbed": removals})

    def reindex(
        self,
        *,
        model: File | Model | None = None,
        jobs: int | None = None,
        scheduler: str | None = None,
        progress: Progress = silent,
    ) -> int:
        """Index every text again with the model's encoder, in one change. Returns how many."""
        with opened(self.path) as db, working(jobs, scheduler) as workers:
            encoder = EncoderIdentity.of(_encoder_of(model), progress)
            with transaction(db, writing=True):
                db.execute("DELETE FROM fingerprints")
                db.execute("DELETE FROM vectors")
                listed = entries.select(db)
                indexes = indexed((entries.load(db, entry) for entry in listed), encoder, workers)
                indexes = tracked(indexes, len(listed), "Indexing", progress)
                for entry, index in zip(listed, indexes, strict=True):
                    _store(db, entry.id, index)
                storage.set_settings(db, asdict(encoder))
        return len(listed)

    def look_up(
        self,
        submissions: Sequence[Document],
        settings: Settings,
        workers: Workers,
        progress: Progress = silent,
    ) -> lookup.Found:
        """The few entries that these submissions should be compared with."""
        encoder, windows = self._encoder_identity(), None
        if "contextual" in settings.features:
            self._require_usable(encoder, progress)
            if encoder.encoder != settings.encoder:
                logging.getLogger("plagdet").warning(
                    f"{self.path} is searched with its own encoder, {encoder.encoder!r}, not"
                    f" the model's. To change that, run: {self._reindexing} [--model FILE]"
                )
            new = [d for d in submissions if encoder not in d.once(_windows)]
            indexes = indexed(new, encoder, workers)
            indexes = tracked(indexes, len(new), "Searching the archive", progress)
            for document, index in zip(new, indexes, strict=True):
                document.once(_windows)[encoder] = index.windows
            windows = [document.once(_windows)[encoder] for document in submissions]
        with opened(self.path) as db, transaction(db):
            self._require_unchanged(db, encoder)
            return lookup.look_up(db, submissions, windows, min(workers.jobs, cores()))

    def _encoder_identity(self) -> EncoderIdentity:
        with opened(self.path) as db:
            return _identity(db)

    def _require_usable(self, encoder: EncoderIdentity, progress: Progress) -> None:
        try:
            encoder.load(progress)
        except PlagdetError as error:
            raise PlagdetError(
                f"{self.path} needs the encoder that it was indexed with. {error}"
                f" To index it with the present one, run: {self._reindexing}"
            ) from error

    def _require_unchanged(self, db: sqlite3.Connection, encoder: EncoderIdentity) -> None:
        if _identity(db) != encoder:
            raise PlagdetError(f"{self.path} was re-indexed in the meantime. Run this again.")

    @property
    def _reindexing(self) -> str:
        return f"plagdet archive reindex {shlex.quote(str(self.path))}"


def _windows(document: Document) -> dict[EncoderIdentity, Ints]:
    """Where a document keeps its vectors, so that a second look-up does not encode it again."""
    return {}


def _encoder_of(model: File | Model | None) -> str:
    return (model if isinstance(model, Model) else load_model(model)).encoder


def _identity(db: sqlite3.Connection) -> EncoderIdentity:
    stored = storage.settings(db)
    with storage.damage_suspected():
        return EncoderIdentity(str(stored["encoder"]), bytes(stored["probe"]))


def _removals(db: sqlite3.Connection) -> tuple[int, int]:
    """How many removals there were, and after how many the file was last scrubbed."""
    stored = storage.settings(db)
    return stored.get("removals", 0), stored.get("scrubbed", 0)


def _spelled(**names: str | None) -> dict[str, str]:
    return {column: stored_name(name) for column, name in names.items() if name is not None}


def _holds(db: sqlite3.Connection, identity: Identity) -> bool:
    return bool(entries.select(db, **identity._asdict()))


def _store(db: sqlite3.Connection, entry: int, index: Index) -> None:
    fingerprints.store(db, entry, index.fingerprints)
    vectors.store(db, entry, index.windows)


def _by_the_clock[T](items: Iterable[T]) -> Iterator[list[T]]:
    group, since = [], time.monotonic()
    for item in items:
        group.append(item)
        if time.monotonic() - since >= SECONDS_BETWEEN_COMMITS:
            yield group
            group, since = [], time.monotonic()
    if group:
        yield group
