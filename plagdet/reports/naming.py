"""What the views call a file. A course system's paths are too long to read, so they show people."""

from collections import Counter
from typing import NamedTuple

from plagdet.reading.submissions.authors import has_known_author, owners
from plagdet.reading.submissions.exports import as_handed_in
from plagdet.reports.wording import OWN_WORK, isolated, one_line, percent, who
from plagdet.results import Comparison, Report, Side, Submission
from plagdet.text.document import Document

ROLES = {"suspect": "the text to check", "source": "the possible source"}


class Name(NamedTuple):
    main: str
    detail: str | None = None

    def __str__(self) -> str:
        return f"{isolated(self.main)} ({isolated(self.detail)})" if self.detail else self.main


def name_of(document: Document, is_source: bool = False) -> Name:
    """A source goes by its whole name, so that an archived author is not taken for a classmate."""
    if is_source and who(document) != document.name:
        return Name(who(document), document.name)
    return Name(who(document), as_handed_in(document.name) if has_known_author(document) else None)


def name_of_side(pair: Comparison, side: Side, is_source: bool = False) -> Name:
    document: Document = getattr(pair, side)
    if pair.suspect.name == pair.source.name:  # two students' essay.docx
        return Name(document.name, ROLES[side])
    return name_of(document, is_source or (side == "source" and pair.same_author))


def role_label(report: Report, document: Document) -> str | None:
    """What a text is, unless it is a submission."""
    role, label = report.role(document), report.labels.get(document.name)
    if role == "submission":
        return None
    return f"{role}: {isolated(one_line(label))}" if label else role


def sources_of(report: Report, submission: Submission, most: int = 3) -> str:
    """The largest sources and their shares, on one line."""
    shown = []
    for source in submission.sources[:most]:
        document = source.documents[0]
        name = OWN_WORK.capitalize() if document.author == submission.author else who(document)
        named = Name(isolated(one_line(name)), role_label(report, document))
        shown.append(f"{named} {percent(source.share)}")
    more = len(submission.sources) - most
    return ", ".join(shown) + f" and {more} more" * (more > 0) or "–"


def unread(report: Report) -> list[tuple[Name, str]]:
    """Each file that was not checked, and why."""
    owner = owners([file.file for file in report.not_checked], report.documents)
    names = {path: Name(author, as_handed_in(path)) for path, author in owner.items()}
    return [(names.get(file.file) or Name(file.file), file.reason) for file in report.not_checked]


def unread_counts(report: Report) -> Counter[str]:
    """For each author, the files that were not checked. What was read says nothing of those."""
    return Counter(name.main for name, _ in unread(report) if name.detail)


def short_names(report: Report) -> dict[str, str]:
    """For each file's path, the least that tells it from the others: at best its author alone."""
    files = Counter(map(who, report.documents))
    short = {document.name: document.name for document in report.documents + report.sources}
    for document in filter(has_known_author, report.documents):
        name = name_of(document)
        if files[name.main] == 1:
            short[document.name] = name.main
        elif name.detail != document.name:  # a hidden name, "Student 01 (2)", says it all
            short[document.name] = str(name)
    uses = Counter(short.values())
    return {path: name if uses[name] == 1 else path for path, name in short.items()}
