"""What a scan was given, as the documents to check and the sources to check them against."""

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from plagdet.archive import Archive, Entry, is_archive, notices, shortlist
from plagdet.archive.entries import is_one_persons, stored_name
from plagdet.archive.ownership import without_repeats
from plagdet.detection.texts import Texts
from plagdet.errors import MissingModelError, PlagdetError
from plagdet.excusing.guesses import DOUBT, doubted
from plagdet.excusing.questions import questions_as_template
from plagdet.progress import Progress
from plagdet.reading import Batch, NotChecked
from plagdet.reading.submissions.contents import first_reason
from plagdet.reading.submissions.given import Work, batch_from, is_list
from plagdet.reading.submissions.layout import GUESSED, Layout
from plagdet.results import SHORTEST_PASSAGE, TOO_SHORT, Report, Settings
from plagdet.review.amending import amended, with_documents
from plagdet.text.document import Document, Notice
from plagdet.text.languages import ENCODER_LANGUAGES, language_name
from plagdet.workers import Workers


@dataclass(frozen=True)
class Inputs:
    submissions: tuple[Document, ...]
    sources: tuple[Document, ...]
    not_checked: tuple[NotChecked, ...]
    entries: Mapping[str, Entry]
    """For the name of each source that came from an archive, its entry."""
    notices: tuple[tuple[Document, Notice], ...]
    """What the archives and the input itself have to say about submissions."""
    unread_sources: tuple[str, ...] = ()
    passed_over: frozenset[Document] = frozenset()
    """Among many sources, those that were searched and have nothing like a submission."""

    def texts(self, templates: tuple[Document, ...]) -> Texts:
        earlier_work = tuple(source.name for source in self.sources if source.name in self.entries)
        templates += questions_as_template(self.submissions + self.sources)
        likely = tuple(source for source in self.sources if source not in self.passed_over)
        return Texts(self.submissions, likely, templates, earlier_work)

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
        if not submissions or _works(submissions) + len(sources) < 2:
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
        """With the files that were not checked, the notices, and no author left in doubt."""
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
        for document, is_matched in doubted(report).items():
            said = noted.get(document, document).notices + (DOUBT,) * is_matched
            noted[document] = amended(document, author=_apart(document), notices=said)
        report = with_documents(report, noted)
        compared = {source.name: source for source in report.sources}
        return replace(
            report,
            sources=tuple(compared.get(source.name, source) for source in self.sources),
            not_checked=self.not_checked,
            unread_sources=self.unread_sources,
            labels={name: entry.label for name, entry in self.entries.items() if entry.label},
        )


def gathered(
    submissions: Work,
    against: Work | Iterable[Work],
    workers: Workers,
    progress: Progress,
    settings: Settings,
    ocr: bool = True,
    layout: Layout = GUESSED,
) -> Inputs:
    own = _long_enough(batch_from(submissions, progress, workers, ocr, layout))
    not_checked = own.not_checked
    found: list[tuple[Entry | None, Document]] = []
    archived: list[tuple[Entry, Document]] = []
    # On the first by hash, since the first by name would be known in a report without names.
    first = sorted(own.documents, key=lambda document: document.sha256)[:1]
    said = [(document, notice) for document in first for notice in own.notices]
    listed: Any = against if is_list(against) else [against]
    for given in listed:
        is_path = isinstance(given, str | os.PathLike)
        if not (isinstance(given, Archive) or (is_path and is_archive(given))):
            batch = _long_enough(batch_from(given, progress, workers, ocr))
            if not batch.documents and is_path:  # as a damaged archive is
                raise PlagdetError(
                    f"{os.fspath(given)} is not a plagdet archive, and holds no text to check"
                    f" against{first_reason(batch.not_checked)}. Name another, or leave it out."
                )
            not_checked += batch.not_checked
            # Last year's essay1.txt is not this year's author's.
            found += [(None, amended(d, author=None, work=None)) for d in batch.documents]
        elif own.documents:
            result = Archive(given).look_up(own.documents, settings, workers, progress)
            archived += result.candidates
            said += notices.on_submissions(result, own.documents)
    found += without_repeats(archived, own.documents) if archived else []
    if not own.documents or _works(own.documents) + len(found) < 2:
        raise PlagdetError(
            f"There is nothing to compare: {len(own.documents)} of the files could be read"
            f"{first_reason(not_checked)}. Give the work of at least two authors, or sources to"
            " check it against."
        )
    sources = _as_sources([document for _, document in found], own.documents) if found else ()
    entries = {s.name: entry for s, (entry, _) in zip(sources, found, strict=True) if entry}
    unread = tuple(file.file for file in not_checked[len(own.not_checked) :])
    loose = [source for source in sources if source.name not in entries]
    unlikely = shortlist.passed_over(own.documents, loose, settings, progress)
    said = list(dict.fromkeys(said))
    return Inputs(own.documents, sources, not_checked, entries, tuple(said), unread, unlikely)


def _works(documents: Iterable[Document]) -> int:
    """How many are left if those that are not compared with each other count as one."""
    return len({(document.author or document, document.work) for document in documents})


def _apart(document: Document) -> str | None:
    """A name for the author of this work alone. A row's number does not show the student's."""
    row = document.name.rpartition(", ")[2]
    return f"{document.author} ({row})" if document.answers else document.work


def _long_enough(batch: Batch) -> Batch:
    short = {d: NotChecked(d.name, TOO_SHORT) for d in batch.documents if _is_short(d)}
    documents = tuple(document for document in batch.documents if document not in short)
    return replace(batch, documents=documents, not_checked=(*batch.not_checked, *short.values()))


def _is_short(document: Document) -> bool:
    answers = [answer.span for answer in document.answers]
    words = int(document.words.mask(answers).sum()) if answers else len(document.words)
    return words < SHORTEST_PASSAGE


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
        sources.append(amended(document, name=name, author=author))
    return tuple(sources)
