"""What a model said of each pair, beside what was true."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from plagdet.detection.detector import Detector
from plagdet.evaluation.metrics import Tally, tally
from plagdet.results import DEFAULT_THRESHOLD
from plagdet.training.corpora.cases import Case, Copy
from plagdet.training.examples import PreparedCase


class Outcome(NamedTuple):
    corpus: str
    suspect: str
    source: str
    copied: bool
    kind: str
    level: str
    probability: float = 0
    flagged: bool = False
    graded_as: str = ""
    tally: Tally | None = None


def truths(case: Case) -> Iterator[tuple[Outcome, list[Copy]]]:
    """Every pair of the case with nothing found in it yet, and its copies."""
    copies = defaultdict(list)
    for copy in case.copies:
        copies[frozenset((copy.suspect, copy.source))].append(copy)
    for a, b in combinations((document.name for document in case.documents), 2):
        own = copies.get(frozenset((a, b)), [])
        kinds = {copy.kind for copy in own} or {""}
        kind = kinds.pop() if len(kinds) == 1 else "mixed"
        yield Outcome(case.corpus, a, b, bool(own), kind, case.level), own


def outcomes(example: PreparedCase, detector: Detector) -> Iterator[Outcome]:
    found = {
        (pair.suspect.name, pair.source.name): pair.at(DEFAULT_THRESHOLD)
        for pair in example.judged_by(detector)
    }
    for truth, copies in truths(example.case):
        pair = found.get((truth.suspect, truth.source))
        marked = [
            (c.suspect_span, c.source_span)
            if c.suspect == truth.suspect
            else (c.source_span, c.suspect_span)
            for c in copies
        ]
        passages = pair.passages if pair else ()
        yield truth._replace(
            probability=pair.probability if pair else 0.0,
            flagged=bool(passages),
            tally=tally(marked, passages) if example.case.has_spans else None,
        )
