"""What the downloads of course systems say about their files."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from plagdet.reading import limits
from plagdet.reading.formats.plain import decode
from plagdet.reading.submissions import canvas, moodle
from plagdet.reading.submissions.names import Student, is_class_or_task, is_team

_BLACKBOARD = re.compile(
    r"(?:^|/)(?P<id>[^/]+)_attempt_\d{4}(?:-\d\d){5}(?:(?P<receipt>\.txt$)|_)",
)
_BRIGHTSPACE = re.compile(
    r"(?:^|/)(?P<id>\d+)-\d+ - (?P<name>[^/]+?) - "
    r"(?:(?! - )[^/])*20\d\d(?:(?! - )[^/])*(?:/| - )"  # the date, in the user's language
)
_TEAMS = re.compile(
    r"(?:^|/)(?P<library>[^/]*Student Work/)?(?:Submitted|Working) files/(?P<name>[^/]+)/[^/]+/"
    r"(?P<version>Version \d+/)?"
)
_CLASSROOM = re.compile(r"(?P<id>(?:.*/)?(?P<name>[^/\d]+? [^/\d]+?)) - (?P<title>[^/]+)")
_FEWEST_COPIES = 3
_NUMBERED = moodle.ADDED, _BLACKBOARD, _BRIGHTSPACE, canvas.ADDED
_RECEIPT_NAME = re.compile(r"Name: *(?P<name>.+?) *\((?P<user>[^()\n]+)\)\s*$", re.MULTILINE)
_FIELD, _COMMENTS = "\nSubmission Field:\n", "\nComments:\n"
_NO_ANSWER = "There is no student submission text data"


class Receipt(NamedTuple):
    student: Student
    answer: str
    """What the student typed into Blackboard; often nothing."""


def as_handed_in(path: str) -> str:
    """The file's name, without the folders and numbers that a course system added."""
    if is_receipt(path):
        return "typed answer"
    added = _added(path)
    return path[added.end() if added else 0 :].rpartition("/")[2] or path.rpartition("/")[2]


def hand_in(path: str) -> str | None:
    """What a course system added to the name. It differs when a file is handed in anew."""
    added = _added(path)
    return added[0].strip("/_") if added else None


def _added(path: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.search(path) for pattern in _NUMBERED)), None)


def indexes(paths: Sequence[str]) -> set[str]:
    """Where Brightspace puts its list of the submissions, which is nobody's work."""
    found = filter(None, map(_BRIGHTSPACE.search, paths))
    return {f"{match.string[: match.start()]}/index.html".lstrip("/") for match in found}


def is_receipt(path: str) -> bool:
    attempt = _BLACKBOARD.search(path)
    return bool(attempt and attempt["receipt"])


def read_receipt(raw: bytes) -> Receipt:
    text = decode(raw).replace("\r\n", "\n")
    header = _RECEIPT_NAME.match(text)
    if not header or _FIELD not in text:
        raise limits.Refusal(
            "This Blackboard receipt is not in the usual English form. "
            "If it holds a typed answer, save that as a file of its own."
        )
    answer = text.partition(_FIELD)[2].rsplit(_COMMENTS, 1)[0].strip()
    student = Student(header["user"], header["name"])
    return Receipt(student, "" if answer.startswith(_NO_ANSWER) else answer)


def students(paths: Sequence[str], receipts: Mapping[str, Student]) -> dict[str, Student]:
    """Who handed in each of the files that a course system named."""
    found = dict(_blackboard(paths, receipts))
    for system in (moodle.students, _brightspace, _teams, canvas.students, _classroom):
        found.update(system([path for path in paths if path not in found]))
    return found


def _blackboard(
    paths: Sequence[str], receipts: Mapping[str, Student]
) -> Iterator[tuple[str, Student]]:
    named = {m["id"]: who for path, who in receipts.items() if (m := _BLACKBOARD.search(path))}
    for attempt in filter(None, map(_BLACKBOARD.search, paths)):
        # Titles and user names both hold underscores, so only the whole is sure to be unique.
        unnamed = Student(attempt["id"], attempt["id"].rpartition("_")[2])
        yield attempt.string, named.get(attempt["id"], unnamed)


def _brightspace(paths: Sequence[str]) -> Iterator[tuple[str, Student]]:
    for match in filter(None, map(_BRIGHTSPACE.search, paths)):
        first = match["name"].partition(" - ")[0]  # a group, before the member who handed in
        yield match.string, Student(match["id"], first if is_team(first) else match["name"])


def _teams(paths: Sequence[str]) -> Iterator[tuple[str, Student]]:
    matches = list(filter(None, map(_TEAMS.search, paths)))
    # A teacher may call a folder "Submitted files" too.
    guessed = not any(match["library"] or match["version"] for match in matches)
    for m in matches:
        course = m.string[: m.start()] + (m["library"] or "")
        if not (guessed and is_class_or_task(m["name"])):
            yield m.string, Student(course + m["name"], m["name"], guessed)


def _classroom(paths: Sequence[str]) -> Iterator[tuple[str, Student]]:
    """Classroom calls each student's copy `Name - Title`. So may anyone: it stays a guess."""
    matches = filter(None, map(_CLASSROOM.fullmatch, paths))
    titles = {m: PurePosixPath(m["title"]).stem for m in matches if not is_class_or_task(m["name"])}
    copies = Counter(title for _, title in {(m["name"], title) for m, title in titles.items()})
    roster = {m["name"] for m, title in titles.items() if copies[title] >= _FEWEST_COPIES}
    for m in titles:
        if m["name"] in roster:
            yield m.string, Student(m["id"], m["name"], guessed=True)
