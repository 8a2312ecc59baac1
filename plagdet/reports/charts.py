"""The numbers behind a class's two charts. The templates draw them."""

import math
from typing import NamedTuple

from plagdet.results import LOWEST_THRESHOLD, Comparison, Report
from plagdet.text.document import Document

BARS = 16


class Bar(NamedTuple):
    low: float
    high: float
    flagged: int
    near_misses: int

    @property
    def pairs(self) -> int:
        return self.flagged + self.near_misses


class Graph(NamedTuple):
    places: dict[Document, tuple[float, float]]
    """On a circle of radius 1."""
    links: list[Comparison]


def along_axis(probability: float) -> float:
    """From 0 at the lowest probability that is kept, to 1."""
    return max(0.0, (probability - LOWEST_THRESHOLD) / (1 - LOWEST_THRESHOLD))


def spread(report: Report) -> list[Bar]:
    """How many pairs there are at each probability."""
    flags: list[list[bool]] = [[] for _ in range(BARS)]
    for pair in report.pairs:
        flags[min(int(along_axis(pair.probability) * BARS), BARS - 1)].append(pair.flagged)
    width = (1 - LOWEST_THRESHOLD) / BARS
    lows = (LOWEST_THRESHOLD + bar * width for bar in range(BARS))
    return [
        Bar(low, low + width, flagged.count(True), flagged.count(False))
        for low, flagged in zip(lows, flags, strict=True)
    ]


def graphs(report: Report) -> list[Graph]:
    circles = [
        {document: _on_circle(i / len(group)) for i, document in enumerate(group)}
        for group in report.groups
    ]
    pairs = report.flagged_pairs
    return [
        Graph(places, [p for p in pairs if p.suspect in places and p.source in places])
        for places in circles
    ]


def _on_circle(turn: float) -> tuple[float, float]:
    return round(math.sin(turn * math.tau), 3), round(-math.cos(turn * math.tau), 3)
