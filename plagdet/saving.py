"""Writing a file whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from plagdet.errors import PlagdetError


def draft_beside(path: Path) -> Path:
    return path.with_name(f".plagdet-{os.urandom(8).hex()}")


def is_stream(path: Path) -> bool:
    return path.is_char_device() or path.is_fifo()


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A draft beside the file, which takes its place only if the writing ends well."""
    if is_stream(Path(path)):  # a pipe or a device must stay what it is
        with Path(path).open("wb") as stream:
            yield stream
        return
    real = Path(path).resolve()
    draft = draft_beside(real)
    try:
        with draft.open("wb") as file:
            yield file
        with suppress(OSError):  # it is new, or on a stick or a share that has no permissions
            shutil.copymode(real, draft)
        draft.replace(real)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def writing(path: str | os.PathLike[str]) -> Iterator[None]:
    """Turns a failure to write there into a message."""
    try:
        yield
    except OSError as error:
        remedy = "Choose another place"
        if isinstance(error, PermissionError):  # as on Windows, while Excel has the file open
            remedy = "Close it if it is open in another program, or choose another place"
        raise PlagdetError(f"Cannot write {path}: {error.strerror}. {remedy}.") from error
