"""Find copied and reworded passages, on your own computer."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from plagdet.api import align, compare, scan
    from plagdet.archive import Archive
    from plagdet.errors import PlagdetError
    from plagdet.evaluation.ablation import ablate
    from plagdet.reading import read
    from plagdet.results import Comparison, Report
    from plagdet.text.document import Document

__all__ = [
    "Archive",
    "Comparison",
    "Document",
    "PlagdetError",
    "Report",
    "ablate",
    "align",
    "compare",
    "read",
    "scan",
]


def __getattr__(name: str) -> Any:
    """Import on first use, so that `plagdet --help` loads nothing heavy."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    elsewhere = {
        "ablate": "plagdet.evaluation.ablation",
        "Archive": "plagdet.archive",
        "read": "plagdet.reading",
        "PlagdetError": "plagdet.errors",
    }
    module = elsewhere.get(name, "plagdet.api")
    return getattr(import_module(module), name)
