"""An ablation, or a new model's held-out figures, as tables that any view can show."""

from collections.abc import Iterator, Mapping
from math import isnan
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd

from plagdet.reports.wording import count

if TYPE_CHECKING:
    from plagdet.evaluation.ablation import Ablation

Record = Mapping[Any, Any]

SETS = {
    "words": "Shared words, the rarer the weightier. Innocent texts share words too.",
    "ngrams": "Shared runs of words and letters. Changing a word here and there breaks them.",
    "synonyms": "Words that a thesaurus links, in the same places. It misses looser swaps.",
    "embeddings": "Words that are close as vectors. Rebuilding the sentence gets past them.",
    "contextual": "Sentences that a transformer finds close. So are essays on one prompt.",
}
"""What each feature set looks at, and what defeats it."""

TITLES = {
    "f1": "F1",
    "pan": "PAN score",
    "macro_f1": "Macro-F1 of levels",
    "precision": "Precision",
    "recall": "Recall",
    "roc_auc": "ROC-AUC",
    "log_loss": "Log loss",
    "calibration_error": "Calibration error",
}
HEADLINES = ("f1", "pan", "macro_f1")
FEWEST_COPIES = 10  # resampling fewer gives intervals that are far too narrow
INTERVALS = "Brackets hold 95% bootstrap intervals. A gain's interval is paired."
TOO_FEW = "So few copies cannot tell the feature sets apart. Give some dozens."
OTHER_TEXTS = (
    "On other kinds of text the new model may flag far more. "
    "Before you rely on it, scan honest work on one topic with it."
)


class Table(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]


class Section(NamedTuple):
    """One corpus."""

    corpus: str
    size: str
    records: list[Record]
    headlines: list[str]
    """The measures, of `HEADLINES`, that this corpus allows."""
    tables: list[Table]


def name(features: str, against: str = "") -> str:
    """A subset, by how it differs from the one that it is compared with."""
    own, other = features.split(","), against.split(",")
    if against and len(differing := set(own) ^ set(other)) == 1:
        return f"{'+' if len(own) > len(other) else 'without'} {differing.pop()}"
    return "all five" if len(own) == 5 else ", ".join(own)


def interval(record: Record, measure: str) -> str:
    if pd.isna(record.get(measure)):
        return ""
    style = "+z.3f" if measure.endswith("_gain") else ".3f"
    value, low, high = (format(record[measure + end], style) for end in ("", "_low", "_high"))
    return value if pd.isna(record[f"{measure}_low"]) else f"{value} [{low}, {high}]"


def sections(ablation: Ablation) -> Iterator[Section]:
    for corpus, records in _by_corpus(ablation.table):
        first, known = records[0], _known(records)
        headlines = [measure for measure in HEADLINES if measure in known]
        names = [name(record["features"], record["against"]) for record in records]
        tables = [
            _table(TITLES[m], names, records, {m: TITLES[m], f"{m}_gain": "Gain"}, interval)
            for m in headlines
        ]
        others = {m: title for m, title in TITLES.items() if m not in HEADLINES}
        tables.append(_table("Pairs", names, records, others, _figure))
        kinds = {
            m: m.removeprefix("recall_of_")
            for m in known
            if m.startswith("recall_of_") and f"{m}_low" in first
        }
        if kinds:
            tables.append(_table("Recall by kind of copying", names, records, kinds, _figure))
        fullest = max((record["features"] for record in records), key=lambda f: f.count(","))
        if (matrix := ablation.confusion(corpus, fullest)) is not None:
            rows = [[str(level), *map(str, given)] for level, given in matrix.iterrows()]
            header = ["True level", *(f"Called {level}" for level in matrix)]
            tables.append(Table(f"Levels, with {name(fullest)}", header, rows))
        size = f"{count(first['copies'], 'copied pair')} and {first['honest']:,} honest"
        how = f"in {ablation.folds} folds" if ablation.folds > 1 else "held out whole"
        few = f". {TOO_FEW}" * bool(first["copies"] < FEWEST_COPIES)
        yield Section(corpus, f"{size}, {how}{few}", records, headlines, tables)


def closing_tables(ablation: Ablation) -> Iterator[Table]:
    costs = [[features, f"{ms:,.0f}"] for features, ms in ablation.costs.items()]
    yield Table("Processor time to analyse a pair", ["Feature set", "Milliseconds"], costs)
    if ablation.heaviest is not None:
        rows = [[feature, f"{weight:+.3f}"] for feature, weight in ablation.heaviest.to_numpy()]
        yield Table("The textbook maxent's heaviest features", ["Feature", "Weight"], rows)


def held_out_tables(figures: pd.DataFrame) -> Iterator[Table]:
    for corpus, records in _by_corpus(figures):
        measure = "pan" if "pan" in _known(records) else "f1"
        header = ["Model", "Copies found", "False alarms", TITLES[measure]]
        rows = [
            [
                record["model"],
                f"{record['found']} of {record['copies']}",
                f"{record['false_alarms']} of {record['honest']:,}",
                interval(record, measure),
            ]
            for record in records
        ]
        yield Table(f"{corpus}, held out", header, rows)
        if gain := interval(new := records[-1], f"{measure}_gain"):
            verdict = "No clear difference on this corpus."
            ends = [new[f"{measure}_gain{end}"] for end in ("_low", "", "_high")]
            known = [value for value in ends if not isnan(value)]  # the interval may be empty
            if new["copies"] < FEWEST_COPIES:
                verdict = "Too few copies were held out to tell which model is better."
            elif min(known) > 0:
                verdict = "The new model is better on this corpus."
            elif max(known) < 0:
                verdict = "The shipped model is better on this corpus."
            yield Table(f"Gain {gain}. {verdict}", [], [])
        if not new["honest"]:
            yield Table("No honest pair was held out, so false alarms are untested.", [], [])


def _by_corpus(table: pd.DataFrame) -> Iterator[tuple[str, list[Record]]]:
    for corpus, rows in table.groupby("corpus", sort=False) if len(table) else ():
        yield str(corpus), list(rows.to_dict("records"))


def _known(records: list[Record]) -> list[str]:
    return [column for column in records[0] if any(pd.notna(r[column]) for r in records)]


def _figure(record: Record, measure: str) -> str:
    return interval(record, measure).partition(" ")[0]


def _table(
    title: str, names: list[str], records: list[Record], columns: Mapping[str, str], cell: Any
) -> Table:
    rows = [
        [label, *(cell(record, measure) for measure in columns)]
        for label, record in zip(names, records, strict=True)
    ]
    return Table(title, ["Features", *columns.values()], [row for row in rows if any(row[1:])])
