"""What a document's reader should know."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Notice:
    kind: str
    detail: str
