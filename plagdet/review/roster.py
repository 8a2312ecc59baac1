"""Everyone who handed in, even those of whom nothing could be read."""

import re
from collections import defaultdict
from pathlib import PurePosixPath
from typing import NamedTuple

from plagdet.reading import NotChecked
from plagdet.reading.submissions.authors import owners
from plagdet.reading.submissions.exports import students
from plagdet.results import Report, Submission
from plagdet.text.document import Document

_NAMED_WORK = re.compile(r"\w[ _]\w.* - .*\b(?i:essay|assignment|homework|coursework|submission)")


class Student(NamedTuple):
    name: str
    submission: Submission | None
    """None if none of their files could be read."""
    not_checked: tuple[NotChecked, ...]


def roster(report: Report) -> list[Student]:
    """The largest share first, and then those with a file that was not checked."""
    unread: dict[str, list[NotChecked]] = defaultdict(list)
    owner = unread_owners(report)
    for file in report.not_checked:
        if file.file in owner:
            unread[owner[file.file]].append(file)
    read = {submission.author: submission for submission in report.submissions}
    found = (Student(name, read.get(name), tuple(unread[name])) for name in [*read | unread])
    return sorted(
        found, key=lambda s: (-s.submission.coverage if s.submission else 0, not s[2], s.name)
    )


def unread_owners(report: Report) -> dict[str, str]:
    """Who handed in each file that was not checked. A loose file stands for its author."""
    paths = [file.file for file in report.not_checked if file.file not in report.unread_sources]
    if report.hidden is not None:
        return {path: path.partition("/")[0] for path in paths}
    # Beside other students' folders, a folder with nothing readable is a student's too.
    places = {
        path.parts[: path.parts.index(d.author)]
        for d in report.documents
        if d.author and d.author in (path := PurePosixPath(d.name).parent).parts
    }

    def guessed(path: str) -> str:
        folders = PurePosixPath(path).parent.parts
        depths = (depth for depth in reversed(range(len(folders))) if folders[:depth] in places)
        return next((folders[depth].removesuffix(".zip") for depth in depths), path)

    known = owners(paths, report.documents)
    return {path: known.get(path) or guessed(path) for path in paths}


def is_lone_submission(report: Report) -> bool:
    """Whether one author's work was checked against sources, with no class."""
    authors = {document.author or document.name for document in report.documents}
    return len(authors | set(unread_owners(report).values())) == 1 and bool(report.sources)


def students_work(report: Report) -> list[Document]:
    """The submissions, and those sources that are known to be by students."""
    exported = students([source.name for source in report.sources], {})
    earlier = (
        source
        for source in report.sources
        if report.role(source) == "archive"
        or source.name in exported
        or _NAMED_WORK.search(source.name)  # "Ada Núñez - Essay.docx"
    )
    return [*report.documents, *earlier]
