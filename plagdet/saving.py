"""Writing a file whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


def draft_beside(path: Path) -> Path:
    return path.with_name(f".plagdet-{os.urandom(8).hex()}")


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A draft beside the file, which takes its place only if the writing ends well."""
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
