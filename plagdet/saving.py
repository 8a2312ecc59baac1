"""Writing a file whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A draft beside the file, which takes its place only if the writing ends well."""
    real = Path(path).resolve()
    draft = real.with_name(f".plagdet-{os.urandom(8).hex()}")
    try:
        with draft.open("wb") as file:
            yield file
        if real.exists():
            shutil.copymode(real, draft)
        draft.replace(real)
    finally:
        draft.unlink(missing_ok=True)
