"""A folder to the documents in it."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from plagdet.errors import UnreadableError
from plagdet.progress import Progress, silent, tracked
from plagdet.reading.files import read
from plagdet.text.document import Document


@dataclass(frozen=True)
class NotChecked:
    file: str
    reason: str


@dataclass(frozen=True)
class Batch:
    """What an input held: the documents that could be read, and the files that could not."""

    documents: tuple[Document, ...]
    not_checked: tuple[NotChecked, ...] = ()


def read_batch(path: str | PathLike[str], progress: Progress = silent) -> Batch:
    root = Path(path)
    files = sorted(p for p in root.rglob("*") if p.is_file()) if root.is_dir() else [root]
    documents, not_checked = [], []
    for file in tracked(files, len(files), "Reading", progress):
        try:
            documents.append(
                read(file, file.relative_to(root).as_posix() if root.is_dir() else None)
            )
        except UnreadableError as error:
            not_checked.append(NotChecked(error.file, error.reason))
    return Batch(tuple(documents), tuple(not_checked))
