"""A person's decisions about a scan. Those that change what is looked for check it again."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from plagdet.detection.detector import Detector
from plagdet.results import Comparison, Exclusion, Passage, Report
from plagdet.review.amending import excluding
from plagdet.review.anonymity import HIDDEN, anonymised, hidden_authors, redactor_for
from plagdet.review.rechecking import Changes, Recheck, recheck, require_effect
from plagdet.review.redaction import Redactor
from plagdet.text.document import Document
from plagdet.text.span import Span


class MatchId(NamedTuple):
    """A match, by the names of its two files. A new check may number the pairs otherwise."""

    a: str
    b: str
    suspect: Span
    source: Span

    def covers(self, match: Passage | Exclusion | MatchId) -> bool:
        """Whether a match of the same pair is this one, though its ends may have moved."""
        shares = _share(match.suspect, self.suspect), _share(match.source, self.source)
        return min(shares) > 0 and max(shares) >= 0.5

    def among[Match: (Passage, Exclusion)](self, matches: Iterable[Match]) -> list[Match]:
        found = list(filter(self.covers, matches))
        return [m for m in found if (m.suspect, m.source) == self[2:]] or found


class Note(NamedTuple):
    match: MatchId
    text: str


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
    redactor: Redactor | None = None
    """What made `anonymous`. The reviewer's notes pass through it too."""
    also_hidden: tuple[str, ...] = ()
    """Names and other wording that the reviewer added to those that are hidden."""
    left_out: tuple[tuple[str, str], ...] = ()
    """Pairs of files of which no match counts."""
    match_notes: tuple[Note, ...] = ()
    student_notes: Mapping[str, str] = field(default_factory=dict)
    read_students: tuple[str, ...] = ()
    read_pairs: tuple[tuple[str, str], ...] = ()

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
            if (index := self.index_of(match[:2])) is not None:
                chosen = match.among(pairs[index].matches)
                pairs[index] = excluding(pairs[index], chosen, "dismissed")
        for names in self.left_out:
            if (index := self.index_of(names)) is not None:
                pairs[index] = excluding(pairs[index], pairs[index].matches, "left-out")
        for match, text in self.match_notes:
            if (index := self.index_of(match[:2])) is not None:
                pairs[index] = _noted(pairs[index], match, self._shown(text))
        notes = {self.shown_author(a): self._shown(t) for a, t in self.student_notes.items()}
        marked = report.templates[len(report.templates) - len(self.assignment) :]
        return replace(
            report,
            comparisons=tuple(pairs),
            notes=notes,
            marked_wording=tuple(template.text for template in marked),
        )

    def _shown(self, text: str) -> str:
        return self.redactor.text(text) if self.redactor else text

    @cached_property
    def _hidden_authors(self) -> dict[str, str]:
        return hidden_authors(self.checked) if self.hides_names else {}

    def shown_author(self, real: str) -> str:
        return self._hidden_authors.get(real, HIDDEN if self.hides_names else real)

    def real_author(self, shown: str) -> str:
        return next((real for real, name in self._hidden_authors.items() if name == shown), shown)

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

    @cached_property
    def _indexes(self) -> dict[tuple[str, str], int]:
        return {names: index for index, names in enumerate(self.names)}

    def index_of(self, names: tuple[str, str]) -> int | None:
        return self._indexes.get(names)

    def match(self, pair: int, suspect: Span, source: Span) -> MatchId:
        return MatchId(*self.names[pair], suspect, source)

    def at(self, threshold: float) -> Review:
        return replace(self, threshold=threshold)

    def hiding_names(self, hide: bool = True) -> Review:
        if not hide:
            return replace(self, anonymous=None, redactor=None)
        redactor = redactor_for(self.checked, self.also_hidden)
        return replace(self, anonymous=anonymised(self.checked, redactor), redactor=redactor)

    def hiding_also(self, texts: Iterable[str]) -> Review:
        """In place of those that were added before."""
        added = tuple(dict.fromkeys(filter(None, map(str.strip, texts))))
        return replace(self, also_hidden=added).hiding_names(self.hides_names)

    def leaving_out(self, pairs: Iterable[int], leave: bool = True) -> Review:
        """Stop counting every match of these comparisons, or count them again."""
        names = [self.names[pair] for pair in pairs]
        others = (pair for pair in self.left_out if pair not in names)
        return replace(self, left_out=(*others, *(names if leave else ())))

    def noting(self, match: MatchId, text: str) -> Review:
        """An empty text takes the note away."""
        notes = [n for n in self.match_notes if n.match[:2] != match[:2] or not n[0].covers(match)]
        new = [Note(match, text.strip())] if text.strip() else []
        return replace(self, match_notes=(*notes, *new))

    def noting_student(self, author: str, text: str) -> Review:
        notes = {**self.student_notes, author: text.strip()}
        return replace(self, student_notes={name: note for name, note in notes.items() if note})

    def dismissing(self, match: MatchId) -> Review:
        return replace(self, dismissed=(*self.dismissed, match))

    def restoring(self, match: MatchId) -> Review:
        kept = (m for m in self.dismissed if (m.a, m.b) != match[:2] or not m.covers(match))
        return replace(self, dismissed=tuple(kept))

    def marking(self, text: str, detector: Detector) -> Review:
        """Give a text to the detector as one more template."""
        require_effect(text, self.checked)
        assignment = tuple(dict.fromkeys([*self.assignment, text]))
        return self.changed(replace(self.changes, assignment=assignment), detector)

    def unmarking(self, text: str, detector: Detector) -> Review:
        assignment = tuple(marked for marked in self.assignment if marked != text)
        return self.changed(replace(self.changes, assignment=assignment), detector)

    def counting_common(self, count: bool, detector: Detector) -> Review:
        return self.changed(replace(self.changes, count_common=count), detector)

    def changed(self, changes: Changes, detector: Detector) -> Review:
        earlier = [Changes(), *(done.changes for done in self.rechecks)]
        if changes in earlier:
            rechecks = self.rechecks[: earlier.index(changes)]
        else:
            new = recheck(self.scanned, changes, detector, self.lone_pair, self.weights_sha256)
            rechecks = (*self.rechecks, new)
        return replace(self, rechecks=rechecks).hiding_names(self.hides_names)


def _noted(pair: Comparison, match: MatchId, note: str) -> Comparison:
    chosen: list[Passage | Exclusion] = [*match.among(pair.matches), *match.among(pair.excluded)]
    return replace(
        pair,
        matches=tuple(replace(m, note=note) if m in chosen else m for m in pair.matches),
        excluded=tuple(replace(m, note=note) if m in chosen else m for m in pair.excluded),
    )


def _share(span: Span, other: Span) -> float:
    """How much of a span lies inside another."""
    inside = min(span.end, other.end) - max(span.start, other.start)
    return max(0, inside) / max(1, span.end - span.start)
