"""Vectors for words and sentences."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from plagdet.embeddings.storage import load_vectors as load_vectors
    from plagdet.embeddings.storage import save_vectors as save_vectors
    from plagdet.embeddings.vectors import Vectors as Vectors

_MODULES = {"Vectors": "vectors", "load_vectors": "storage", "save_vectors": "storage"}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    """Import on first use, so that the detector loads only what it needs."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
