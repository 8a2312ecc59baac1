"""A stretch of a text."""

from typing import NamedTuple


class Span(NamedTuple):
    """Half-open offsets, in code points."""

    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end
