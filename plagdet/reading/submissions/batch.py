"""A folder, a ZIP or uploaded files to the documents in them, each with its author."""

import hashlib
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from io import BytesIO
from os import PathLike
from pathlib import Path, PurePosixPath

from plagdet.errors import PlagdetError, UnreadableError
from plagdet.progress import Progress, silent, tracked
from plagdet.reading import limits
from plagdet.reading.files import PARSERS, Draft, begin, finished, load
from plagdet.reading.submissions import canvas, exports
from plagdet.reading.submissions.authors import students, with_authors
from plagdet.reading.submissions.contents import Batch, NotChecked
from plagdet.reading.submissions.layout import GUESSED, Layout
from plagdet.reading.submissions.names import Student
from plagdet.reading.submissions.tables.rows import read_table
from plagdet.reading.submissions.tables.sheets import is_table, sheets_of
from plagdet.reading.submissions.unpacking import Entry, Unpacker, is_litter, is_zip_of_files
from plagdet.text.document import Document
from plagdet.workers import Workers

AlreadyRead = dict[tuple[str, str], Document]
"""By a file's hash and suffix."""


def read_batch(
    path: str | PathLike[str],
    progress: Progress = silent,
    workers: Workers = PARSERS,
    ocr: bool = True,
    layout: Layout = GUESSED,
) -> Batch:
    """Read a folder, a ZIP, a table or one file.

    Raises `UnreadableError` if the input as a whole is missing, damaged or past the limits.
    """
    root, unpacker = Path(path), Unpacker()
    with ExitStack() as stack:
        with limits.refusals_of(path):
            if root.is_dir():
                entries = unpacker.folder(root)
            elif not is_table(root.name) and is_zip_of_files(
                file := stack.enter_context(root.open("rb"))
            ):
                entries = unpacker.zip(file)
            else:
                entries = [Entry(root.name, partial(load, root))]
        return _read_entries(entries, unpacker, progress, workers, ocr, layout)


def read_paths(
    paths: Sequence[str | PathLike[str]],
    progress: Progress,
    workers: Workers,
    ocr: bool,
    layout: Layout,
) -> Batch:
    """Read files, folders and ZIPs, named from the folder that holds them all."""
    found = list(dict.fromkeys(Path(os.path.abspath(path)) for path in paths))  # noqa: PTH100
    if len(found) == 1:
        return read_batch(found[0], progress, workers, ocr, layout)
    shared = len(set.intersection(*(set(path.parents) for path in found)))
    unpacker, entries = Unpacker(), []
    for path in found:
        name = "/".join(path.parts[shared:])
        with limits.refusals_of(path):
            if path.is_dir():
                entries += unpacker.folder(path, f"{name}/")
            elif not is_litter(name):
                entries.append(Entry(name, partial(load, path)))
    return _read_entries(entries, unpacker, progress, workers, ocr, layout)


def read_uploads(
    files: Iterable[tuple[str, bytes]],
    progress: Progress = silent,
    layout: Layout = GUESSED,
    known: AlreadyRead | None = None,
) -> Batch:
    """Read files that are already in memory, as if they lay in one folder.

    `known` gathers the documents. Given again, it saves reading the same files twice.
    """
    uploads = sorted(upload for upload in files if not is_litter(upload[0]))
    unpacker = Unpacker()
    entries = [Entry(name, partial(bytes, raw)) for name, raw in uploads]
    if len(uploads) == 1 and not is_table(uploads[0][0]):
        [(name, raw)] = uploads
        try:  # a lone ZIP is the input itself, and its files are named as `read_batch` names them
            entries = unpacker.zip(BytesIO(raw)) if is_zip_of_files(BytesIO(raw)) else entries
        except limits.Refusal as refusal:
            return Batch((), (NotChecked(name, str(refusal)),))
    known = {} if known is None else known
    batch = _read_entries(entries, unpacker, progress, PARSERS, True, layout, known)
    for document in (document for document in batch.documents if not document.answers):
        key = document.sha256, PurePosixPath(document.name).suffix
        document.reuse(known.get(key, document))
        known[key] = document
    return batch


def _begun(raw: bytes, path: str, known: AlreadyRead | None) -> Document | Draft:
    earlier = known and known.get((hashlib.sha256(raw).hexdigest(), PurePosixPath(path).suffix))
    return replace(earlier, name=path, author=None, work=None) if earlier else begin(raw, path)


def _read_file(
    known: AlreadyRead | None,
    file: tuple[str, bytes | limits.Refusal],
) -> tuple[Document | Draft | NotChecked | None, dict[str, Student]]:
    """What the file holds, and the student whom it names if it is a receipt."""
    (path, raw), receipt = file, {}
    try:
        if isinstance(raw, limits.Refusal):
            raise raw
        if canvas.is_link(path):
            raise limits.Refusal(limits.LINK)
        if not exports.is_receipt(path):
            return _begun(raw, path, known), {}
        receipt[path], answer = exports.read_receipt(raw)
        return begin(answer.encode(), path) if answer else None, receipt
    except limits.Refusal as refusal:
        return NotChecked(path, str(refusal)), receipt
    except UnreadableError as error:
        return NotChecked(path, error.reason), receipt


def _read_entries(
    entries: list[Entry],
    unpacker: Unpacker,
    progress: Progress,
    workers: Workers,
    ocr: bool,
    layout: Layout,
    known: AlreadyRead | None = None,
) -> Batch:
    if len(entries) == 1 and is_table(name := entries[0].path):  # Google Forms zips its CSV
        with limits.refusals_of(name):
            return read_table(name, sheets_of(entries[0].load()), layout)
    if layout.author_column or layout.columns:
        raise PlagdetError("Only a table has columns. Give one CSV, TSV, XLSX or ODS file alone.")
    listed = tracked(entries, len(entries), "Reading", progress)
    files = named_uniquely(file for entry in listed for file in unpacker.files(entry))
    receipts: dict[str, Student] = {}

    def begun() -> Iterator[Document | Draft | NotChecked | None]:
        for result, receipt in workers.map(_read_file, files, known):
            receipts.update(receipt)
            yield result

    results = [
        NotChecked(result.file, result.reason) if isinstance(result, UnreadableError) else result
        for result in finished(begun(), ocr, progress, workers)
    ]
    documents = [result for result in results if isinstance(result, Document)]
    unread = [result for result in results if isinstance(result, NotChecked)]
    hashes = {d.name: d.sha256 for d in documents} | {entry.file: None for entry in unread}
    found = students(hashes, dict(sorted(receipts.items())), layout.authors)
    return Batch(
        with_authors([document for document in documents if document.name in found], found),
        tuple(entry for entry in unread if entry.file in found),
    )


def named_uniquely[T](files: Iterable[tuple[str, T]]) -> Iterator[tuple[str, T]]:
    """Two uploads, or two members of a ZIP, can have one name."""
    copies: dict[str, int] = {}
    for path, raw in files:
        name, suffix = path, PurePosixPath(path).suffix
        while name in copies or not name:
            copies[path] = copies.get(path, 0) + 1
            name = f"{path.removesuffix(suffix)} ({copies[path]}){suffix}"
        copies[name] = 1
        yield name, raw
