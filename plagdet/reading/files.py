"""One file to one document."""

import hashlib
from os import PathLike
from pathlib import Path

import chardet

from plagdet.errors import UnreadableError
from plagdet.text.document import Document


def read(file: str | PathLike[str] | bytes, name: str | None = None) -> Document:
    """Read a file, given its path or its bytes."""
    name = name or ("document" if isinstance(file, bytes) else Path(file).name)
    try:
        raw = file if isinstance(file, bytes) else Path(file).read_bytes()
    except OSError as error:
        raise UnreadableError(name, f"{error.strerror}. Check the path.") from error
    encoding = chardet.detect(
        raw,
        max_bytes=len(raw) or 1,
        prefer_superset=True,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
    )["encoding"]
    if encoding is None:
        raise UnreadableError(name, "This is not a text file. Save it as plain text.")
    text = raw.decode(encoding, errors="replace").removeprefix("\ufeff")
    if not text.strip():
        raise UnreadableError(name, "The file is empty. Ask for it again.")
    return Document(name, text, hashlib.sha256(raw).hexdigest())
