"""A table's rows as documents: each question's heading, then the student's answer."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from plagdet.reading import limits
from plagdet.reading.submissions.authors import with_authors
from plagdet.reading.submissions.contents import Batch, NotChecked
from plagdet.reading.submissions.layout import Layout
from plagdet.reading.submissions.names import Student
from plagdet.reading.submissions.tables import columns as choosing
from plagdet.reading.submissions.tables.columns import Column, Identities, is_nobody, quoted
from plagdet.reading.submissions.tables.sheets import Sheet
from plagdet.text.disguises import disguise_notices
from plagdet.text.document import Answer, Document, Notice
from plagdet.text.spacing import closed_up
from plagdet.text.span import Span

_TITLE_ROWS = 5
_NO_ANSWERS = "The row has no written answer."
_TOO_WIDE = "The row has more cells than there are headings. Export the table again, or as XLSX."
_NO_HEADINGS = "The table has no headings. Add a first row with each column's question or name."


class Table(NamedTuple):
    columns: list[Column]
    numbers: list[int]
    """Of each row, as a spreadsheet shows it."""
    too_wide: list[int]


def read_table(name: str, sheets: Mapping[str, Sheet], layout: Layout) -> Batch:
    """The first sheet that has answers. Raises `Refusal`, with the columns, if none has."""
    refusals = []
    filled = {title: sheet for title, sheet in sheets.items() if any(map(any, sheet))}
    for title, sheet in filled.items():
        try:
            return _batch(name, _table(sheet), layout, title if len(filled) > 1 else "")
        except limits.Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0] if refusals else limits.Refusal(limits.EMPTY)


def _table(sheet: Sheet) -> Table:
    stripped = ([cell.strip() for cell in cells] for cells in sheet)
    rows = {number: cells for number, cells in enumerate(stripped, 1) if any(cells)}
    if len(rows) > limits.BATCH_FILES + 1:
        raise limits.Refusal(
            f"It has more than the limit of {limits.BATCH_FILES:,} rows. Split it."
        )
    # A title above the headings reaches over few of the columns.
    reach = {n: max(i for i, cell in enumerate(row, 1) if cell) for n, row in rows.items()}
    usual = sorted(reach.values())[len(reach) * 3 // 4] if rows else 0
    wide = [number for number in rows if 2 * reach[number] > usual][:_TITLE_ROWS]
    top = *wide, *(number for number in list(rows)[:_TITLE_ROWS] if reach[number] > 1)
    first = next(chain((n for n in top if choosing.has_heading_for_authors(rows[n])), wide), 0)
    headings = rows.get(first, [])
    if not headings or any(map(choosing.is_address, headings)):
        raise limits.Refusal(_NO_HEADINGS)
    below = [number for number in rows if number > first and rows[number] != headings]
    numbers = [number for number in below if reach[number] <= len(headings)]
    padded = [rows[number] + [""] * len(headings) for number in numbers]
    columns = [Column(h, [row[i] for row in padded]) for i, h in enumerate(_distinct(headings))]
    return Table(columns, numbers, [number for number in below if reach[number] > len(headings)])


def _distinct(headings: list[str]) -> Iterator[str]:
    uses: Counter[str] = Counter()
    for number, cell in enumerate(headings, 1):
        heading = " ".join(cell.split()) or f"Column {number}"
        uses[heading] += 1
        yield heading if uses[heading] == 1 else f"{heading} ({uses[heading]})"


def _batch(name: str, table: Table, layout: Layout, sheet: str) -> Batch:
    who, answers = _chosen(table.columns, layout)
    questions = [choosing.questions(column, table.columns) for column in answers]
    documents, students = [], {}
    unread = [NotChecked(f"{name}, row {number}", _TOO_WIDE) for number in table.too_wide]
    for row, number in enumerate(table.numbers):
        place = f"{name}, row {number}"
        cells = [(q[row], c.cells[row]) for q, c in zip(questions, answers, strict=True)]
        written = [(question, answer) for question, answer in cells if not is_nobody(answer)]
        if sum(len(answer) for _, answer in written) > limits.CHARACTERS:
            unread.append(NotChecked(place, limits.TOO_MANY_CHARACTERS))
        elif written:
            documents.append(_document(place, written))
            students[place] = _student(who, row, place)
        else:
            unread.append(NotChecked(place, _NO_ANSWERS))
    notice = _taken(table.columns, who, answers, sheet)
    return Batch(with_authors(documents, students), tuple(unread), (notice,))


def _chosen(columns: list[Column], layout: Layout) -> tuple[Identities, list[Column]]:
    picked = [choosing.named(columns, wanted) for wanted in layout.columns]
    if layout.author_column:
        column = choosing.named(columns, layout.author_column)
        who = Identities([column], column)
    else:
        who = choosing.identities([column for column in columns if column not in picked])
    answers = [c for c in columns if c in picked] or choosing.answers(
        [column for column in columns if column not in who.columns]
    )
    if not answers:
        raise limits.Refusal(
            f"No column holds written answers. The columns are {choosing.numbered(columns)}."
            " Choose the columns of answers (--column)."
        )
    return who, answers


def _student(who: Identities, row: int, place: str) -> Student:
    """Two rows with one name and no address may be namesakes, so they are compared."""
    key = "" if who.key is None or is_nobody(who.key.cells[row]) else who.key.cells[row].casefold()
    cells = [column.cells[row] for column in who.names]
    name = " ".join(" ".join(cell for cell in cells if not is_nobody(cell)).split())
    if key:
        return Student(key, name or key)
    return Student(name or place, name or place, guessed=True)


def _document(name: str, written: list[tuple[str, str]]) -> Document:
    text, answers = "", []
    notices: dict[str, Notice] = {}
    for question, cell in written:
        answer, spacing = closed_up(cell)
        notices |= {notice.kind: notice for notice in spacing}
        text += f"{question}\n\n"
        answers.append(Answer(question, Span(len(text), len(text) + len(answer))))
        text += f"{answer}\n\n"
    sha256 = hashlib.sha256(text.encode(errors="replace")).hexdigest()
    found = *disguise_notices(text), *notices.values()
    return Document(name, text.removesuffix("\n\n"), sha256, notices=found, answers=tuple(answers))


def _taken(columns: list[Column], who: Identities, answers: list[Column], sheet: str) -> Notice:
    rest = [c for c in columns if c not in answers and c not in who.columns and any(c.cells)]
    parts = [
        f"Only the sheet “{sheet}” was read." if sheet else "",
        f"Authors are from {quoted(who.columns)}." if who.names else "No column names the authors.",
        f"Answers are from {quoted(answers)}.",
        f"Not checked: {quoted(rest)}." if rest else "",
    ]
    return Notice("table-columns", " ".join(filter(None, parts)))
