"""An ablation for a terminal, a program, a spreadsheet and a browser."""

import csv
import io
import json
from collections.abc import Iterable
from itertools import pairwise
from typing import TYPE_CHECKING

import pandas as pd
from markupsafe import Markup
from rich.console import Console
from rich.markup import escape

from plagdet.reports import html, lab, terminal
from plagdet.reports.csv import BYTE_ORDER_MARK, safe_cell
from plagdet.reports.wording import one_line
from plagdet.results import Comparison

if TYPE_CHECKING:
    from plagdet.evaluation.ablation import Ablation
    from plagdet.training.corpora.cases import Case

MOST_CHANGES = 30
"""Of the pairs that a rung wins or loses, a page lists this many."""


def show_ablation(ablation: Ablation) -> None:
    for section in lab.sections(ablation):
        _print([lab.Table(f"{section.corpus}: {section.size}", [], []), *section.tables])
    _print([*lab.closing_tables(ablation), lab.Table(lab.INTERVALS, [], [])])


def show_held_out(figures: pd.DataFrame) -> None:
    too_small = lab.Table("The corpus is too small to hold any of it out for a test.", [], [])
    _print(
        [*(list(lab.held_out_tables(figures)) or [too_small]), lab.Table(lab.OTHER_TEXTS, [], [])]
    )


def _print(tables: Iterable[lab.Table]) -> None:
    console = Console()
    for title, header, rows in tables:
        console.print(terminal.plain(title, "bold"), end="\n" if rows else "\n\n")
        if rows:
            console.print(terminal.table_of([escape(one_line(text)) for text in header], rows))


def ablation_json(ablation: Ablation) -> str:
    def records(table: pd.DataFrame | None) -> list[dict] | None:
        return None if table is None else json.loads(table.to_json(orient="records"))

    rows = records(ablation.table) or []
    for row in rows:
        matrix = ablation.confusion(row["corpus"], row["features"])
        row["confusion"] = None if matrix is None else matrix.to_dict("index")
    whole = {"folds": ablation.folds, "rows": rows, "milliseconds": ablation.costs}
    return json.dumps(whole | {"heaviest": records(ablation.heaviest)}, indent=2)


def ablation_csv(ablation: Ablation) -> str:
    table, text = ablation.table.round(4).astype(object), io.StringIO()
    rows = [table.columns, *table.where(table.notna(), "").to_numpy()]
    csv.writer(text).writerows(map(safe_cell, row) for row in rows)
    return BYTE_ORDER_MARK + text.getvalue()


def example_csv(cases: Iterable[Case]) -> str:
    """Labelled pairs with their texts, as a table to copy the form of."""
    rows = [(*(document.text.strip() for document in case.documents), case.level) for case in cases]
    csv.writer(text := io.StringIO()).writerows([("suspect", "source", "label"), *rows])
    return BYTE_ORDER_MARK + text.getvalue()


def ablation_html(ablation: Ablation) -> str:
    """One file, which loads nothing."""
    style = Markup("\n".join(map(html.asset, ("base.css", "report.css"))))
    return html.render("lab_report.html", style=style, view=Markup(ablation_view(ablation)))


def ablation_view(ablation: Ablation) -> str:
    return html.render("lab.html", ablation=ablation, lab=lab, MOST_CHANGES=MOST_CHANGES)


def ladder_view(pair: Comparison, ladder: Iterable[Comparison]) -> str:
    """One pair under the chosen feature sets, below what each rung of the ladder makes of it."""
    # A rung is named by the sets that served, which in other languages are not all that were asked.
    used = {",".join(rung.settings.features): rung for rung in ladder}
    rungs = {lab.name(sets, below): used[sets] for below, sets in pairwise(["", *used])}
    return html.render("lab_pair.html", pair=pair, rungs=rungs, reviewing=False, log_odds=True)
