"""A table's cells as text, from a file or from a DataFrame."""

import csv
import io
import json
import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from plagdet.reading import limits
from plagdet.reading.formats.plain import decode
from plagdet.reading.isolation import parse_isolated

if TYPE_CHECKING:
    import pandas as pd

type Sheet = list[list[str]]

DELIMITERS = ",;\t|"

_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
_SPREADSHEET = (b"PK", b"\xd0\xcf\x11\xe0")
_ESCAPE = re.compile(r"_x000[9AD]_")  # Excel's way to store a line break
_QUOTES = "A cell's opening quotation mark is not closed. Export the table again, or as XLSX."


def is_table(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in _SUFFIXES


def sheets_of(raw: bytes) -> dict[str, Sheet]:
    """By their names. The one sheet of a CSV has none."""
    if len(raw) > limits.FILE_BYTES:
        raise limits.Refusal(limits.too_large())
    if raw.startswith(_SPREADSHEET):
        return json.loads(_ESCAPE.sub(" ", parse_isolated("spreadsheet", raw).text))
    if not raw.strip():
        raise limits.Refusal(limits.EMPTY)
    return {"": _delimited(decode(raw))}


def sheet_of(frame: pd.DataFrame) -> Sheet:
    """With the headings as its first row. An index of names becomes a column."""
    if frame.index.names != [None] or frame.index.dtype.kind not in "iu":
        frame = frame.reset_index(
            names=[n or "name" for n in frame.index.names], allow_duplicates=True
        )
    cells = frame.convert_dtypes().astype("string").fillna("")  # an id of 7.0 is 7
    return [list(map(str, frame.columns)), *cells.to_numpy().tolist()]


def records(text: str, delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))  # a cell may hold an essay
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _delimited(text: str) -> Sheet:
    """Prose is full of commas, so the delimiter is the one that gives rows of one length."""
    delimiter = max(DELIMITERS, key=lambda delimiter: _evenness(list(records(text, delimiter))))
    try:
        return list(records(text, delimiter, strict=True))
    except csv.Error as error:  # read leniently, a stray mark would swallow other students' rows
        if delimiter != "\t":
            raise limits.Refusal(_QUOTES) from error
    return [line.split("\t") for line in re.split(r"\r\n?|\n", text)]  # TSV need not quote


def _evenness(rows: Sheet) -> tuple[float, int]:
    widths = [len(row) for row in rows if any(row)]
    # The headings are near the top, perhaps under a title.
    return max(((widths.count(w) / len(widths), w) for w in widths[:10] if w > 1), default=(0, 1))
