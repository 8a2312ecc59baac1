"""The columns of the spreadsheet of pairs."""

from typing import Literal, NamedTuple

Role = Literal["submission", "source", "archive"]


class Row(NamedTuple):
    """A pair, as a line of a table."""

    rank: int
    a: str
    b: str
    flagged: bool
    probability: float
    passages: int
    near_misses: int
    a_coverage: float
    b_coverage: float
    a_author: str | None
    b_author: str | None
    same_author: bool
    a_language: str
    b_language: str
    credit: str
    """The kinds of credit that the passages have, parted by spaces."""
    excluded: str
    """The reasons why other matches do not count, parted by spaces."""
    b_role: Role
    b_label: str
    dismissed: int
    notes: str
    a_note: str
    b_note: str
    marked_wording: str
    questions: str
