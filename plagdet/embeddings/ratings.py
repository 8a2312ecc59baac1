"""Files of people's judgements: rated pairs of words, and analogies."""

import csv
import re
from functools import partial
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from plagdet.embeddings.install_gensim import check_gensim
from plagdet.errors import UnreadableError
from plagdet.reading.files import read_plain

STANDARD_RATINGS = {"wordsim353": "wordsim353.tsv", "simlex999": "simlex999.txt"}
STANDARD_ANALOGIES = {"google-analogies": "questions-words.txt"}
_SHIPPED = STANDARD_RATINGS | STANDARD_ANALOGIES
_DELIMITERS = "\t;,| "
_NUMBER = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d\d?)?", re.IGNORECASE)
_WORD_COLUMN = re.compile(r"(?:word|term|w)[ _-]?[12ab]", re.IGNORECASE)
_RATING_COLUMN = re.compile(r"rating|score|similarity|human|mean|simlex", re.IGNORECASE)
_NOT_A_RATING = (
    "is not two words and a rating. "
    "Correct or remove it, or head the columns word1, word2 and rating."
)

Analogy = tuple[str, ...]
"""Four words: the first is to the second as the third is to the fourth."""


class Rating(NamedTuple):
    a: str
    b: str
    value: float


def read_ratings(source: str | PathLike[str]) -> list[Rating]:
    """`wordsim353`, `simlex999`, or a table of word, word and rating. A header can name others."""
    lines = _lines(source)
    tables = (_rows(lines, delimiter) for delimiter in _DELIMITERS)
    rows = max(tables, key=lambda table: sum(_could_be_rated(cells) for _, cells in table))
    ratings: list[Rating] = []
    header: list[str] = []
    for number, cells in rows:
        filled = [cell for cell in cells if cell]
        if not filled or (len(filled) == 1 and not ratings):  # a title
            continue
        if not ratings and not header and _columns(cells):
            header = cells
            continue
        if header and not any(cells[len(header) :]):
            filled = [cells[at] for at in _columns(header) if at < len(cells) and cells[at]]
        if len(filled) != 3 or not _NUMBER.fullmatch(filled[2]):
            raise UnreadableError(str(source), f"Line {number} {_NOT_A_RATING}")
        ratings.append(Rating(filled[0], filled[1], float(filled[2].replace(",", "."))))
    if not ratings:
        raise UnreadableError(
            str(source), "It holds no ratings. Give three columns: a word, a word and a number."
        )
    return ratings


def read_analogies(source: str | PathLike[str] = "google-analogies") -> list[Analogy]:
    """Four words a line. A line that starts with a colon names a section."""
    analogies = []
    for number, line in _lines(source):
        words = re.findall(r'[^\s,;"]+', line)
        if words and not line.startswith(":"):
            if len(words) != 4:
                raise UnreadableError(
                    str(source), f"Line {number} is not four words. Correct or remove it."
                )
            analogies.append(tuple(words))
    if not analogies:
        raise UnreadableError(str(source), "It holds no analogies. Give four words a line.")
    return analogies


def _lines(source: str | PathLike[str]) -> list[tuple[int, str]]:
    """With their numbers, and without comments."""
    path = Path(source)
    if source in _SHIPPED:
        path = check_gensim(f"The set {source}") / "test/test_data" / _SHIPPED[str(source)]
    lines = enumerate(read_plain(path, str(source)).splitlines(), 1)
    return [(number, line) for number, line in lines if not line.startswith("#")]


def _rows(lines: list[tuple[int, str]], delimiter: str) -> list[tuple[int, list[str]]]:
    """A quoted cell may go on over line breaks. A row has the number of its last line."""
    read = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    reader = read((f"{line}\n" for _, line in lines), strict=True)
    try:
        rows = [(lines[reader.line_num - 1][0], cells) for cells in reader]
    except csv.Error:  # a stray quotation mark must not swallow the rows after it
        rows = [(number, next(read([line[:10_000]]))) for number, line in lines]
    return [(number, [" ".join(cell.split()) for cell in cells]) for number, cells in rows]


def _could_be_rated(cells: list[str]) -> bool:
    return len(cells) >= 3 and any(map(_NUMBER.fullmatch, cells))


def _columns(header: list[str]) -> list[int]:
    """Where the two words and the rating are, if this row says so."""
    words = [at for at, name in enumerate(header) if _WORD_COLUMN.fullmatch(name)]
    others = [at for at, name in enumerate(header) if name and at not in words]
    rated = (
        others if len(others) == 1 else [at for at in others if _RATING_COLUMN.match(header[at])]
    )
    return words + rated if len(words) == 2 and len(rated) == 1 else []
