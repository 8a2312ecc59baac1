"""Where one browser tab stands in a review."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import uuid4

from plagdet import api
from plagdet.detection.detector import Detector
from plagdet.errors import PlagdetError
from plagdet.progress import Progress
from plagdet.review.decisions import Review
from plagdet.review.roster import Student, is_lone_submission, roster
from plagdet.text.span import Span
from plagdet.ui import work

Place = str | tuple[str, str]
"""A student, or a pair of files, by their real names."""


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
    student: str | None = None
    """The real name of the student being read, or from whose view the pair was opened."""
    order: Sequence[Place] = ()
    """The list from which the student or pair was opened, as it was sorted and searched."""
    read: set[Place] = field(default_factory=set)
    """Kept beside the review, whose results would be worked out again at every change."""

    @classmethod
    def of(cls, review: Review) -> ReviewSession:
        session = cls(review, 0 if review.lone_pair else None)
        session.read.update(review.read_students, review.read_pairs)
        if is_lone_submission(review.checked):
            session.student = roster(review.checked)[0].name
        return session

    @property
    def place(self) -> Place | None:
        return self.student if self.opened is None else self.review.names[self.opened]

    def to_save(self) -> Review:
        return replace(
            self.review,
            read_students=tuple(sorted(p for p in self.read if isinstance(p, str))),
            read_pairs=tuple(sorted(p for p in self.read if not isinstance(p, str))),
        )

    def shown_student(self) -> Student | None:
        if self.student is None or self.opened is not None:
            return None
        name = self.review.shown_author(self.student)
        return next((s for s in roster(self.review.report) if s.name == name), None)

    def act(self, action: str, value: str, more: Sequence[str] = ()) -> None:
        """Follow a click in a view. `more` is a note's text, or the values of a row's list."""
        review = self.review
        if action == "open":
            self.go(review.names[int(value)])
            self.order = [review.names[int(row)] for row in more] or self.order
        elif action == "student":
            names = [review.real_author(student.name) for student in roster(review.report)]
            self.go(names[int(value)])
            self.order = [names[int(row)] for row in more]
        elif action == "mark-common":
            self.mark(review.checked.common[int(value)].text)
        elif action == "count-common":
            self.waiting.append(lambda r, detector: r.counting_common(value == "yes", detector))
        elif action in ("leave-out", "include"):
            self.review = review.leaving_out(map(int, value.split()), action == "leave-out")
        elif value == "student" and self.student is not None:
            self.review = review.noting_student(self.student, *more)
        elif self.place is not None:
            for match in value.split():
                self._decide(action, [int(number) for number in match.split("-")], more)

    def _decide(self, action: str, numbers: list[int], more: Sequence[str]) -> None:
        """A match is four offsets, after its pair's index unless that pair is open."""
        pair = numbers[0] if len(numbers) > 4 or self.opened is None else self.opened
        match = self.review.match(pair, Span(*numbers[-4:-2]), Span(*numbers[-2:]))
        if action == "mark":
            self.mark(self.review.checked.comparisons[pair].suspect[match.suspect])
        elif action == "note":
            self.review = self.review.noting(match, *more)
        elif action == "dismiss":
            self.review = self.review.dismissing(match)
        else:
            self.review = self.review.restoring(match)

    def go(self, place: Place | None) -> None:
        if place is None:
            return
        self.read.add(place)
        if isinstance(place, str):
            self.student, self.opened = place, None
        else:
            self.opened = self.review.index_of(place)

    def neighbour(self, step: int) -> Place | None:
        if self.place not in self.order:
            return None
        number = self.order.index(self.place) + step
        return self.order[number] if 0 <= number < len(self.order) else None

    def close(self) -> None:
        if self.opened is None:
            self.student = None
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
