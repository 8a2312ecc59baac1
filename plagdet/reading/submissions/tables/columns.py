"""Which columns say who a student is, and which hold written answers."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from plagdet.reading.limits import Refusal
from plagdet.text.places import shortened
from plagdet.text.words import written_words

_ADDRESS = re.compile(r"[^@\s]+@[^@\s]+\.\w+")
_OWN = r"(?:(?:what is |what s |enter |please enter )?your |student s? ?|pupil |candidate |user )?"
_FIRST = re.compile(_OWN + "(?:first ?name|given name|forename|vorname|prénom|nombre|nome|имя|名)")
_LAST = re.compile(
    _OWN + "(?:last ?name|surname|family name|nachname|nom(?: de famille)?|apellidos?(?: s)?"
    "|sobrenome|cognome|фамилия|姓)"
)
_NAME = re.compile(
    _OWN + r"(?:(?:full |first and last |display )?name ?\d?(?: first (?:and )?last| last first)?"
    "|student|author|pupil|learner|respondent|participant|candidate|naam|nombre completo|фио"
    "|姓名|氏名|名前)"
)
_ACCOUNT = re.compile(
    _OWN + r"(?:user ?name|login|sis (?:user )?id|id number|matri\w+(?: number)?)"
    r"|(?:your )?(?:student|candidate|user|roll|registration) ?(?:id|number|no)|学号"
)
_SURELY_A_HEADING = re.compile(r"(?:first |last |full |student |sur)?name|e ?mail(?: address)?")
_NOT_WRITTEN = re.compile(
    r"(?:right answer|question) \d+|(?:points|feedback) - .*|.*\[(?:score|feedback)\]"
    r"|(?:(?:teacher|marker|grader|tutor|overall)(?:'s)? )?(?:feedback|comments?)"
    r"|section(?:_\w+)?|institution|department|started(?: on)?|completed|submitted|time taken"
)
_ANY_NAME = re.compile(r"[^\W\d_][^:/?!\n]{,60}")
_NOBODY = {"", "-", "anonymous", "anonym", "anonyme", "anónimo", "n/a"}
_RESPONSE = re.compile(r"response (\d+)")
_SHORTEST_ANSWER, _LONGEST_OPTION = 6, 25  # words
_LONGEST_NAME = 120  # characters
_LEADING = 3  # columns, among which a form asks for the name
_LISTED = 30


class Column(NamedTuple):
    heading: str
    cells: list[str]


class Identities(NamedTuple):
    names: list[Column]
    """Together they give the name to show."""
    key: Column | None
    """Rows that have one value here are surely one student's."""

    @property
    def columns(self) -> list[Column]:
        return [*self.names, *([self.key] if self.key and self.key not in self.names else [])]


def is_address(cell: str) -> bool:
    return len(cell) < 255 and bool(_ADDRESS.fullmatch(cell))


def has_heading_for_authors(cells: Sequence[str]) -> bool:
    return any(_SURELY_A_HEADING.fullmatch(_plain(cell)) for cell in cells)


def is_nobody(cell: str) -> bool:
    return cell.casefold() in _NOBODY


def named(columns: Sequence[Column], wanted: str) -> Column:
    """By its heading, its number from 1, or a start of its heading that no other has."""
    key = " ".join(wanted.casefold().removesuffix("…").split())
    found = (
        [column for column in columns if column.heading.casefold() == key]
        or [column for number, column in enumerate(columns, 1) if str(number) == key]
        or [column for column in columns if key and column.heading.casefold().startswith(key)]
    )
    if len(found) != 1:
        raise Refusal(f"No one column is called “{wanted}”. Choose from {numbered(columns)}.")
    return found[0]


def numbered(columns: Sequence[Column]) -> str:
    shown = [f"{n} {quoted([column])}" for n, column in enumerate(columns[:_LISTED], 1)]
    return ", ".join(shown) + (f" and {len(columns) - _LISTED} more" * (len(columns) > _LISTED))


def quoted(columns: Sequence[Column]) -> str:
    return ", ".join(f"“{shortened(column.heading)}”" for column in columns)


def identities(columns: Sequence[Column]) -> Identities:
    filled = [column for column in columns if not all(map(is_nobody, column.cells))]

    def headed(pattern: re.Pattern[str]) -> list[Column]:
        found = (c for c in filled if pattern.fullmatch(_plain(c.heading)))
        return [column for column in found if max(map(len, column.cells)) <= _LONGEST_NAME]

    first, last = headed(_FIRST)[:1], headed(_LAST)[:1]
    names = first + last if first and last else headed(_NAME)[:1] or first + last
    addresses = [c for c in filled if 2 * sum(map(is_address, c.cells)) > len(c.cells)]
    keys = [*addresses, *headed(_ACCOUNT), *headed(re.compile("id"))]
    # A tutor's address is shared by students of different names.
    key = next((c for c in keys if _tells_apart(c, names)), None)
    unheaded = [column for column in filled[:_LEADING] if _looks_like_names(column)][:1]
    return Identities(names or ([key] if key else unheaded), key)


def _looks_like_names(column: Column) -> bool:
    are_distinct = len(set(column.cells)) >= 0.8 * len(column.cells)
    return are_distinct and all(map(_ANY_NAME.fullmatch, column.cells)) and not _is_prose(column)


def _tells_apart(key: Column, names: list[Column]) -> bool:
    rows = [row for row in zip(key.cells, *(c.cells for c in names), strict=True) if row[0]]
    people = len(set(rows)) if names else len(rows) / 2
    return len({row[0] for row in rows}) >= 0.9 * people


def answers(columns: Sequence[Column]) -> list[Column]:
    own = (column for column in columns if not _NOT_WRITTEN.fullmatch(column.heading.casefold()))
    return [column for column in own if _is_prose(column) and not _is_choice(column)]


def questions(column: Column, columns: Sequence[Column]) -> list[str]:
    """What each row was asked. Moodle can give that beside `Response 1`, and draw it at random."""
    asked = [""] * len(column.cells)
    if number := _RESPONSE.fullmatch(column.heading.casefold()):
        wanted = f"question {number[1]}"
        asked = next((c.cells for c in columns if c.heading.casefold() == wanted), asked)
    return [" ".join(question.split()) or column.heading for question in asked]


def _plain(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", heading.casefold()))


def _is_prose(column: Column) -> bool:
    texts = (re.sub(r"\S*[/@\d]\S*", "", cell[:500]) for cell in column.cells)  # no links or dates
    return any(len(written_words(text)) >= _SHORTEST_ANSWER for text in texts)


def _is_choice(column: Column) -> bool:
    """Nearly everyone picked from the same few short options, or the cell never changes."""
    cells = [cell for cell in column.cells if not is_nobody(cell)]
    picks = [set(map(str.strip, re.split(r"[;,]", cell))) for cell in cells]
    uses = Counter(option for picked in picks for option in picked)
    alone = sum(any(uses[option] == 1 for option in picked) for picked in picks)
    is_short = 2 * sum(len(cell.split()) <= _LONGEST_OPTION for cell in cells) > len(cells)
    few = len(set(cells)) <= max(6, len(cells) // 2)
    return len(cells) > 4 and is_short and few and alone <= min(3, len(cells) // 4)
