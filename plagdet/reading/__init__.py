"""Files to documents; folders to submissions."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from plagdet.reading.files import read
    from plagdet.reading.submissions.batch import read_batch, read_uploads
    from plagdet.reading.submissions.contents import Batch, NotChecked

__all__ = ["Batch", "NotChecked", "read", "read_batch", "read_uploads"]


def __getattr__(name: str) -> Any:
    """Import on first use, so that a parsing process starts without NumPy."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = "files" if name == "read" else "submissions.batch"
    return getattr(import_module(f"{__name__}.{module}"), name)
