"""What a comparison or a scan found. Every view renders these."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from plagdet.reading import NotChecked
from plagdet.text.document import Document
from plagdet.text.span import Span

Side = Literal["suspect", "source"]
Reason = Literal["quoted", "references", "template", "common"]

DEFAULT_THRESHOLD = 0.7
LOWEST_THRESHOLD = 0.2
"""Matches from this probability up are kept, so the threshold can move without a second run."""


@dataclass(frozen=True)
class Passage:
    suspect: Span
    source: Span
    kind: Literal["verbatim", "reworded"]
    probability: float
    evidence: Mapping[str, float]
    """Each feature set's contribution to the log-odds, against an ordinary innocent match."""
    quoted_by: Side | None = None
    """The side that gives this text as a cited quotation. It counts against the other alone."""


@dataclass(frozen=True)
class Exclusion:
    """A match that does not count."""

    suspect: Span
    source: Span
    reason: Reason


@dataclass(frozen=True)
class Settings:
    threshold: float
    features: tuple[str, ...]
    model: str
    encoder: str | None
    template: str | None = None
    count_quotes: bool = False
    count_references: bool = False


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

    def counted(self, side: Side) -> list[Span]:
        """The spans that count against one side."""
        return [getattr(p, side) for p in self.passages if p.quoted_by != side]

    def coverage(self, side: Side) -> float:
        return coverage(getattr(self, side), self.counted(side))

    def at(self, threshold: float) -> "Comparison":
        """The same findings under another threshold."""
        return replace(self, settings=replace(self.settings, threshold=threshold))


@dataclass(frozen=True)
class CommonText:
    """Wording that much of the class shares."""

    text: str
    files: tuple[str, ...]


@dataclass(frozen=True)
class Report:
    """A scanned class."""

    documents: tuple[Document, ...]
    sources: tuple[Document, ...]
    """Texts that the documents were compared with, but that were not compared with each other."""
    not_checked: tuple[NotChecked, ...]
    comparisons: tuple[Comparison, ...]
    common: tuple[CommonText, ...]
    settings: Settings

    @cached_property
    def pairs(self) -> tuple[Comparison, ...]:
        """Every pair with a passage or a near miss, strongest first."""
        found = (pair for pair in self.comparisons if pair.matches)
        return tuple(sorted(found, key=lambda pair: -pair.probability))

    def at(self, threshold: float) -> "Report":
        """The same findings under another threshold."""
        return replace(
            self,
            comparisons=tuple(pair.at(threshold) for pair in self.comparisons),
            settings=replace(self.settings, threshold=threshold),
        )


def coverage(document: Document, spans: Iterable[Span]) -> float:
    """The share of the author's own words that lie inside the spans."""
    own = ~document.words.mask(document.template)
    return float((document.words.mask(spans) & own).sum() / max(1, own.sum()))
