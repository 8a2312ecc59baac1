"""Whatever Python code gives as work: paths, documents, texts by name, or a table."""

import os
import sys
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from plagdet.errors import PlagdetError, UnreadableError
from plagdet.progress import Progress
from plagdet.reading import limits
from plagdet.reading.files import read
from plagdet.reading.submissions.batch import named_uniquely, read_batch, read_paths
from plagdet.reading.submissions.contents import Batch, NotChecked
from plagdet.reading.submissions.layout import GUESSED, Layout
from plagdet.reading.submissions.tables.rows import read_table
from plagdet.reading.submissions.tables.sheets import sheet_of
from plagdet.text.document import Document
from plagdet.workers import Workers

if TYPE_CHECKING:
    import pandas as pd

type File = str | os.PathLike[str]
type Work = (
    File
    | Batch
    | Document
    | Iterable[File | Document]
    | Mapping[Any, Any]
    | pd.Series
    | pd.DataFrame
)


def is_pandas(given: object, kind: str) -> bool:
    """Without importing pandas, which is slow."""
    return "pandas" in sys.modules and isinstance(given, getattr(sys.modules["pandas"], kind))


def is_list(given: object) -> bool:
    """Whether it is several inputs, and not one that can be iterated."""
    is_one = isinstance(given, str | bytes | Mapping) or is_pandas(given, "Series")
    return isinstance(given, Iterable) and not is_one and not is_pandas(given, "DataFrame")


def batch_from(
    given: Any, progress: Progress, workers: Workers, ocr: bool = True, layout: Layout = GUESSED
) -> Batch:
    if isinstance(given, Batch):
        return given
    if is_pandas(given, "DataFrame"):
        with limits.refusals_of("The DataFrame"):
            return read_table("table", {"": sheet_of(given)}, layout)
    if isinstance(given, Mapping) or is_pandas(given, "Series"):
        found = [_named(name, text, ocr) for name, text in named_uniquely(_items(given))]
        documents = tuple(one for one in found if isinstance(one, Document))
        return Batch(documents, tuple(one for one in found if isinstance(one, NotChecked)))
    if not (is_list(given) or isinstance(given, Document)):
        return read_batch(_path(given), progress, workers, ocr, layout)
    listed = list(given) if is_list(given) else [given]
    paths = [_path(one) for one in listed if not isinstance(one, Document)]
    files = read_paths(paths, progress, workers, ocr, layout) if paths else Batch(())
    every = *files.documents, *(one for one in listed if isinstance(one, Document))
    names = named_uniquely((document.name, document) for document in every)
    return replace(files, documents=tuple(replace(d, name=name) for name, d in names))


def _items(texts: Any) -> Iterable[tuple[str, Any]]:
    pairs: Iterable[tuple[Hashable, Any]] = texts.items()
    return ((str(name), text) for name, text in pairs)


def _path(given: object) -> File:
    is_text = isinstance(given, str) and (
        "\n" in given or "\0" in given or (given.count(" ") > 12 and not os.path.lexists(given))
    )
    if is_text or not isinstance(given, str | os.PathLike):
        raise PlagdetError(
            f"{'A text' if is_text else f'A value of type {type(given).__name__}'} was given where"
            " a path or a Document belongs. Give texts as a dict of name to text."
        )
    return given


def _named(name: str, text: object, ocr: bool) -> Document | NotChecked:
    if isinstance(text, Document):
        return replace(text, name=name, author=text.author or name)
    if isinstance(text, bytes | os.PathLike):
        try:
            return replace(read(text, name, ocr=ocr), author=name)
        except UnreadableError as error:
            return NotChecked(name, error.reason)
    if not isinstance(text, str):
        return NotChecked(name, "It has no text. Give a string for each name.")
    if len(text) > limits.CHARACTERS:
        return NotChecked(name, limits.TOO_MANY_CHARACTERS)
    return replace(Document.from_text(text, name), author=name)
