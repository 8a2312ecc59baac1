"""Where one browser tab stands in a review."""

from dataclasses import dataclass, field
from uuid import uuid4

from plagdet.review.decisions import MatchId, Review
from plagdet.text.span import Span

DECISIONS = {
    "dismiss": Review.dismissing,
    "restore": Review.restoring,
    "mark": Review.marking_match,
}


@dataclass
class ReviewSession:
    review: Review
    opened: int | None
    """The pair being read, as an index into the comparisons; None for the class's overview."""
    key: str = field(default_factory=lambda: uuid4().hex)
    """Keeps this review's widgets apart from an earlier one's."""

    def act(self, action: str, value: str) -> None:
        """Follow a click in a view."""
        if action == "open":
            self.opened = int(value)
        elif self.opened is not None:
            offsets = [int(offset) for offset in value.split("-")]
            match = MatchId(self.opened, Span(*offsets[:2]), Span(*offsets[2:]))
            self.review = DECISIONS[action](self.review, match)

    def close(self) -> None:
        self.opened = None

    def mark(self, text: str) -> None:
        if text.strip():
            self.review = self.review.marking(text)

    def unmark(self, text: str) -> None:
        self.review = self.review.unmarking(text)
