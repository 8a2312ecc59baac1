"""What an input held."""

from dataclasses import dataclass

from plagdet.text.document import Document, Notice


@dataclass(frozen=True)
class NotChecked:
    file: str
    reason: str


@dataclass(frozen=True)
class Batch:
    """The documents that could be read, and the files that could not."""

    documents: tuple[Document, ...]
    not_checked: tuple[NotChecked, ...] = ()
    notices: tuple[Notice, ...] = ()
    """About the input as a whole, such as which of a table's columns were taken."""


def first_reason(not_checked: tuple[NotChecked, ...]) -> str:
    """In brackets, for a message. Empty if every file was read."""
    return "".join(f" ({file.file}: {file.reason})" for file in not_checked[:1])
