"""Writing a file whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from plagdet.drafts import draft_beside
from plagdet.errors import PlagdetError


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
        with _named_last(draft) as file:
            yield file
        with suppress(OSError):  # it is new, or on a stick or a share that has no permissions
            shutil.copymode(real, draft)
        draft.replace(real)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _named_last(draft: Path) -> Iterator[BinaryIO]:
    """On Linux the draft has no name until it is whole, so a killed run leaves nothing."""
    try:
        unnamed = os.open(draft.parent, os.O_TMPFILE | os.O_RDWR, 0o666)
    except AttributeError, OSError:  # another system, or a disk without such files
        unnamed = None
    with draft.open("wb") if unnamed is None else os.fdopen(unnamed, "r+b") as file:
        yield file
        if unnamed is not None:
            file.flush()
            try:
                os.link(f"/proc/self/fd/{unnamed}", draft, follow_symlinks=True)
            except OSError:
                file.seek(0)
                with draft.open("wb") as copy:
                    shutil.copyfileobj(file, copy)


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
