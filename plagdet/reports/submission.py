"""One student's texts, with each place that matches given to one source."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from plagdet.reports import naming, wording
from plagdet.reports.findings import Finding
from plagdet.results import DECIDED, SIDES, Exclusion, Passage, Report, Side
from plagdet.review.roster import Student
from plagdet.text.document import Document
from plagdet.text.quotations import cited_quotations
from plagdet.text.span import Span

COLOURS = 8
GROUPS = {
    "none": "No credit",
    **wording.CREDITS,
    "credited": "Properly credited, not counted",
    "decided": "Set aside by the reviewer",
    "other": "Other matches, not counted",
}
MOSTLY = 0.8


@dataclass(eq=False)
class Source:
    name: naming.Name
    role: str | None
    number: int | None = None
    """Its rank. None if it has no share of its own."""
    share: float = 0.0
    also: list[Source] = field(default_factory=list)
    """Other texts that have one of its passages."""
    pairs: list[int] = field(default_factory=list)
    first: Match | None = None
    left_out: bool = False

    @property
    def title(self) -> str:
        """On one line. An archived author is not to be taken for a classmate."""
        return str(self.name) if self.role else self.name.main

    @property
    def style(self) -> str:
        return f"source-{(self.number - 1) % COLOURS + 1}" if self.number else "muted"


@dataclass(eq=False)
class Match:
    finding: Finding
    side: Side
    other_side: Side
    index: int
    """Of its pair, among the comparisons."""
    source: Source
    group: str
    label: str = ""
    also: list[Match] = field(default_factory=list)
    """Other texts' matches at the same place."""

    def __post_init__(self) -> None:
        self.id = f"{self.index}-{self.finding.id}"
        self.span, self.words = self.finding.span(self.side), self.finding.words(self.side)
        self.length = self.words.stop - self.words.start

    @property
    def style(self) -> str:
        return self.source.style if self.finding.counts else "muted"

    @property
    def ids(self) -> str:
        """What a decision on it covers: the passage, whoever else has it."""
        inside = (m for m in self.also if _overlap(m, self) >= MOSTLY * m.length)
        return " ".join(match.id for match in (self, *inside))


class Piece(NamedTuple):
    text: str
    match: Match | None
    opens: list[Match]
    page: int | None


class SubmissionView:
    def __init__(self, report: Report, student: Student) -> None:
        self._report, self.student = report, student
        self.documents = student.submission.documents if student.submission else ()
        self._sources: dict[object, Source] = {}
        for rank, share in enumerate(student.submission.sources if student.submission else (), 1):
            source = self._source(share.documents[0])
            source.number, source.share = rank, share.share
        self._shown = {d: _one_for_each_place(self._found(d)) for d in self.documents}
        self.matches = [match for matches in self._shown.values() for match in matches]
        self.sources = [source for source in self._sources.values() if source.number]
        self.left_out = [source for source in self._sources.values() if source.left_out]
        numbers = Counter[str]()
        for match in self.matches:
            source = match.source
            prefix = "C" if match.group == "credited" else "N"
            if match.finding.counts:
                prefix, source.first = f"{source.number}.", source.first or match
                others = (m.source for m in match.also if m.source is not source)
                source.also = list(dict.fromkeys([*source.also, *others]))
            numbers[prefix] += 1
            match.label = f"{prefix}{numbers[prefix]}"

    def groups(self) -> list[tuple[str, list[Match]]]:
        found = ((title, [m for m in self.matches if m.group == g]) for g, title in GROUPS.items())
        return [(title, matches) for title, matches in found if matches]

    def pieces(self, document: Document) -> Iterator[Piece]:
        """The whole text, in order. Where matches overlap, the larger source's shows."""
        opening = defaultdict(list)
        for match in self._shown[document]:
            opening[match.span.start].append(match)
        pages = {start: number for number, start in enumerate(document.page_starts, 1)}
        cuts = {0, len(document.text), *pages, *(e for m in self._shown[document] for e in m.span)}
        over: list[Match] = []
        for start, end in pairwise(sorted(cuts)):
            over = [match for match in over if match.span.end > start] + opening[start]
            top = min(over, key=_precedence, default=None)
            yield Piece(document[Span(start, end)], top, opening[start], pages.get(start))

    def _source(self, document: Document) -> Source:
        report = self._report
        if (party := report.party(document)) not in self._sources:
            is_source = report.role(document) != "submission"
            own = is_source and document.author == self.student.name
            role = [naming.role_label(report, document), wording.OWN_WORK if own else None]
            name = naming.name_of(document, is_source)
            self._sources[party] = Source(name, ", ".join(filter(None, role)) or None)
        return self._sources[party]

    def _found(self, document: Document) -> Iterator[Match]:
        for index, pair in enumerate(self._report.comparisons):
            if pair.suspect is not document and pair.source is not document:
                continue
            side, other = SIDES if pair.suspect is document else SIDES[::-1]
            source = self._source(getattr(pair, other))
            source.pairs.append(index)
            source.left_out |= any(match.reason == "left-out" for match in pair.excluded)
            is_classmate = self._report.role(pair.source) == "submission"
            matches: list[Passage | Exclusion] = [*pair.matches, *pair.excluded]
            for match in matches:
                group = _group(match, pair.settings.threshold, side)
                span = getattr(match, side)
                is_quoted = isinstance(match, Exclusion) and match.reason == "quoted"
                # Between classmates, the quotation may be the other's alone.
                if is_quoted and is_classmate and not _quotes(document, span):
                    group = "other"
                finding = Finding(pair, match, 0, group in ("none", *wording.CREDITS))
                yield Match(finding, side, other, index, source, group)


def _quotes(document: Document, span: Span) -> bool:
    return any(map(span.overlaps, document.once(cited_quotations)))


def _group(match: Passage | Exclusion, threshold: float, side: Side) -> str:
    if isinstance(match, Exclusion):
        if match.reason in DECIDED:
            return "decided"
        return "credited" if match.reason in ("quoted", "cited") else "other"
    if match.probability < threshold:
        return "other"
    return "credited" if match.quoted_by == side else match.credit


def _precedence(match: Match) -> tuple[int, float, int]:
    if match.finding.counts:
        return 0, match.source.number or float("inf"), -match.length
    return list(GROUPS).index(match.group), match.source.role is None, -match.length


def _overlap(one: Match, other: Match) -> int:
    return min(one.words.stop, other.words.stop) - max(one.words.start, other.words.start)


def _one_for_each_place(found: Iterator[Match]) -> list[Match]:
    """In the text's order. A match that adds nothing is listed under the one that has its words."""
    shown: list[Match] = []
    holders: dict[str, dict[int, Match]] = defaultdict(dict)
    for match in sorted(found, key=_precedence):
        counts = match.finding.counts
        held = holders["counted" if counts else match.group]
        words = range(match.words.start, match.words.stop)
        others = Counter(filter(None, map(held.get, words)))
        if counts:
            is_new = bool(match.source.number) and others.total() < match.length
        else:
            is_new = 2 * others.total() <= match.length or bool(match.finding.match.note)
        for other, shared in others.items():
            if 2 * shared >= min(match.length, other.length):
                other.also.append(match)
        if is_new:
            shown.append(match)
            held.update({word: match for word in words if word not in held})
    return sorted(shown, key=lambda match: match.span)
