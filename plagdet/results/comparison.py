"""What two documents share."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from plagdet.results.settings import Settings
from plagdet.text.document import Document
from plagdet.text.shares import coverage
from plagdet.text.span import Span

Side = Literal["suspect", "source"]
SIDES: tuple[Side, Side] = ("suspect", "source")
Kind = Literal["verbatim", "reworded", "translated"]
Reason = Literal[
    "quoted",
    "cited",
    "references",
    "template",
    "shared-source",
    "common",
    "standard",
    "dismissed",
    "left-out",
    "own-files",
    "other-question",
]
DECIDED: tuple[Reason, ...] = ("dismissed", "left-out")
"""The reasons that a reviewer gives."""
Credit = Literal["none", "quoted", "cited"]


@dataclass(frozen=True)
class Passage:
    suspect: Span
    source: Span
    kind: Kind
    probability: float
    evidence: Mapping[str, float]
    """Each feature set's contribution to the log-odds, against an ordinary innocent match."""
    quoted_by: Side | None = None
    """The side that gives this text as a cited quotation. It counts against the other alone."""
    credit: Credit = "none"
    """`quoted`: in marks, with no citation. `cited`: cited, but another's words without marks."""
    ladder: Mapping[str, float] = field(default_factory=dict)
    """For each feature set in use, the probability with it and those before it."""
    slips: tuple[str, ...] = ()
    """Misspellings that both sides have, and hardly anyone else."""
    note: str = ""
    """The reviewer's."""


@dataclass(frozen=True)
class Exclusion:
    """A match that does not count."""

    suspect: Span
    source: Span
    reason: Reason
    origin: str | None = None
    """For `shared-source`, the source that both draw on. None if only the class shows it."""
    note: str = ""
    """The reviewer's."""


@dataclass(frozen=True)
class Comparison:
    """Two documents and what they share."""

    suspect: Document
    source: Document
    matches: tuple[Passage, ...]
    """Passages and near misses together, in the suspect's order."""
    excluded: tuple[Exclusion, ...]
    settings: Settings

    @property
    def passages(self) -> tuple[Passage, ...]:
        return tuple(m for m in self.matches if m.probability >= self.settings.threshold)

    @property
    def near_misses(self) -> tuple[Passage, ...]:
        return tuple(m for m in self.matches if m.probability < self.settings.threshold)

    @property
    def flagged(self) -> bool:
        return bool(self.passages)

    @property
    def probability(self) -> float:
        """That of the strongest match; 0 where there is none."""
        return max((match.probability for match in self.matches), default=0.0)

    @property
    def same_author(self) -> bool:
        """Whether the source is the author's own earlier work, from an archive."""
        return self.suspect.author is not None and self.suspect.author == self.source.author

    @property
    def notes(self) -> list[str]:
        matches: list[Passage | Exclusion] = [*self.matches, *self.excluded]
        return [match.note for match in matches if match.note]

    @property
    def questions(self) -> list[str]:
        """Those of a table whose answers have a passage."""
        found = (self.suspect.question(passage.suspect) for passage in self.passages)
        return list(dict.fromkeys(filter(None, found)))

    @property
    def dismissals(self) -> int:
        return sum(match.reason in DECIDED for match in self.excluded)

    def counted(self, side: Side) -> list[Span]:
        """The spans that count against one side."""
        return [getattr(p, side) for p in self.passages if p.quoted_by != side]

    def coverage(self, side: Side) -> float:
        return coverage(getattr(self, side), self.counted(side))

    def at(self, threshold: float) -> Comparison:
        """The same findings under another threshold."""
        return replace(self, settings=replace(self.settings, threshold=threshold))
