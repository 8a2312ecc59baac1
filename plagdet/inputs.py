"""What a scan was given, as the documents to check and the sources to check them against."""

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from plagdet.archive import Archive, Entry, is_archive, notices
from plagdet.archive.archive import File
from plagdet.archive.entries import is_one_persons, stored_name
from plagdet.archive.ownership import without_repeats
from plagdet.detection.texts import Texts
from plagdet.errors import MissingModelError, PlagdetError
from plagdet.progress import Progress, silent
from plagdet.reading import Batch, NotChecked, read, read_batch
from plagdet.results import SHORTEST_PASSAGE, TOO_SHORT, Report, Settings
from plagdet.review.amending import amended, with_documents
from plagdet.text.document import Document, Notice
from plagdet.text.languages import ENCODER_LANGUAGES, language_name
from plagdet.workers import Workers

__all__ = ["File", "Inputs", "Templates", "document_from", "gathered", "templates_from"]

Templates = File | Document | Iterable[File | Document] | None


@dataclass(frozen=True)
class Inputs:
    submissions: tuple[Document, ...]
    sources: tuple[Document, ...]
    not_checked: tuple[NotChecked, ...]
    entries: Mapping[str, Entry]
    """For the name of each source that came from an archive, its entry."""
    notices: tuple[tuple[Document, Notice], ...]
    """What the archives have to say about submissions."""
    unread_sources: tuple[str, ...] = ()

    def texts(self, templates: tuple[Document, ...]) -> Texts:
        earlier_work = tuple(source.name for source in self.sources if source.name in self.entries)
        return Texts(self.submissions, self.sources, templates, earlier_work)

    def without_other_languages(self, error: MissingModelError) -> Inputs:
        """The texts that need the multilingual model are not checked, and the rest go on."""
        unread = {
            d: NotChecked(d.name, f"It is in {language_name(d.language)}. {error}")
            for d in self.submissions + self.sources
            if d.language in ENCODER_LANGUAGES and not d.is_english
        }
        if not unread:
            raise error
        submissions = tuple(d for d in self.submissions if d not in unread)
        sources = tuple(d for d in self.sources if d not in unread)
        if not submissions or len({d.author or d for d in submissions}) + len(sources) < 2:
            first = next(iter(unread.values()))
            raise MissingModelError(f"{first.file}: {first.reason}") from error
        return replace(
            self,
            submissions=submissions,
            sources=sources,
            not_checked=(*self.not_checked, *unread.values()),
            unread_sources=(*self.unread_sources, *(s.name for s in self.sources if s in unread)),
            notices=tuple((d, notice) for d, notice in self.notices if d not in unread),
        )

    def completed(self, report: Report) -> Report:
        """With the files that were not checked, and the archives' notices."""
        matched: defaultdict[Document, list[Document]] = defaultdict(list)
        for pair in report.pairs:
            matched[pair.source].append(pair.suspect)
        added = defaultdict(list)
        for source in report.sources:
            if source in matched and source.name in self.entries:
                added[source].append(notices.on_source(self.entries[source.name], matched[source]))
        # The report may hold copies of the submissions, with the template marked.
        reported = dict(zip(self.submissions, report.documents, strict=True))
        for submission, notice in self.notices:
            added[reported[submission]].append(notice)
        noted = {d: amended(d, notices=(*d.notices, *new)) for d, new in added.items()}
        return replace(
            with_documents(report, noted),
            not_checked=self.not_checked,
            unread_sources=self.unread_sources,
            labels={name: entry.label for name, entry in self.entries.items() if entry.label},
        )


def gathered(
    submissions: File | Batch,
    against: Iterable[File | Batch] | File,
    workers: Workers,
    progress: Progress,
    settings: Settings,
    ocr: bool = True,
) -> Inputs:
    own = _batch(submissions, workers, progress, ocr)
    not_checked = own.not_checked
    found: list[tuple[Entry | None, Document]] = []
    archived: list[tuple[Entry, Document]] = []
    said: list[tuple[Document, Notice]] = []
    for given in [against] if isinstance(against, str | os.PathLike) else against:
        if isinstance(given, Batch) or not (isinstance(given, Archive) or is_archive(given)):
            batch = _batch(given, workers, progress, ocr)
            if not batch.documents and not isinstance(given, Batch):  # as a damaged archive is
                raise PlagdetError(
                    f"{os.fspath(given)} is not a plagdet archive, and holds no text to check"
                    f" against{_first_reason(batch.not_checked)}. Name another, or leave it out."
                )
            not_checked += batch.not_checked
            # Last year's essay1.txt is not this year's author's.
            found += [(None, replace(document, author=None)) for document in batch.documents]
        elif own.documents:
            result = Archive(given).look_up(own.documents, settings, workers, progress)
            archived += result.candidates
            said += notices.on_submissions(result, own.documents)
    found += without_repeats(archived, own.documents) if archived else []
    if not own.documents or len({d.author or d for d in own.documents}) + len(found) < 2:
        raise PlagdetError(
            f"There is nothing to compare: {len(own.documents)} of the files could be read"
            f"{_first_reason(not_checked)}. Give the work of at least two authors, or sources to"
            " check it against."
        )
    sources = _as_sources([document for _, document in found], own.documents)
    entries = {s.name: entry for s, (entry, _) in zip(sources, found, strict=True) if entry}
    unread = tuple(file.file for file in not_checked[len(own.not_checked) :])
    return Inputs(own.documents, sources, not_checked, entries, tuple(dict.fromkeys(said)), unread)


def document_from(text: File | Document, ocr: bool = True, progress: Progress = silent) -> Document:
    return text if isinstance(text, Document) else read(text, ocr=ocr, progress=progress)


def templates_from(given: Templates, ocr: bool = True) -> tuple[Document, ...]:
    """A template that cannot be read stops the job: its wording would be taken for copying."""
    if not given:
        return ()
    if isinstance(given, Document):
        return (given,)
    if not isinstance(given, str | os.PathLike):
        return tuple(template for one in given for template in templates_from(one, ocr))
    if not Path(given).is_dir():
        return (read(given, ocr=ocr),)
    folder = read_batch(given, ocr=ocr)
    if folder.not_checked or not folder.documents:
        raise PlagdetError(
            f"The assignment's wording in {os.fspath(given)} could not be read"
            f"{_first_reason(folder.not_checked)}. Keep only readable texts in that folder."
        )
    return folder.documents


def _first_reason(not_checked: tuple[NotChecked, ...]) -> str:
    return "".join(f" ({file.file}: {file.reason})" for file in not_checked[:1])


def _batch(given: File | Batch, workers: Workers, progress: Progress, ocr: bool) -> Batch:
    batch = given if isinstance(given, Batch) else read_batch(given, progress, workers, ocr)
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
        stored_name(d.author): d.author if is_one_persons(d) else None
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
