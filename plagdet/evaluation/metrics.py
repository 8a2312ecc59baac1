"""How good a set of findings is, against labelled copies."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from plagdet.results import Comparison, Passage
from plagdet.text.span import Span
from plagdet.training.corpora.cases import Case

Match = tuple[Span, Span]


@dataclass(frozen=True)
class PanScore:
    """PAN's measure of text alignment (Potthast et al. 2010), averaged over passages."""

    precision: float
    recall: float
    granularity: float
    clean_pairs: int
    alarms: int

    @property
    def plagdet(self) -> float:
        f1 = 2 * self.precision * self.recall / (self.precision + self.recall or 1)
        return f1 / math.log2(1 + self.granularity)


class Tally(NamedTuple):
    """One pair's part in PAN's measure. Tallies add up, field by field."""

    passages: float = 0
    precisions: float = 0
    copies: float = 0
    recalls: float = 0
    copies_hit: float = 0
    pieces: float = 0
    clean_pairs: float = 0
    alarms: float = 0

    def score(self) -> PanScore:
        return PanScore(
            self.precisions / (self.passages or 1),
            self.recalls / (self.copies or 1),
            self.pieces / self.copies_hit if self.copies_hit else 1,
            int(self.clean_pairs),
            int(self.alarms),
        )


def tally(marked: Iterable[Match], passages: Sequence[Passage]) -> Tally:
    copies = list(dict.fromkeys(marked))
    found = [(passage.suspect, passage.source) for passage in passages]
    recalled = [_covered(copy, found) for copy in copies]
    return Tally(
        passages=len(found),
        precisions=sum(_covered(match, copies)[0] for match in found),
        copies=len(copies),
        recalls=sum(share for share, _ in recalled),
        copies_hit=sum(pieces > 0 for _, pieces in recalled),
        pieces=sum(pieces for _, pieces in recalled),
        clean_pairs=not copies,
        alarms=bool(found) and not copies,
    )


def pan_score(results: Iterable[tuple[Case, Sequence[Passage]]]) -> PanScore:
    tallies = (
        tally(((copy.suspect_span, copy.source_span) for copy in case.copies), passages)
        for case, passages in results
    )
    return Tally(*map(sum, zip(*tallies, strict=True))).score()


def _covered(match: Match, others: list[Match]) -> tuple[float, int]:
    """The share of a match's characters that the others cover, and how many of them do."""
    hits = [other for other in others if all(map(Span.overlaps, match, other, strict=False))]
    covered = sum(
        len(set(range(*span)) & set().union(*(range(*hit[side]) for hit in hits)))
        for side, span in enumerate(match)
    )
    return covered / max(1, sum(span.end - span.start for span in match)), len(hits)


@dataclass(frozen=True)
class ClassScore:
    """The probabilities that scans gave to pairs with a copy, and to the others."""

    copies: tuple[float, ...]
    honest: tuple[float, ...]
    """Only those with a match, highest first."""
    honest_pairs: int

    def found(self, threshold: float) -> int:
        return sum(probability >= threshold for probability in self.copies)

    def alarms(self, threshold: float) -> int:
        return sum(probability >= threshold for probability in self.honest)

    def found_at_rate(self, rate: float) -> int:
        """The copies found by the loosest threshold that holds this rate of false alarms."""
        first_too_many = (*self.honest[int(rate * self.honest_pairs) :], 0)[0]
        return sum(probability > first_too_many for probability in self.copies)


def class_score(results: Iterable[tuple[Case, Sequence[Comparison]]]) -> ClassScore:
    copies: list[float] = []
    honest: list[float] = []
    pairs = 0
    for case, comparisons in results:
        reading = {source.name for source in case.sources} if case.on_a_reading else set()
        scores = {
            frozenset((pair.suspect.name, pair.source.name)): pair.probability
            for pair in comparisons
            if pair.source.name not in reading
        }
        copied = dict.fromkeys(frozenset((copy.suspect, copy.source)) for copy in case.copies)
        copies += [scores.pop(pair, 0.0) for pair in copied]
        honest += scores.values()
        pairs += math.comb(len(case.documents), 2) - len(copied)
    return ClassScore(tuple(copies), tuple(sorted(honest, reverse=True)), pairs)
