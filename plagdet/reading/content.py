"""What a format's reader finds in a file."""

from dataclasses import dataclass

from plagdet.text.notices import Notice
from plagdet.text.span import Span


@dataclass(frozen=True)
class Content:
    """The fields of a `Document` that come from the file's bytes."""

    text: str
    page_starts: tuple[int, ...] = ()
    block_quotes: tuple[Span, ...] = ()
    note_marks: tuple[int, ...] = ()
    note_pages: tuple[tuple[int, int], ...] = ()
    notices: tuple[Notice, ...] = ()
    pictured: tuple[Span, ...] = ()
