"""A scan as a spreadsheet."""

import csv
import io
import re

from plagdet.results import Report, Row

# Where lists are parted by semicolons, a spreadsheet starts a new cell after each one too.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")
BYTE_ORDER_MARK = "\ufeff"  # without it, Excel garbles every name with an accent


def to_csv(report: Report) -> str:
    """A row for each pair, strongest first."""
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(Row._fields)
    writer.writerows(map(safe_cell, row) for row in report.rows())
    return BYTE_ORDER_MARK + table.getvalue()


def safe_cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return _FORMULA.sub(r"\1'", value) if isinstance(value, str) else value
