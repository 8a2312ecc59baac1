"""Where one browser tab stands in a review."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import uuid4

from plagdet import api
from plagdet.detection.detector import Detector
from plagdet.errors import PlagdetError
from plagdet.progress import Progress
from plagdet.review.decisions import Review
from plagdet.text.span import Span
from plagdet.ui import work


@dataclass
class ReviewSession:
    review: Review
    opened: int | None
    """The pair being read, as an index into the comparisons; None for the class's overview."""
    key: str = field(default_factory=lambda: uuid4().hex)
    """Keeps this review's widgets apart from an earlier one's."""
    waiting: list[Callable[[Review, Detector], Review]] = field(default_factory=list)
    """Decisions that need the detector. The page runs them, since a click cannot show progress."""
    known: dict[str, Any] = field(default_factory=dict)
    """The sentences that the encoder has read for this review."""

    def act(self, action: str, value: str) -> None:
        """Follow a click in a view."""
        if action == "open":
            self.opened = int(value)
        elif action == "mark-common":
            self.mark(self.review.checked.common[int(value)].text)
        elif action == "count-common":
            self.waiting.append(lambda r, detector: r.counting_common(value == "yes", detector))
        elif self.opened is not None:
            offsets = [int(offset) for offset in value.split("-")]
            match = self.review.match(self.opened, Span(*offsets[:2]), Span(*offsets[2:]))
            if action == "mark":
                self.mark(self.review.checked.comparisons[self.opened].suspect[match.suspect])
            elif action == "dismiss":
                self.review = self.review.dismissing(match)
            else:
                self.review = self.review.restoring(match)

    def close(self) -> None:
        self.opened = None

    def mark(self, text: str) -> None:
        if text.strip():
            self.waiting.append(lambda review, detector: review.marking(text, detector))

    def unmark(self, text: str) -> None:
        self.waiting.append(lambda review, detector: review.unmarking(text, detector))

    def check_again(self, progress: Progress) -> None:
        """A decision waits until it is done or refused, since any click interrupts the page."""
        while self.waiting:
            progress("Checking again", 0, 1)
            try:
                with api.detecting(progress, **work.OPTIONS) as detector:
                    resources = replace(detector.resources, known=self.known)
                    review = self.waiting[0](self.review, replace(detector, resources=resources))
            except PlagdetError:
                self.waiting.clear()
                raise
            if self.opened is not None:
                self.opened = review.index_of(self.review.names[self.opened])
            self.review = review
            del self.waiting[0]
