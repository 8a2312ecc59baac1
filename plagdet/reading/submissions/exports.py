"""What the downloads of Moodle, Canvas and Blackboard say about their files."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from plagdet.reading import limits
from plagdet.reading.formats.plain import decode

MOST_FILES = 6
"""More than a student usually hands in."""

_MOODLE = re.compile(r"(?:^|/)(?P<name>[^/]+?)_(?P<id>\d+)_assignsubmission_")
_CANVAS = re.compile(
    r"(?:^|/)(?P<name>[^/_\s]+)(?:_(?i:late))?_(?P<id>\d+)_(?:\d+_|(?:text|link)\.html$)"
)
_BLACKBOARD = re.compile(
    r"(?:^|/)(?P<id>[^/]+)_attempt_\d{4}(?:-\d\d){5}(?:(?P<receipt>\.txt$)|_)",
)
_CANVAS_LINK = re.compile(r"_\d+_link\.html$")
_ADDED_TO_NAME = re.compile(
    r".+?_\d+_assignsubmission_[a-z]+_|[^_\s]+(?:_(?i:late))?_\d+_(?:\d+_|(?=(?:text|link)\.html$))"
    r"|.+_attempt_\d{4}(?:-\d\d){5}_"
)
_RECEIPT_NAME = re.compile(r"Name: *(?P<name>.+?) *\((?P<user>[^()\n]+)\)\s*$", re.MULTILINE)
_FIELD, _COMMENTS = "\nSubmission Field:\n", "\nComments:\n"
_NO_ANSWER = "There is no student submission text data"


class Student(NamedTuple):
    identity: str
    """Tells two students with one name apart."""
    name: str


class Receipt(NamedTuple):
    student: Student
    answer: str
    """What the student typed into Blackboard; often nothing."""


def as_handed_in(path: str) -> str:
    """The file's name, without the folders and numbers that a course system added."""
    if is_receipt(path):
        return "typed answer"
    name = path.rpartition("/")[2]
    added = _ADDED_TO_NAME.match(name)
    return (name[added.end() :] if added else name) or name


def is_link(path: str) -> bool:
    return bool(_CANVAS_LINK.search(path) and _CANVAS.search(path))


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


def students(paths: Sequence[str], receipts: dict[str, Student]) -> dict[str, Student]:
    """Who handed in each of the files that a course system named."""
    named = {m["id"]: who for path, who in receipts.items() if (m := _BLACKBOARD.search(path))}
    found = _canvas_students(p for p in paths if not (_MOODLE.search(p) or _BLACKBOARD.search(p)))
    for path in paths:
        if moodle := _MOODLE.search(path):
            name = moodle["name"]
            anonymous = name == "Participant"
            found[path] = Student(moodle["id"], f"{name} {moodle['id']}" if anonymous else name)
        elif attempt := _BLACKBOARD.search(path):
            # Titles and user names both hold underscores, so only the whole is sure to be unique.
            unnamed = Student(attempt["id"], attempt["id"].rpartition("_")[2])
            found[path] = named.get(attempt["id"], unnamed)
    return found


def _canvas_students(paths: Iterable[str]) -> dict[str, Student]:
    found = {path: Student(m["id"], m["name"]) for path in paths if (m := _CANVAS.search(path))}
    distinct = set(found.values())
    # "essay_2026_10_ada.txt" has the same shape, but there one number serves the whole class.
    names, numbers = {s.name for s in distinct}, {s.identity for s in distinct}
    plausible = len(names) > 1 and len(numbers) == len(distinct) >= len(found) / MOST_FILES
    return found if plausible else {}
