"""Corpora that label whole pairs and mark no passages."""

import logging
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING

from plagdet.errors import PlagdetError, UnreadableError
from plagdet.reading import read
from plagdet.reading.submissions.tables.sheets import Sheet, is_table, sheet_of
from plagdet.results import SHORTEST_PASSAGE
from plagdet.text.document import Document
from plagdet.training.corpora.cases import Case, labelled_pair
from plagdet.training.corpora.groups import groups_of
from plagdet.training.corpora.tables import Row, read_table

if TYPE_CHECKING:
    import pandas as pd

HONEST, COPIED = "none", "copied"
LEVELS = {
    HONEST: "none non no n 0 false falsch faux falso honest original",
    COPIED: "copied copy yes y 1 true wahr vrai verdadero plagiarism plagiarised plagiarized",
    "heavy": "heavy",
    "light": "light",
    "cut": "cut cut-and-paste cut-paste",
}
_COLUMNS = {
    "suspect": "suspicious answer a text_a text1 text_1 suspect_text suspect_file suspect_path",
    "source": "original b text_b text2 text_2 source_text source_file source_path",
    "label": "category level copied plagiarism plagiarised plagiarized",
    "group": "question task topic",
}
_FILE_NAME = re.compile(r"(?i).{1,260}\.(?:txt|md|tex|html?|docx?|odt|rtf|pdf)|[!-~]{1,260}")
_ONE_WORD = re.compile(r"(?i)[\w'-]*[.!?]*|n/a")  # an answer such as "No.", and no missing file


def _by_alias(table: Mapping[str, str]) -> dict[str, str]:
    return {alias: name for name, aliases in table.items() for alias in aliases.split()}


def level_of(label: str) -> str | None:
    return _by_alias(LEVELS).get(re.sub(r"[\s_&]+", "-", re.sub(r"[.,]0+$", "", label.casefold())))


def load_pair_list(listing: Path) -> list[Case]:
    """A CSV of texts, or of paths that start from its folder."""
    return _listed(listing, str(listing), _reader(listing.parent))


def framed_pair_list(frame: pd.DataFrame, name: str) -> list[Case]:
    """A DataFrame with the CSV's columns. Its paths start from the current folder."""
    return _listed(sheet_of(frame), name, _reader(Path()))


def uploaded_pair_list(files: Mapping[str, bytes]) -> list[Case]:
    """A table and the files that it names. Nothing is read from this computer's disk."""

    def read_file(path: str) -> Document:
        if (file := _composed(PureWindowsPath(path).name)) not in files:
            raise UnreadableError(path, "It was not uploaded. Add it beside the table.")
        if paths.setdefault(file, path) != path:
            raise UnreadableError(path, f"{paths[file]} has the same name. Rename one of them.")
        return read(files[file], file)

    files = {_composed(name): content for name, content in files.items()}
    paths: dict[str, str] = {}
    tables = [name for name in files if is_table(name)]
    if len(tables) != 1:
        raise PlagdetError(f"{len(tables)} of the files are tables. Give one CSV or XLSX of pairs.")
    return _testable(_listed(files[tables[0]], tables[0], cache(read_file)))


def _testable(cases: list[Case]) -> list[Case]:
    """Answers to one source stay in one fold, unless that leaves nothing to test on."""
    groups = {(bool(c.copies), group) for c, group in zip(cases, groups_of(cases), strict=True)}
    labels = [copied for copied, _ in groups]
    if len(groups) == len(cases) or 1 not in (labels.count(True), labels.count(False)):
        return cases
    logging.getLogger("plagdet").warning(
        "There are too few sources to hold one out, so answers were held out in turn."
        " On other sources the figures may be worse."
    )
    return [replace(case, group=f"answer {number}") for number, case in enumerate(cases)]


def _composed(name: str) -> str:
    """macOS gives a file's é as two characters, and a spreadsheet's as one."""
    return unicodedata.normalize("NFC", name)


def load_short_answers(listing: Path, corpus: str) -> list[Case]:
    """Clough and Stevenson's layout: each answer is paired with its task's source."""
    read_file, cases = _reader(listing.parent), []
    for row in read_table(listing, str(listing), ("file", "task", "category"), {}):
        task, label = row["task"], row["category"]
        pair = {"suspect": row["file"], "source": f"orig_task{task}.txt", "group": task}
        if label.casefold() != "orig":
            cases.append((row, _case(Row(row.place, pair | {"label": label}), corpus, read_file)))
    return _long_enough(cases)


def _reader(folder: Path) -> Callable[[str], Document]:
    return cache(lambda path: read(folder / path.replace("\\", "/"), path))


def _listed(
    listing: Path | bytes | Sheet, name: str, read_file: Callable[[str], Document]
) -> list[Case]:
    rows = read_table(listing, name, ("suspect", "source", "label"), _by_alias(_COLUMNS))
    if not rows:
        raise UnreadableError(name, "It lists no pairs. Add a row for each.")
    return _long_enough([(row, _case(row, Path(name).stem, read_file)) for row in rows])


def _long_enough(cases: list[tuple[Row, Case]]) -> list[Case]:
    short = [
        row for row, case in cases if any(len(d.words) < SHORTEST_PASSAGE for d in case.documents)
    ]
    cause = f"A text is too short to hold a passage. Give at least {SHORTEST_PASSAGE} words."
    if short and len(short) == len(cases):
        raise short[0].problem(cause)
    if short:
        more = f" and {len(short) - 1:,} more" * (len(short) > 1)
        logging.getLogger("plagdet").warning(f"Left out: {short[0].place}{more}. {cause}")
    places = {row.place for row in short}
    return [case for row, case in cases if row.place not in places]


def _case(row: Row, corpus: str, read_file: Callable[[str], Document]) -> Case:
    if not (level := level_of(row["label"])):
        raise row.problem(
            f"The label “{row['label'][:40]}” is unknown. "
            "Use yes or no, 1 or 0, or none, heavy, light or cut."
        )
    suspect, source = (_document(row, side, read_file) for side in ("suspect", "source"))
    kind = row.get("kind") or ("" if level == COPIED else level)
    case = labelled_pair(corpus, suspect, source, level != HONEST, kind)
    return replace(case, level=level, group=row.get("group"))


def _document(row: Row, side: str, read_file: Callable[[str], Document]) -> Document:
    cell = row.get(side)
    document = Document.from_text(cell, f"{side} of {row.place.rpartition(', ')[2]}")
    if _FILE_NAME.fullmatch(cell):
        try:
            document = read_file(cell)
        except UnreadableError as error:
            if not _ONE_WORD.fullmatch(cell):
                raise row.problem(str(error)) from error
    return document
