"""From judged boxes to results: one passage for each place, and the matches that do not count."""

from collections import defaultdict

from plagdet.arrays import Ints
from plagdet.detection.analysis import Analysis
from plagdet.detection.candidates import Judged
from plagdet.detection.maxent import sigmoid
from plagdet.detection.selection import one_for_each_place
from plagdet.detection.wording import kind_of
from plagdet.features import boxes
from plagdet.features.collection import Collection
from plagdet.results import LOWEST_THRESHOLD, Comparison, Exclusion, Passage, Settings
from plagdet.text.span import Span


def comparisons_from(analysis: Analysis, judged: Judged, settings: Settings) -> list[Comparison]:
    """The pairs that have a match. A lone pair is always among them."""
    collection, origins = analysis.collection, analysis.origins
    matches: dict[tuple[int, int], list[Passage]] = defaultdict(list)
    # A pair that shares nothing but a quotation is worth listing too.
    for a, b in collection.documents_in(analysis.runs).tolist():
        matches[a, b] = []
    if len(collection.documents) == 2:
        matches[0, 1] = []
    probability, floor = sigmoid(judged.log_odds), min(LOWEST_THRESHOLD, settings.threshold)
    for row, box in one_for_each_place(collection, judged.boxes, probability, floor):
        a, b = collection.document_of_word[box[boxes.STARTS]].tolist()
        evidence = {name: float(judged.shares[name][row]) for name in analysis.sets}
        matches[a, b].append(
            Passage(
                *_spans(collection, box),
                kind_of(collection, box),
                float(probability[row]),
                evidence,
                origins.quoted_by(box),
            )
        )

    documents, comparisons = origins.documents, []
    for (a, b), passages in sorted(matches.items()):
        excluded = (Exclusion(*_spans(collection, box), why) for box, why in origins.between(a, b))
        # A stock phrase inside a passage is part of that passage.
        apart = (e for e in excluded if not any(e.suspect.overlaps(p.suspect) for p in passages))
        comparisons.append(
            Comparison(documents[a], documents[b], tuple(passages), tuple(apart), settings)
        )
    return comparisons


def _spans(collection: Collection, box: Ints) -> tuple[Span, Span]:
    return collection.span(*box[:2])[1], collection.span(*box[2:])[1]
