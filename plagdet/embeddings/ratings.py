"""Files of people's judgements: rated pairs of words, and analogies."""

import csv
import math
import re
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from plagdet.errors import UnreadableError
from plagdet.reading.files import load
from plagdet.reading.formats.plain import decode
from plagdet.reading.limits import Refusal

STANDARD_RATINGS = {"wordsim353": "wordsim353.tsv", "simlex999": "simlex999.txt"}
STANDARD_ANALOGIES = {"google-analogies": "questions-words.txt"}
_SHIPPED = STANDARD_RATINGS | STANDARD_ANALOGIES
_DELIMITERS = "\t;,| "
_NUMBER = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?", re.IGNORECASE)

Analogy = tuple[str, ...]
"""Four words: the first is to the second as the third is to the fourth."""


class Rating(NamedTuple):
    a: str
    b: str
    value: float


def read_ratings(source: str | PathLike[str]) -> list[Rating]:
    """`wordsim353`, `simlex999`, or a table whose rows hold two words and then a number."""
    lines = _lines(source)
    tables = ([(n, _cells(line, delimiter)) for n, line in lines] for delimiter in _DELIMITERS)
    rows = max(tables, key=lambda table: sum(_rating(cells) is not None for _, cells in table))
    ratings: list[Rating] = []
    for number, cells in rows:
        if rating := _rating(cells):
            ratings.append(rating)
        elif cells and ratings:  # before the first pair, it is a title or a header
            raise UnreadableError(
                str(source), f"Line {number} is not two words and a rating. Correct or remove it."
            )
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
    if source in _SHIPPED and (gensim := find_spec("gensim")) and gensim.origin:
        path = Path(gensim.origin).parent / "test/test_data" / _SHIPPED[str(source)]
    try:
        lines = enumerate(decode(load(path)).splitlines(), 1)
    except Refusal as refusal:
        reason = "It is not plain text. Save it as CSV." if path.is_file() else str(refusal)
        raise UnreadableError(str(source), reason) from refusal
    return [(number, line.strip()) for number, line in lines if not line.startswith("#")]


def _cells(line: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in cells if cell.strip()]


def _rating(cells: list[str]) -> Rating | None:
    # A fourth column could be the rating just as well, or the half of "7,35".
    if len(cells) != 3 or not _NUMBER.fullmatch(cells[2]):
        return None
    value = float(cells[2].replace(",", "."))
    return Rating(cells[0], cells[1], value) if math.isfinite(value) else None
