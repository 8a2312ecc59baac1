"""Whose each file is.

An author's own files do not count against each other, so a wrong author would hide copying. Where
the author is a guess, each file therefore gets its `work` too, and different works are compared.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from plagdet.reading.submissions import exports, folders, moodle
from plagdet.reading.submissions.layout import Authors
from plagdet.reading.submissions.names import Student
from plagdet.reading.submissions.versions import without_stages, works
from plagdet.text.document import Document


def has_known_author(document: Document) -> bool:
    """Whether a course system, a folder or a table said who wrote it."""
    path = PurePosixPath(document.name)
    namesakes = (f"{path.stem} ({place})" for place in (path, without_stages(document.name)))
    from_the_name = None, document.name, document.work, path.stem, *namesakes
    folder = re.compile(rf"{re.escape(document.author or '/')}(?:_\d+_assignsubmission_.*)?")
    return document.author not in from_the_name or any(map(folder.fullmatch, path.parent.parts))


def students(
    hashes: Mapping[str, str | None], receipts: Mapping[str, Student], stated: Authors | None
) -> dict[str, Student]:
    """Who wrote each file. Team-mates' copies, and a download's own index, are left out.

    `hashes` has every path, with None for a file that was not read.
    """
    indexes = exports.indexes(list(hashes))
    paths = [path for path in hashes if path not in indexes]
    found: dict[str, Student | None] = {path: folders.of_file(path) for path in paths}
    if stated != "files":
        named = exports.students(paths, receipts)
        if stated:
            named = {path: student for path, student in named.items() if not student.guessed}
        rest = [path for path in paths if path not in named and hashes[path]]
        found |= named | dict(folders.students(rest, bool(stated))) | dict(moodle.teams(hashes))
    return {path: student for path, student in found.items() if student}


def with_authors(
    documents: Sequence[Document], found: Mapping[str, Student]
) -> tuple[Document, ...]:
    """Different people never get the same name."""
    own = defaultdict(list)
    first: dict[object, Student] = {}  # one account's name may be typed in two ways
    for document in documents:
        student = found[document.name]
        own[first.setdefault(student.identity if document.answers else student, student)].append(
            document
        )
    namesakes = Counter(student.name for student in own)
    named: dict[Document, Document] = {}
    for (identity, name, guessed), files in own.items():
        author = name if namesakes[name] == 1 or not identity else f"{name} ({identity})"
        work = works(files, name) if guessed else {}
        named |= {d: replace(d, author=author, work=work.get(d.name)) for d in files}
    return tuple(named[document] for document in documents)


def owners(unread: Sequence[str], documents: Sequence[Document]) -> dict[str, str]:
    """Whose the unread files are, where a course system or a student's folder says so."""
    if not unread:
        return {}
    author = {document.name: document.author for document in documents if document.author}
    found = exports.students([*unread, *author], {})
    called = {found[path]: name for path, name in author.items() if path in found}
    names = set(author.values())
    in_folders = {
        path: name
        for path in unread
        for folder in PurePosixPath(path).parent.parts
        if (name := folders.folder_name(folder)) in names
    }
    return in_folders | {p: called.get(found[p], found[p].name) for p in unread if p in found}
