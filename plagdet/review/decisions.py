"""A person's decisions about a scan. Those that change what is looked for check it again."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from plagdet.detection.detector import Detector
from plagdet.results import Comparison, Passage, Report
from plagdet.review.amending import excluding
from plagdet.review.anonymity import anonymised
from plagdet.review.rechecking import Changes, Recheck, recheck
from plagdet.text.document import Document
from plagdet.text.span import Span


class MatchId(NamedTuple):
    """A match, by the names of its two files. A new check may number the pairs otherwise."""

    a: str
    b: str
    suspect: Span
    source: Span

    def covers(self, match: Passage | MatchId) -> bool:
        """Whether a match of the same pair is this one, though its ends may have moved."""
        shares = _share(match.suspect, self.suspect), _share(match.source, self.source)
        return min(shares) > 0 and max(shares) >= 0.5


@dataclass(frozen=True)
class Review:
    scanned: Report
    threshold: float
    lone_pair: bool = False
    dismissed: tuple[MatchId, ...] = ()
    rechecks: tuple[Recheck, ...] = ()
    """The last is in force. The others are kept, so that undoing gives back the same result."""
    weights_sha256: str | None = None
    """That of the model that made the scan, if it is known."""
    anonymous: Report | None = None
    """The check in force without names, while they are hidden."""

    @classmethod
    def of(cls, result: Comparison | Report, templates: tuple[Document, ...] = ()) -> Review:
        """`templates` are those that a lone pair was compared with. A report has its own."""
        if isinstance(result, Comparison):
            return cls(Report.of(result, templates), result.settings.threshold, lone_pair=True)
        return cls(result, result.settings.threshold)

    @property
    def checked(self) -> Report:
        """The check in force, with its names and before any dismissal."""
        return self.rechecks[-1].report if self.rechecks else self.scanned

    @property
    def changes(self) -> Changes:
        return self.rechecks[-1].changes if self.rechecks else Changes()

    @property
    def assignment(self) -> tuple[str, ...]:
        """Texts that the reviewer marked as the assignment's."""
        return self.changes.assignment

    @cached_property
    def report(self) -> Report:
        """The scan as the decisions leave it. Its comparisons are in the order of `checked`."""
        report = (self.anonymous or self.checked).at(self.threshold)
        pairs = list(report.comparisons)
        for match in self.dismissed:
            if (index := self.index_of((match.a, match.b))) is not None:
                found = pairs[index].matches
                same = [m for m in found if (m.suspect, m.source) == (match.suspect, match.source)]
                chosen = same or list(filter(match.covers, found))
                pairs[index] = excluding(pairs[index], chosen, "dismissed")
        return replace(report, comparisons=tuple(pairs))

    @property
    def result(self) -> Comparison | Report:
        """What the review was made of, as the decisions leave it."""
        return self.report.comparisons[0] if self.lone_pair else self.report

    @property
    def hides_names(self) -> bool:
        return self.anonymous is not None

    @cached_property
    def names(self) -> list[tuple[str, str]]:
        """The real names in each comparison."""
        return [(pair.suspect.name, pair.source.name) for pair in self.checked.comparisons]

    def index_of(self, names: tuple[str, str]) -> int | None:
        return self.names.index(names) if names in self.names else None

    def match(self, pair: int, suspect: Span, source: Span) -> MatchId:
        return MatchId(*self.names[pair], suspect, source)

    def at(self, threshold: float) -> Review:
        return replace(self, threshold=threshold)

    def hiding_names(self, hide: bool = True) -> Review:
        return replace(self, anonymous=anonymised(self.checked) if hide else None)

    def dismissing(self, match: MatchId) -> Review:
        return replace(self, dismissed=(*self.dismissed, match))

    def restoring(self, match: MatchId) -> Review:
        kept = (m for m in self.dismissed if (m.a, m.b) != match[:2] or not m.covers(match))
        return replace(self, dismissed=tuple(kept))

    def marking(self, text: str, detector: Detector) -> Review:
        """Give a text to the detector as one more template."""
        assignment = tuple(dict.fromkeys([*self.assignment, text]))
        return self._with(replace(self.changes, assignment=assignment), detector)

    def unmarking(self, text: str, detector: Detector) -> Review:
        assignment = tuple(marked for marked in self.assignment if marked != text)
        return self._with(replace(self.changes, assignment=assignment), detector)

    def counting_common(self, count: bool, detector: Detector) -> Review:
        return self._with(replace(self.changes, count_common=count), detector)

    def _with(self, changes: Changes, detector: Detector) -> Review:
        earlier = [Changes(), *(done.changes for done in self.rechecks)]
        if changes in earlier:
            rechecks = self.rechecks[: earlier.index(changes)]
        else:
            new = recheck(self.scanned, changes, detector, self.lone_pair, self.weights_sha256)
            rechecks = (*self.rechecks, new)
        return replace(self, rechecks=rechecks).hiding_names(self.hides_names)


def _share(span: Span, other: Span) -> float:
    """How much of a span lies inside another."""
    inside = min(span.end, other.end) - max(span.start, other.start)
    return max(0, inside) / max(1, span.end - span.start)
