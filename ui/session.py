"""A review in the app, and where its reader stands in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from uuid import uuid4

from plagdet import api
from plagdet.detection.detector import Detector
from plagdet.reports.wording import count
from plagdet.results import Report
from plagdet.review.carrying import carried_over
from plagdet.review.decisions import Review
from plagdet.review.rechecking import Recheck
from plagdet.review.roster import Student, is_lone_submission, roster
from plagdet.text.span import Span
from plagdet.ui import checks
from plagdet.ui.forms import Form
from plagdet.ui.jobs import Job

Place = str | tuple[str, str]
"""A student, or a pair of files, by their real names."""
Position = tuple[str | None, tuple[str, str] | None]
"""The student and the pair that are open."""


@dataclass
class ReviewSession:
    review: Review
    form: Form
    """The inputs, to change and check again."""
    opened: int | None
    """The pair being read, as an index into the comparisons; None for the class's overview."""
    key: str = field(default_factory=lambda: uuid4().hex[:8])
    """Keeps this review's widgets and addresses apart from an earlier one's."""
    waiting: list[Callable[[Review, Detector], Review]] = field(default_factory=list)
    """Decisions that need the detector, until a job takes them."""
    rechecked: tuple[Recheck, ...] | None = None
    """What that job made of them, until the page shows it."""
    student: str | None = None
    """The real name of the student being read, or from whose view the pair was opened."""
    order: Sequence[Place] = ()
    """The list from which the student or pair was opened, as it was sorted and searched."""
    read: set[Place] = field(default_factory=set)
    """Kept beside the review, whose results would be worked out again at every change."""
    addresses: dict[Position, str | None] = field(default_factory=dict)
    """Random, since a browser's history must hold no names. The first view needs none."""

    @classmethod
    def of(cls, review: Review, form: Form) -> ReviewSession:
        session = cls(review, form, 0 if review.lone_pair else None)
        session.read.update(review.read_students, review.read_pairs)
        if is_lone_submission(review.checked):
            session.student = roster(review.checked)[0].name
        session.addresses[session._position] = None
        return session

    @property
    def _position(self) -> Position:
        return self.student, None if self.opened is None else self.review.names[self.opened]

    @property
    def address(self) -> str | None:
        return self.addresses.setdefault(self._position, uuid4().hex[:8])

    @property
    def inputs_address(self) -> str:
        return f"{self.key}-inputs"

    def visit(self, address: str | None) -> bool:
        """Open what the address stands for. False if an open pair has just gone from the result."""
        positions = {known: position for position, known in self.addresses.items()}
        self.student, names = positions.get(address, positions[None])
        self.opened = None if names is None else self.review.index_of(names)
        if names is not None and self.opened is None:
            del self.addresses[self.student, names]
            return False
        return True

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
        if not (review := self.review).checked.documents:  # closed, in another tab
            return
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

    def back(self) -> None:
        if self.opened is None:
            self.student = None
        self.opened = None

    def mark(self, text: str) -> None:
        if text.strip():
            self.waiting.append(lambda review, detector: review.marking(text, detector))

    def unmark(self, text: str) -> None:
        self.waiting.append(lambda review, detector: review.unmarking(text, detector))

    def check_again(self, job: Job) -> None:
        decisions, self.waiting = self.waiting, []
        rechecks = self.review.rechecks if self.rechecked is None else self.rechecked
        review = replace(self.review.hiding_names(False), rechecks=rechecks)
        with api.detecting(**checks.options(self.form, job)) as detector:
            for decide in decisions:
                review = decide(review, detector)
        job.stop_if_cancelled()
        self.rechecked = review.rechecks

    def catch_up(self) -> None:
        """Only a page renumbers the pairs, so a click always means the pair that was shown."""
        if (rechecks := self.rechecked) is not None:
            review, self.rechecked = replace(self.review, rechecks=rechecks), None
            self.review = review.hiding_names(review.hides_names)

    def succeeded_by(self, review: Review, job: Job) -> ReviewSession:
        """The session for a check of changed inputs, with the decisions made so far."""
        with api.detecting(**checks.options(self.form, job)) as detector:
            review = review.changed(self.review.changes, detector)
        review, lost = carried_over(self.to_save(), review)
        if lost:
            job.say(f"Dropped with text that is no longer there: {count(lost, 'decision')}.")
        return ReviewSession.of(review, self.form)

    def release(self) -> None:
        """Streamlit keeps the callbacks of tabs that have gone, and with them this object."""
        self.review = Review.of(Report((), (), (), (), (), self.review.scanned.settings))
        self.opened = self.student = self.rechecked = None
