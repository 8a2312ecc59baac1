"""Whether a model's file is whole. A stamp spares reading it again until it changes."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from plagdet.encoders.pins import Pin
from plagdet.errors import PlagdetError

_QUICK_TO_HASH = 50_000_000  # bytes


def own_cache() -> Path:
    """Beside the downloaded models."""
    from huggingface_hub.constants import HF_ASSETS_CACHE

    return Path(HF_ASSETS_CACHE, "plagdet")


def version(file: Path) -> tuple[Path, int, int]:
    status = file.stat()
    return file.resolve(), status.st_size, status.st_mtime_ns


def matches(file: Path, pin: Pin) -> bool:
    if not file.is_file() or file.stat().st_size != pin.size:
        return False
    if is_stamped(file, pin.sha256):
        return True
    if pin.size > _QUICK_TO_HASH and not can_stamp():  # or every run would read it all
        return True
    return verify(file, pin)


def verify(file: Path, pin: Pin) -> bool:
    """Read the file, whatever its stamp says."""
    with file.open("rb") as opened:
        if hashlib.file_digest(opened, "sha256").hexdigest() != pin.sha256:
            return False
    stamp(file, pin.sha256)
    return True


def is_stamped(file: Path, content: str = "") -> bool:
    return file.is_file() and _stamp_file(file, content).exists()


def stamp(file: Path, content: str = "") -> None:
    """Remember that the file, at its present size and time, is whole."""
    if can_stamp():
        with suppress(OSError):  # a full disk only costs time
            _stamp_file(file, content).touch()


def can_stamp() -> bool:
    folder = own_cache() / "checked"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return os.access(folder, os.W_OK)


def _stamp_file(file: Path, content: str) -> Path:
    name = hashlib.sha256(repr((version(file), content)).encode()).hexdigest()
    return own_cache() / "checked" / name


@contextmanager
def parsing(file: Path) -> Iterator[None]:
    """Names the file that a library cannot load."""
    try:
        yield
    except Exception as error:  # each parser has its own
        if isinstance(error, PlagdetError | ImportError | MemoryError):
            raise
        from huggingface_hub.constants import HF_HUB_CACHE

        is_cached = file.is_relative_to(own_cache()) or file.is_relative_to(HF_HUB_CACHE)
        remedy = "Delete it, and plagdet will replace it" if is_cached else "Copy it there again"
        trouble = "is damaged or cut off"
        if isinstance(error, OSError) and error.strerror:
            trouble = f"cannot be read ({error.strerror})"
        raise PlagdetError(f"The model file {file} {trouble}. {remedy}.") from error
