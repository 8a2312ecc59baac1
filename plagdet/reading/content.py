"""What a format's reader finds in a file."""

from dataclasses import dataclass
from typing import NamedTuple

from plagdet.text.notices import Notice
from plagdet.text.span import Span

PICTURE_MARK = "\ufdd4"
"""A noncharacter. As a paragraph of its own, it holds a picture's place in the text."""

Box = tuple[float, float, float, float]
"""Left, bottom, right and top, in points."""
Margins = tuple[float, ...]
"""Left, top, right and bottom, as shares of a picture's width and height."""


class Picture(NamedTuple):
    raw: bytes
    """A picture file, or a PDF. Empty for handwriting that is drawn in strokes."""
    frame: int = 0
    """Which of its pages, from 0."""
    is_page: bool = False
    """False for what may be only an illustration."""
    cropped: Margins = (0, 0, 0, 0)
    """What the document does not show of it."""
    area: Box | None = None
    """The part of a PDF's page."""
    scale: float = 1.0
    """Pixels to the point, in a PDF."""
    with_text: bool = False
    """Whether the PDF's own letters are drawn too."""


@dataclass(frozen=True)
class Content:
    """The fields of a `Document` that come from the file's bytes, and its unread pictures."""

    text: str
    page_starts: tuple[int, ...] = ()
    block_quotes: tuple[Span, ...] = ()
    note_marks: tuple[int, ...] = ()
    note_pages: tuple[tuple[int, int], ...] = ()
    notices: tuple[Notice, ...] = ()
    pictured: tuple[Span, ...] = ()
    pictures: tuple[Picture, ...] = ()
    """One for each `PICTURE_MARK` in the text."""
