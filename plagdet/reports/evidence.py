"""Why a passage was found, as counts that a reader can check against the page."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from plagdet.arrays import Ints
from plagdet.reports import languages, wording
from plagdet.reports.findings import Finding
from plagdet.results import Passage, Report, Side
from plagdet.text.document import Document

RUN = 3
LONG_RUN = 12
"""A classmate with this many of a passage's words in a row has a part of the passage."""


class Classmates:
    """The runs of words in a class, indexed when they are first asked for."""

    def __init__(self, report: Report | None = None) -> None:
        self._documents = report.documents if report else ()
        self._authors = [document.author or document.name for document in self._documents]

    @cached_property
    def _index(self) -> tuple[Ints, Ints, Ints]:
        """Sorted hashes, the place of each in the class, and the document at each place."""
        runs = [document.once(_runs) for document in self._documents]
        hashes = np.concatenate(runs)
        order = np.argsort(hashes)
        return hashes[order], order, np.repeat(np.arange(len(runs)), list(map(len, runs)))

    def longest_runs(self, finding: Finding, side: Side) -> list[int] | None:
        """The longest stretch of the passage that each other student has. None without any."""
        own = {d.author or d.name for d in languages.texts(finding.pair)}
        if own.issuperset(self._authors):
            return None
        hashes, places, documents = self._index
        inside = finding.words(side)
        wanted = getattr(finding.pair, side).once(_runs)[inside][: 1 - RUN]
        first, stop = np.searchsorted(hashes, wanted), np.searchsorted(hashes, wanted, "right")
        hits = np.minimum(stop - first, 20 * len(self._documents))  # a text may repeat one phrase
        at = np.repeat(np.arange(len(wanted)), hits)
        found = places[np.arange(len(at)) + np.repeat(first - hits.cumsum() + hits, hits)]
        order = np.lexsort((at, found - at))
        at, found = at[order], found[order]
        goes_on = (np.diff(at, prepend=-2) == 1) & (np.diff(found, prepend=-2) == 1)
        starts = np.flatnonzero(~goes_on)
        longest = np.zeros(len(self._documents), int)
        np.maximum.at(longest, documents[found[starts]], np.diff(starts, append=len(at)) + RUN - 1)
        students: dict[str, int] = defaultdict(int)
        for author, length in zip(self._authors, longest.tolist(), strict=True):
            students[author] = max(students[author], length)
        return [length for author, length in students.items() if author not in own]


def counts(finding: Finding, side: Side = "suspect", classmates: Classmates | None = None) -> str:
    """One sentence, about the words on `side`."""
    pair = finding.pair
    other: Side = "source" if side == "suspect" else "suspect"
    document: Document = getattr(pair, side)
    keys, unit = document.words.keys[finding.words(side)], languages.unit(document)
    if isinstance(finding.match, Passage) and finding.match.kind == "translated":
        return f"{wording.count(len(keys), unit)} say the same in another language."
    theirs = getattr(pair, other).words.keys[finding.words(other)]
    same = in_same_order(keys, theirs)
    parts = [f"{same:,} of {wording.count(len(keys), unit)} are the same and in the same order"]
    labels = finding.likeness[side] if same < len(keys) else ()
    moved = max(0, labels.count("same") - same)
    akin = min(labels.count("synonym"), len(keys) - same - moved)
    if moved:
        parts.append(f"{moved:,} more {'is' if moved == 1 else 'are'} the same but moved")
    if akin:
        noun = "synonym" if languages.all_english(pair) else "different form"
        parts.append(f"1 more is a {noun}" if akin == 1 else f"{akin:,} more are {noun}s")
    if runs := classmates and classmates.longest_runs(finding, side):
        holders = sum(length >= LONG_RUN for length in runs)
        sharing = wording.count(holders, "other classmate shares", "other classmates share")
        parts.append(
            f"{sharing} {LONG_RUN} or more in a row"
            if holders
            else f"no other classmate shares more than {max(RUN - 1, *runs)} in a row"
        )
    return "; ".join(parts) + "."


def slips(passage: Passage) -> str | None:
    quoted = wording.listed(f"“{slip}”" for slip in passage.slips)
    return f"Both have the same unusual spelling: {quoted}." if quoted else None


def ladder(passage: Passage) -> list[tuple[str, float]]:
    """The probability from the first kind of evidence alone, and then with each further one."""
    named = ((wording.FEATURES.get(name, name), value) for name, value in passage.ladder.items())
    return [
        (f"+ {label.lower()}" if rung else f"{label} alone", value)
        for rung, (label, value) in enumerate(named)
    ]


def in_same_order(one: Sequence[str], other: Sequence[str]) -> int:
    """The length of the longest common subsequence, with a row of its table in one integer."""
    if one == other:
        return len(one)
    places: dict[str, int] = defaultdict(int)
    for place, key in enumerate(other):
        places[key] |= 1 << place
    row = full = (1 << len(other)) - 1
    for key in one:
        matched = row & places.get(key, 0)
        row = ((row + matched) | (row - matched)) & full
    return len(other) - row.bit_count()


def _runs(document: Document) -> Ints:
    """A hash of the run that starts at each word."""
    keys = document.words.keys
    padded = [*keys, *[document.name] * RUN]
    return np.fromiter(map(hash, zip(keys, padded[1:], padded[2:], strict=False)), np.int64)
