"""What the words in the name of a file, a folder or an author suggest."""

import re
from typing import NamedTuple

_WORDS = re.compile(r"[^\W\d_]+")
_GROUP = r"group|gruppe|groupe|grupo|gruppo|groep|grupa|grupp|группа|team|[ée]quipe|equipo|команда"
_TEAM = re.compile(
    rf"(?:{_GROUP}|grp|pair|table|bench|lab|project|squad)s?|.*(?:组|組|班|グループ).*"
)
_SHARED_FOLDER = re.compile(
    rf"(?:{_GROUP}|section|class|klasse|period|block|cohort|course|module|set"
    r"|seminar|tutorial|tutor|lab|assignment|homework|hw|task|essay|paper|report|project|exam|quiz"
    r"|unit|topic|week|term|semester|year|grade|morning|afternoon|evening"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day|late|(?:re)?submission|draft|final|batch|part"
    r"|e?mail(?:ed)?|inbox|scan(?:ned)?|(?:un)?(?:marked|graded)|extension|extra|misc|resit"
    r"|upload|download|file|doc|docx|pdf|txt|old|new|other|mr|mrs|ms|dr|prof)s?"
)
_CLASS_CODE = re.compile(r"^\d{,2}\W?[A-Za-z]\d?$|(?<!\d)20\d\d(?!\d)")  # "7B", "Spring 2026"
_WORK = re.compile(
    r"(?:draft|final|essay|paper|report|version|v|rev|revised|revision|first|second|rough|copy|my"
    r"|outline|note|appendix|bibliography|reference|cover|main|submission|assignment|chapter)s?"
)


class Student(NamedTuple):
    identity: str
    """Tells two students with one name apart."""
    name: str
    guessed: bool = False
    """Whether only the look of a name suggests it."""


def words_of(name: str) -> list[str]:
    return _WORDS.findall(name.lower())


def is_about_work(word: str) -> bool:
    return bool(_WORK.fullmatch(word))


def is_class_or_task(name: str) -> bool:
    """Such as "Group A", "7B", "Essay 2" or "late"."""
    return bool(_CLASS_CODE.search(name)) or any(map(_SHARED_FOLDER.fullmatch, words_of(name)))


def is_team(name: str) -> bool:
    """Such a name is given to other people in the next course."""
    # Canvas runs the words together: "groupa", "team3".
    run_together = re.fullmatch(rf"(?:\w*(?:{_GROUP})(?:[a-z]|\d+)|(?:{_GROUP})\w+)", name)
    return bool(run_together) or any(map(_TEAM.fullmatch, words_of(name)))


def members(author: str) -> list[str]:
    """The people in a name such as "Team A (Ada Lee, Ben Rao)"."""
    listed = re.fullmatch(r".+ \(([^\d/@]+)\)", author)
    return listed[1].split(", ") if listed else []
