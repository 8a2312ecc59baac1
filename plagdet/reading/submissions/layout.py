"""What the user says about an input, in place of a guess."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Authors = Literal["files", "folders"]


@dataclass(frozen=True)
class Layout:
    authors: Authors | None = None
    """Whether each file or each folder is one author's."""
    author_column: str | None = None
    columns: tuple[str, ...] = ()
    """A table's columns of answers."""

    @classmethod
    def of(
        cls, authors: Authors | None, author_column: str | None, columns: str | Iterable[str]
    ) -> Layout:
        if authors not in (None, "files", "folders"):
            raise ValueError('`authors` is "files", "folders" or None.')
        listed = [columns] if isinstance(columns, str) else columns
        return cls(authors, author_column and str(author_column), tuple(map(str, listed)))


GUESSED = Layout()
