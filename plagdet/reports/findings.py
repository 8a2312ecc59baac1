"""A pair's matches, numbered, and its texts cut into the pieces that a page marks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from plagdet.features.thesaurus import are_synonyms
from plagdet.reports import wording
from plagdet.reports.likeness import Likeness, likeness
from plagdet.results import SIDES, Comparison, Exclusion, Passage, Side
from plagdet.text.document import Document
from plagdet.text.span import Span
from plagdet.text.stems import stem

CONTEXT_WORDS = 10

Run = tuple[Likeness | None, str]


@dataclass(frozen=True, eq=False)
class Finding:
    """A passage, a near miss or an excluded match."""

    pair: Comparison
    match: Passage | Exclusion
    number: int
    counts: bool

    @property
    def id(self) -> str:
        """Unlike its number, this stays the same through a review."""
        return "-".join(map(str, (*self.match.suspect, *self.match.source)))

    @property
    def style(self) -> str:
        return self.match.kind if self.counts and isinstance(self.match, Passage) else "muted"

    @property
    def title(self) -> str:
        if isinstance(self.match, Exclusion):
            return wording.REASONS[self.match.reason]
        return wording.KINDS[self.match.kind] if self.counts else "Near miss"

    def span(self, side: Side) -> Span:
        return getattr(self.match, side)

    def words(self, side: Side) -> slice:
        return getattr(self.pair, side).words.within(self.span(side))

    @cached_property
    def likeness(self) -> dict[Side, Sequence[Likeness | None]]:
        one, other = (getattr(self.pair, side).words.keys[self.words(side)] for side in SIDES)
        if self.style == "translated":  # few words can be the same, and none is worth marking
            return {"suspect": [None] * len(one), "source": [None] * len(other)}
        return dict(zip(SIDES, likeness(one, other, self._are_akin), strict=True))

    def _are_akin(self, one: str, other: str) -> bool:
        language = self.pair.suspect.language
        if language == self.pair.source.language == "en":
            return "synonyms" in self.pair.settings.features and are_synonyms(one, other)
        return stem(one, language) == stem(other, language)

    def runs(self, side: Side, span: Span | None = None) -> Iterator[Run]:
        """The text, or a part of it, in stretches of one likeness."""
        document: Document = getattr(self.pair, side)
        start, end = span = span or self.span(side)
        if self.counts:
            inside, first = document.words.within(span), self.words(side).start
            labels = self.likeness[side][inside.start - first : inside.stop - first]
            run_starts = [i for i in range(len(labels)) if i == 0 or labels[i] != labels[i - 1]]
            for i, stop in pairwise([*run_starts, len(labels)]):
                run = document.words.span(inside.start + i, inside.start + stop)
                yield None, document.text[start : run.start]
                start = min(run.end, end)
                yield labels[i], document.text[run.start : start]
        yield None, document.text[start:end]

    def context(self, side: Side) -> tuple[str, str]:
        """A few words before and after, so that a printed passage is seen in its place."""
        document: Document = getattr(self.pair, side)
        words, inside, span = document.words, self.words(side), self.span(side)
        first, stop = inside.start - CONTEXT_WORDS, inside.stop + CONTEXT_WORDS
        before = document.text[words.starts[first] if first > 0 else 0 : span.start]
        after = document.text[span.end : words.ends[stop - 1] if stop < len(words) else None]
        return "… " * (first > 0) + before, after + " …" * (stop < len(words))


class Piece(NamedTuple):
    """A stretch of a text over which the same findings lie."""

    runs: list[Run]
    findings: list[Finding]
    """The one that shows on top comes first."""
    opens: list[Finding]
    page: int | None
    """The page that starts here."""


def findings(pair: Comparison) -> list[Finding]:
    """Passages first, so that they are numbered from 1."""
    passages = pair.passages
    asides: list[Passage | Exclusion] = [*pair.near_misses, *pair.excluded]
    asides.sort(key=lambda match: match.suspect)
    matches: list[Passage | Exclusion] = [*passages, *asides]
    return [Finding(pair, m, n, n <= len(passages)) for n, m in enumerate(matches, 1)]


def pieces(document: Document, side: Side, found: Sequence[Finding]) -> Iterator[Piece]:
    """The whole text, in order. Findings may overlap, and may cross pages."""
    opening: dict[int, list[Finding]] = defaultdict(list)
    for finding in found:
        opening[finding.span(side).start].append(finding)
    pages = {start: number for number, start in enumerate(document.page_starts, 1)}
    cuts = {0, len(document.text), *pages, *(edge for f in found for edge in f.span(side))}
    over: list[Finding] = []
    for start, end in pairwise(sorted(cuts)):
        over = [f for f in over if f.span(side).end > start] + opening[start]
        over.sort(key=lambda finding: finding.number)
        span = Span(start, end)
        runs: list[Run] = list(over[0].runs(side, span)) if over else [(None, document[span])]
        yield Piece(runs, over, opening[start], pages.get(start))
