"""How good a set of findings is, against labelled copies."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from plagdet.detection.report import Comparison, Passage
from plagdet.text.span import Span
from plagdet.training.corpora import Case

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


def pan_score(results: Iterable[tuple[Case, Sequence[Passage]]]) -> PanScore:
    precisions, recalls, pieces, clean = [], [], [], []
    for case, passages in results:
        copies = list({(copy.suspect_span, copy.source_span) for copy in case.copies})
        found = [(passage.suspect, passage.source) for passage in passages]
        precisions += [_covered(match, copies)[0] for match in found]
        for share, count in (_covered(copy, found) for copy in copies):
            recalls.append(share)
            pieces += [count] if count else []
        clean += [] if copies else [bool(found)]
    means = fmean(precisions or [0]), fmean(recalls or [0]), fmean(pieces or [1])
    return PanScore(*means, len(clean), sum(clean))


def _covered(match: Match, others: list[Match]) -> tuple[float, int]:
    """The share of a match's characters that the others cover, and how many of them do."""
    hits = [other for other in others if all(map(Span.overlaps, match, other))]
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
        scores = {frozenset((c.suspect.name, c.source.name)): c.probability for c in comparisons}
        copied = dict.fromkeys(frozenset((copy.suspect, copy.source)) for copy in case.copies)
        copies += [scores.pop(pair, 0.0) for pair in copied]
        honest += scores.values()
        pairs += math.comb(len(case.documents), 2) - len(copied)
    return ClassScore(tuple(copies), tuple(sorted(honest, reverse=True)), pairs)
