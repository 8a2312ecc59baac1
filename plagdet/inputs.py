"""What a scan was given, as the documents to check and the sources to check them against."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from plagdet.archive import Archive, Entry, is_archive
from plagdet.archive.archive import File
from plagdet.archive.entries import stored_name
from plagdet.detection.exclusions import SHORTEST_PASSAGE, TOO_SHORT
from plagdet.detection.report import Report, Settings
from plagdet.errors import PlagdetError
from plagdet.progress import Progress
from plagdet.reading import Batch, NotChecked, read_batch
from plagdet.reading.authors import has_known_author
from plagdet.reports.amending import amended, with_documents
from plagdet.text.document import Document, Notice
from plagdet.workers import Workers

__all__ = ["File", "Inputs", "gathered"]


@dataclass(frozen=True)
class Inputs:
    submissions: tuple[Document, ...]
    sources: tuple[Document, ...]
    not_checked: tuple[NotChecked, ...]
    entries: Mapping[str, Entry]
    """For the name of each source that came from an archive, its entry."""

    def completed(self, report: Report) -> Report:
        """With the files that were not checked, and a notice on each archived text that matched."""
        noted = {
            source: amended(source, notices=(*source.notices, _origin(self.entries[source.name])))
            for source in {pair.source for pair in report.pairs}
            if source.name in self.entries
        }
        return replace(with_documents(report, noted), not_checked=self.not_checked)


def gathered(
    submissions: File | Batch,
    against: Iterable[File | Batch] | File,
    workers: Workers,
    progress: Progress,
    settings: Settings,
) -> Inputs:
    own = _batch(submissions, workers, progress)
    not_checked = own.not_checked
    found: list[tuple[Entry | None, Document]] = []
    for given in [against] if isinstance(against, str | os.PathLike) else against:
        if isinstance(given, Batch) or not (isinstance(given, Archive) or is_archive(given)):
            batch = _batch(given, workers, progress)
            not_checked += batch.not_checked
            # Last year's essay1.txt is not this year's author's.
            found += [(None, replace(document, author=None)) for document in batch.documents]
        elif own.documents:
            found += Archive(given).candidates(own.documents, settings, workers, progress)
    if not own.documents or len({d.author or d for d in own.documents}) + len(found) < 2:
        skipped = f" ({not_checked[0].file}: {not_checked[0].reason})" if not_checked else ""
        raise PlagdetError(
            f"There is nothing to compare: {len(own.documents)} of the files could be read"
            f"{skipped}. Give the work of at least two authors, or sources to check it against."
        )
    sources = _as_sources([document for _, document in found], own.documents)
    entries = {s.name: entry for s, (entry, _) in zip(sources, found, strict=True) if entry}
    return Inputs(own.documents, sources, not_checked, entries)


def _batch(given: File | Batch, workers: Workers, progress: Progress) -> Batch:
    batch = given if isinstance(given, Batch) else read_batch(given, progress, workers)
    short = [d for d in batch.documents if len(d.words) < SHORTEST_PASSAGE]
    return Batch(
        tuple(d for d in batch.documents if len(d.words) >= SHORTEST_PASSAGE),
        (*batch.not_checked, *(NotChecked(d.name, TOO_SHORT) for d in short)),
    )


def _as_sources(found: list[Document], submissions: tuple[Document, ...]) -> tuple[Document, ...]:
    """Sources under names of their own, with a submission's author only if that is sure."""
    names, sources = {document.name for document in submissions}, []
    # A file that is merely named after an archived author may be anyone's.
    in_class = {
        stored_name(d.author): d.author if has_known_author(d) else None
        for d in submissions
        if d.author
    }
    for document in found:
        name, copy = document.name, 1
        while name in names:
            name, copy = f"{document.name} (source {copy})", copy + 1
        names.add(name)
        author = document.author and in_class.get(document.author, document.author)
        sources.append(replace(document, name=name, author=author))
    return tuple(sources)


def _origin(entry: Entry) -> Notice:
    label = f", under the label “{entry.label}”" if entry.label else ""
    return Notice("archived", f"It has been in the archive since {entry.added}{label}.")
