"""The pieces that every result at a terminal is made of."""

import re
from collections.abc import Iterator, Mapping, Sequence

from rich import box
from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from plagdet.reports import languages, wording
from plagdet.reports.scripts import Lines
from plagdet.reports.wording import one_line
from plagdet.results import Comparison, Exclusion, Passage, Report

MOST_ASIDES = 10
"""Near misses, exclusions and common texts: enough to see what they are like."""


def notices(result: Comparison | Report, short: Mapping[str, str]) -> Iterator[RenderableType]:
    if note := languages.language_note(result):
        yield plain(note)
        yield ""
    rows = [
        (short.get(document.name, document.name), wording.notice_title(notice.kind), notice.detail)
        for document in languages.texts(result)
        for notice in document.notices
    ]
    yield from section("Notices", ["File", "Notice", "Detail"], rows)


def headline(title: str, threshold: float) -> Text:
    return Text.assemble((title, "bold"), (f"  (threshold {threshold:g})", "dim"))


def section(
    title: str, headers: list[str], rows: Sequence[Sequence[str]], most: int | None = None
) -> Iterator[RenderableType]:
    if rows:
        yield Text(title, "bold underline")
        yield table_of(headers, rows[:most])
        yield from more(len(rows) - len(rows[:most]))


def table_of(headers: list[str], rows: Sequence[Sequence[str]]) -> Table:
    table = Table(*(Column(header, overflow="fold") for header in headers), box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*(plain(cell) if cell.isascii() else Lines(cell) for cell in row))
    return table


def more(left_out: int) -> Iterator[RenderableType]:
    if left_out > 0:
        yield Text(f"… and {left_out:,} more. --json lists them all.\n", "dim")


def plain(text: str, style: str = "") -> Text:
    """A Text is never read as markup, as a str would be."""
    return Text(one_line(text), style)


def first_words(pair: Comparison, match: Passage | Exclusion) -> str:
    return shortened(pair.suspect[match.suspect], 100)


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else re.sub(r" \S{,25}$", "", text[:length]) + " …"
