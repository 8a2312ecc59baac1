"""One file to one document."""

import hashlib
import re
from dataclasses import replace
from os import PathLike
from pathlib import Path

from plagdet.errors import UnreadableError
from plagdet.reading import limits
from plagdet.reading.content import Content
from plagdet.reading.formats import plain
from plagdet.reading.isolation import parse_isolated
from plagdet.reading.sniffing import sniff
from plagdet.text.disguises import disguise_notices
from plagdet.text.document import Document

_SOME_TEXT = re.compile(r"\S")


def read(file: str | PathLike[str] | bytes, name: str | None = None) -> Document:
    """Read a file, given its path or its bytes. Raises `UnreadableError`, and nothing else."""
    name = name or ("document" if isinstance(file, bytes) else Path(file).name or str(file))
    with limits.refusals_of(name):
        raw = file if isinstance(file, bytes) else load(Path(file))
        suffixed = name if isinstance(file, bytes) else Path(file).name
        return _as_document(_parse(raw, suffixed), name, raw)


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
    return plain.parse(raw) if format == "plain" else parse_isolated(format, raw)


def _as_document(content: Content, name: str, raw: bytes) -> Document:
    text = content.text
    if not _SOME_TEXT.search(text):
        raise limits.Refusal(limits.EMPTY)
    if len(text) > limits.CHARACTERS or len(text.split(maxsplit=limits.WORDS)) > limits.WORDS:
        raise limits.Refusal(limits.TOO_LONG)
    found = replace(content, notices=content.notices + disguise_notices(text))
    return Document(name, sha256=hashlib.sha256(raw).hexdigest(), **vars(found))
