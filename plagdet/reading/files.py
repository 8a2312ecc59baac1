"""One file to one document."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from os import PathLike
from pathlib import Path, PurePath
from typing import NamedTuple

from plagdet.errors import UnreadableError
from plagdet.progress import Progress, silent
from plagdet.reading import limits
from plagdet.reading.content import Content
from plagdet.reading.formats import plain
from plagdet.reading.formats.data import is_data
from plagdet.reading.isolation import parse_isolated
from plagdet.reading.pictures import Outcome, read_pictures, with_pictures
from plagdet.reading.sniffing import sniff
from plagdet.text.disguises import disguise_notices
from plagdet.text.document import Document
from plagdet.text.spacing import closed_up
from plagdet.text.words import split_words
from plagdet.workers import Workers, cores

PARSERS = Workers(min(cores(), 4))

_WAITING_BYTES = 500 * limits.MEGABYTE
_SOME_TEXT = re.compile(r"\S")


class Draft(NamedTuple):
    """A file whose pictures are still to be read."""

    name: str
    sha256: str
    content: Content


def read(
    file: str | PathLike[str] | bytes,
    name: str | None = None,
    *,
    ocr: bool = True,
    progress: Progress = silent,
) -> Document:
    """Read a file, given its path or its bytes. Raises `UnreadableError`, and nothing else."""
    [result] = finished([begin(file, name)], ocr, progress, PARSERS)
    if isinstance(result, UnreadableError):
        raise result
    return result


def begin(file: str | PathLike[str] | bytes, name: str | None = None) -> Document | Draft:
    """`read` without the slow part, so that many files' pictures can be read together."""
    name = name or ("document" if isinstance(file, bytes) else Path(file).name or str(file))
    with limits.refusals_of(name):
        raw = file if isinstance(file, bytes) else load(Path(file))
        content = _parse(raw, name if isinstance(file, bytes) else Path(file).name)
        _require_within_limits(content.text)
        draft = Draft(name, hashlib.sha256(raw).hexdigest(), _without_disguises(content))
        return draft if content.pictures else _as_document(draft, [])


def finished[T](
    results: Iterable[T | Draft], ocr: bool, progress: Progress, workers: Workers
) -> Iterator[T | Document | UnreadableError]:
    """The results in their order, with each draft's pictures read."""
    for group in _groups(results):
        drafts = [result.content for result in group if isinstance(result, Draft)]
        outcomes = iter(read_pictures(drafts, ocr, progress, workers))
        for result in group:
            try:
                yield _as_document(result, next(outcomes)) if isinstance(result, Draft) else result
            except UnreadableError as error:
                yield error


def _groups[T](results: Iterable[T]) -> Iterator[list[T]]:
    """As many at a time as can keep their pictures in memory."""
    group, size = [], 0
    for result in results:
        group.append(result)
        if isinstance(result, Draft):
            size += sum(map(len, {picture.raw for picture in result.content.pictures}))
        if size > _WAITING_BYTES:
            yield group
            group, size = [], 0
    yield group


def read_plain(file: Path | bytes, name: str) -> str:
    """A table or a list as it was saved, however long or empty it is."""
    with limits.refusals_of(name):
        raw = file if isinstance(file, bytes) else load(file)
    try:
        return plain.decode(raw)
    except limits.Refusal as refusal:
        raise UnreadableError(name, "It is not plain text. Save it as CSV.") from refusal


def load(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    try:
        if path.is_dir():
            raise limits.Refusal("This is a folder. Name a file in it, or scan the folder.")
        if (size := path.stat().st_size) > limit:
            raise limits.Refusal(limits.too_large(limit))
        with path.open("rb") as file:
            return file.read(size or limit + 1)  # a pipe has no size
    except OSError as error:
        raise limits.Refusal(limits.cannot_open(error)) from error


def _parse(raw: bytes, name: str) -> Content:
    if not raw:
        raise limits.Refusal(limits.EMPTY)
    if len(raw) > limits.FILE_BYTES:
        raise limits.Refusal(limits.too_large())
    format = sniff(raw, name)
    if format != "plain":
        return parse_isolated(format, raw)
    content = plain.parse(raw)
    if is_data(content.text, PurePath(name).suffix.lower()):
        raise limits.Refusal(limits.DATA)
    return content


def _require_within_limits(text: str) -> None:
    if len(text) > limits.CHARACTERS:
        raise limits.Refusal(limits.TOO_MANY_CHARACTERS)
    if len(text) > limits.WORDS and len(split_words(text)) > limits.WORDS:
        raise limits.Refusal(limits.TOO_LONG)


def _without_disguises(content: Content) -> Content:
    """Before any picture is read: OCR's slips are no disguise."""
    text, spacing = closed_up(content.text)
    notices = content.notices + disguise_notices(content.text) + spacing
    return replace(content, text=text, notices=notices)


def _as_document(draft: Draft, outcomes: list[Outcome]) -> Document:
    with limits.refusals_of(draft.name):
        found = vars(with_pictures(draft.content, outcomes)).copy()
        del found["pictures"]
        document = Document(draft.name, sha256=draft.sha256, **found)
        if not _SOME_TEXT.search(document.text):
            raise limits.Refusal(limits.EMPTY)
    return document
