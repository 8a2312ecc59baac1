"""A person's decisions, laid over a scan without running it again."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from plagdet.detection.origins.boilerplate import template_words
from plagdet.features.collection import Collection
from plagdet.results import SIDES, Comparison, Exclusion, Passage, Reason, Report
from plagdet.review.amending import amended, with_documents, with_template_name
from plagdet.review.anonymity import anonymised
from plagdet.text.document import Document
from plagdet.text.span import Span

FEWEST_OWN_WORDS = 12
"""A match that is mostly the assignment's still counts if this many other words are left."""


class MatchId(NamedTuple):
    pair: int
    """An index into the report's comparisons, whose order no decision changes."""
    suspect: Span
    source: Span


@dataclass(frozen=True)
class Review:
    scanned: Report
    threshold: float
    lone_pair: bool = False
    dismissed: tuple[MatchId, ...] = ()
    assignment: tuple[str, ...] = ()
    """Texts that the reviewer marked as the assignment's."""
    anonymous: Report | None = None
    """The scan without names, while they are hidden."""

    @classmethod
    def of(cls, result: Comparison | Report) -> Review:
        if isinstance(result, Comparison):
            return cls(Report.of(result), result.settings.threshold, lone_pair=True)
        return cls(result, result.settings.threshold)

    @cached_property
    def report(self) -> Report:
        """The scan as the decisions leave it."""
        report = (self.anonymous or self.scanned).at(self.threshold)
        marked = _marked(report, self.assignment)
        pairs = list(report.comparisons)
        for index, pair in enumerate(pairs):
            if pair.suspect in marked or pair.source in marked:
                given = [match for match in pair.matches if _is_given(pair, match, marked)]
                pairs[index] = _excluding(pair, given, "template")
        for index, *spans in self.dismissed:
            chosen = [m for m in pairs[index].matches if [m.suspect, m.source] == spans]
            pairs[index] = _excluding(pairs[index], chosen, "dismissed")
        report = replace(report, comparisons=tuple(pairs))
        return _with_marks(report, marked) if marked else report

    @property
    def result(self) -> Comparison | Report:
        """What the review was made of, as the decisions leave it."""
        return self.report.comparisons[0] if self.lone_pair else self.report

    @property
    def hides_names(self) -> bool:
        return self.anonymous is not None

    def at(self, threshold: float) -> Review:
        return replace(self, threshold=threshold)

    def hiding_names(self, hide: bool = True) -> Review:
        return replace(self, anonymous=anonymised(self.scanned) if hide else None)

    def dismissing(self, match: MatchId) -> Review:
        return replace(self, dismissed=(*self.dismissed, match))

    def restoring(self, match: MatchId) -> Review:
        return replace(self, dismissed=tuple(m for m in self.dismissed if m != match))

    def marking(self, text: str) -> Review:
        """Treat a text as the assignment's, in every document."""
        return replace(self, assignment=tuple(dict.fromkeys([*self.assignment, text])))

    def marking_match(self, match: MatchId) -> Review:
        pair = (self.anonymous or self.scanned).comparisons[match.pair]
        return self.marking(pair.suspect[match.suspect])

    def unmarking(self, text: str) -> Review:
        return replace(self, assignment=tuple(t for t in self.assignment if t != text))


def _excluding(pair: Comparison, matches: list[Passage], reason: Reason) -> Comparison:
    return replace(
        pair,
        matches=tuple(match for match in pair.matches if match not in matches),
        excluded=(*pair.excluded, *(Exclusion(m.suspect, m.source, reason) for m in matches)),
    )


def _marked(report: Report, texts: tuple[str, ...]) -> dict[Document, list[Span]]:
    """Where the documents repeat the texts."""
    found: dict[Document, list[Span]] = {}
    if texts:
        collection = Collection(report.documents + report.sources)
        given = np.any([template_words(collection, Document.from_text(t)) for t in texts], axis=0)
        for first, stop in collection.stretches(given).tolist():
            document, span = collection.span(first, stop)
            found.setdefault(document, []).append(span)
    return found


def _with_marks(report: Report, marked: dict[Document, list[Span]]) -> Report:
    documents = {d: amended(d, template=(*d.template, *spans)) for d, spans in marked.items()}
    origins = filter(None, [report.settings.template, "Wording marked by the reviewer"])
    return with_template_name(with_documents(report, documents), "; ".join(origins))


def _is_given(pair: Comparison, match: Passage, marked: dict[Document, list[Span]]) -> bool:
    for side in SIDES:
        document: Document = getattr(pair, side)
        inside = document.words.within(getattr(match, side))
        given = document.words.mask(marked.get(document, ()))[inside]
        if np.count_nonzero(~given) < min(FEWEST_OWN_WORDS, len(given) / 2):
            return True
    return False
