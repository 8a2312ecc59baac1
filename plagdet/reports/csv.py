"""A scan as a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

from plagdet.reports.wording import without_controls
from plagdet.results import Report, Row
from plagdet.review.roster import roster

# Where lists are parted by semicolons, a spreadsheet starts a new cell after each one too.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")
BYTE_ORDER_MARK = "\ufeff"  # without it, Excel garbles every name with an accent


def to_csv(report: Report) -> str:
    """A row for each pair, strongest first."""
    return _table(Row._fields, report.rows())


def students_csv(report: Report) -> str:
    """A row for everyone who handed in. One of whom nothing was read has no share."""
    rows = (
        (
            name,
            submission.coverage if submission else "",
            "\n".join(source.name for source in submission.sources) if submission else "",
            "\n".join(file.file for file in unread),
            report.notes.get(name, ""),
            "\n".join(report.marked_wording),
        )
        for name, submission, unread in roster(report)
    )
    return _table(("author", "coverage", "sources", "not_checked", "note", "marked_wording"), rows)


def _table(header: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    table = io.StringIO()
    csv.writer(table).writerows(map(safe_cell, row) for row in (header, *rows))
    return BYTE_ORDER_MARK + table.getvalue()


def safe_cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        return value
    return _FORMULA.sub(r"\1'", "\n".join(map(without_controls, value.splitlines())))
