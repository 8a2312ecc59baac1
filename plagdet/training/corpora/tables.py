"""Tables of labels, as spreadsheets save them."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from plagdet.errors import PlagdetError, UnreadableError
from plagdet.reading.files import load, read_plain
from plagdet.reading.limits import refusals_of
from plagdet.reading.submissions.tables.sheets import DELIMITERS, Sheet, records, sheets_of


@dataclass(frozen=True)
class Row:
    place: str
    """The file, and the row's number as a spreadsheet shows it."""
    cells: dict[str, str]

    def __getitem__(self, column: str) -> str:
        if not (cell := self.get(column)):
            raise self.problem(f"The {column} is empty. Fill it in, or remove the row.")
        return cell

    def get(self, column: str) -> str:
        return self.cells.get(column, "")

    def problem(self, message: str) -> PlagdetError:
        return PlagdetError(f"{self.place}: {message}")


def read_table(
    file: Path | bytes | Sheet, name: str, columns: Collection[str], aliases: Mapping[str, str]
) -> list[Row]:
    """The rows under the first header that has these columns, by their names or their aliases."""
    for lines in _readings(file, name):
        numbered = enumerate(([cell.strip() for cell in cells] for cells in lines), 1)
        for _, titles in numbered:
            keys = [re.sub(r"[\W_]+", "_", title.casefold()).strip("_") for title in titles]
            # Beside a column `group`, one headed `topic` is only a note.
            header = [key if aliases.get(key) in keys else aliases.get(key, key) for key in keys]
            if set(columns) <= set(header):
                if twice := [c for c in (*columns, *aliases.values()) if header.count(c) > 1]:
                    raise UnreadableError(name, f"Two columns give the {twice[0]}. Remove one.")
                return [
                    _row(f"{name}, row {number}", header, cells)
                    for number, cells in numbered
                    if any(cells) and cells != titles
                ]
    raise UnreadableError(name, f"It needs a header with the columns {', '.join(columns)}.")


def _readings(file: Path | bytes | Sheet, name: str) -> list[Iterable[list[str]]]:
    if isinstance(file, list):
        return [file]
    if name.casefold().endswith((".xlsx", ".xlsm", ".xls", ".ods")):
        with refusals_of(name):
            return [*sheets_of(file if isinstance(file, bytes) else load(file)).values()]
    text = read_plain(file, name)
    return [records(text, delimiter) for delimiter in DELIMITERS]


def _row(place: str, header: list[str], cells: list[str]) -> Row:
    row = Row(place, dict(zip(header, cells, strict=False)))
    if any(cells[len(header) :]):
        raise row.problem("It has more cells than the header. Put each text in double quotes.")
    return row
