"""A folder, a ZIP or uploaded files to the documents in them, each with its author."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from io import BytesIO
from os import PathLike
from pathlib import Path, PurePosixPath

from plagdet.errors import UnreadableError
from plagdet.progress import Progress, silent, tracked
from plagdet.reading import limits
from plagdet.reading.files import PARSERS, Draft, begin, finished, load
from plagdet.reading.submissions import exports
from plagdet.reading.submissions.authors import authors
from plagdet.reading.submissions.unpacking import Entry, Unpacker, is_litter, is_zip_of_files
from plagdet.text.document import Document
from plagdet.workers import Workers


@dataclass(frozen=True)
class NotChecked:
    file: str
    reason: str


@dataclass(frozen=True)
class Batch:
    """What an input held: the documents that could be read, and the files that could not."""

    documents: tuple[Document, ...]
    not_checked: tuple[NotChecked, ...] = ()


def read_batch(
    path: str | PathLike[str],
    progress: Progress = silent,
    workers: Workers = PARSERS,
    ocr: bool = True,
) -> Batch:
    """Read a folder, a ZIP or one file.

    Raises `UnreadableError` if the input as a whole is missing, damaged or past the limits.
    """
    root, unpacker = Path(path), Unpacker()
    with ExitStack() as stack:
        with limits.refusals_of(path):
            if root.is_dir():
                entries = unpacker.folder(root)
            elif is_zip_of_files(file := stack.enter_context(root.open("rb"))):
                entries = unpacker.zip(file)
            else:
                entries = [Entry(root.name, partial(load, root))]
        return _read_entries(entries, unpacker, progress, workers, ocr)


def read_uploads(files: Iterable[tuple[str, bytes]], progress: Progress = silent) -> Batch:
    """Read files that are already in memory, as if they lay in one folder."""
    uploads = sorted(upload for upload in files if not is_litter(upload[0]))
    unpacker = Unpacker()
    entries = [Entry(name, partial(bytes, raw)) for name, raw in uploads]
    if len(uploads) == 1:
        [(name, raw)] = uploads
        try:  # a lone ZIP is the input itself, and its files are named as `read_batch` names them
            entries = unpacker.zip(BytesIO(raw)) if is_zip_of_files(BytesIO(raw)) else entries
        except limits.Refusal as refusal:
            return Batch((), (NotChecked(name, str(refusal)),))
    return _read_entries(entries, unpacker, progress, PARSERS, ocr=True)


def _read_file(
    file: tuple[str, bytes | limits.Refusal],
) -> tuple[Document | Draft | NotChecked | None, dict[str, exports.Student]]:
    """What the file holds, and the student whom it names if it is a receipt."""
    (path, raw), receipt = file, {}
    try:
        if isinstance(raw, limits.Refusal):
            raise raw
        if exports.is_link(path):
            raise limits.Refusal(limits.LINK)
        if not exports.is_receipt(path):
            return begin(raw, path), {}
        receipt[path], answer = exports.read_receipt(raw)
        return begin(answer.encode(), path) if answer else None, receipt
    except limits.Refusal as refusal:
        return NotChecked(path, str(refusal)), receipt
    except UnreadableError as error:
        return NotChecked(path, error.reason), receipt


def _read_entries(
    entries: list[Entry], unpacker: Unpacker, progress: Progress, workers: Workers, ocr: bool
) -> Batch:
    listed = tracked(entries, len(entries), "Reading", progress)
    files = _named_uniquely(file for entry in listed for file in unpacker.files(entry))
    receipts: dict[str, exports.Student] = {}

    def begun() -> Iterator[Document | Draft | NotChecked | None]:
        for result, receipt in workers.map(_read_file, files):
            receipts.update(receipt)
            yield result

    results = [
        NotChecked(result.file, result.reason) if isinstance(result, UnreadableError) else result
        for result in finished(begun(), ocr, progress, workers)
    ]
    documents = [result for result in results if isinstance(result, Document)]
    not_checked = tuple(result for result in results if isinstance(result, NotChecked))
    paths = [document.name for document in documents] + [entry.file for entry in not_checked]
    author = authors(paths, dict(sorted(receipts.items())), {d.name for d in documents})
    return Batch(tuple(replace(d, author=author[d.name]) for d in documents), not_checked)


def _named_uniquely(
    files: Iterable[tuple[str, bytes | limits.Refusal]],
) -> Iterator[tuple[str, bytes | limits.Refusal]]:
    """Two uploads, or two members of a ZIP, can have one name."""
    copies: dict[str, int] = {}
    for path, raw in files:
        name, suffix = path, PurePosixPath(path).suffix
        while name in copies or not name:
            copies[path] = copies.get(path, 0) + 1
            name = f"{path.removesuffix(suffix)} ({copies[path]}){suffix}"
        copies[name] = 1
        yield name, raw
