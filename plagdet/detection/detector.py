"""From an analysis to comparisons: align, score, and keep one passage for each place."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from plagdet.arrays import Ints
from plagdet.detection import alignment, boxes
from plagdet.detection.analysis import Analysis
from plagdet.detection.exclusions import Exclusions
from plagdet.detection.maxent import sigmoid
from plagdet.detection.model import Steps
from plagdet.detection.passages import passage_features
from plagdet.detection.report import LOWEST_THRESHOLD, Comparison, Exclusion, Passage, Settings
from plagdet.detection.selection import is_verbatim, judgeable, one_for_each_place
from plagdet.features.collection import Collection
from plagdet.text.document import Document
from plagdet.text.span import Span


def candidates(analysis: Analysis, steps: Steps) -> Ints:
    fragments = alignment.linked(analysis, steps.link)
    fragments = alignment.joined(analysis, steps.join, fragments)
    found = alignment.with_edges(analysis, steps.edge, fragments)
    return alignment.trimmed(analysis, steps.trim, found)


def detect(
    analysis: Analysis, exclusions: Exclusions, steps: Steps, settings: Settings
) -> tuple[list[Document], list[Comparison]]:
    """The documents with their given wording marked, and the pairs that have a match.

    A lone pair is always among them.
    """
    collection = analysis.collection
    matches: dict[tuple[int, int], list[Passage]] = defaultdict(list)
    # A pair that shares nothing but a quotation is worth listing too.
    for a, b in collection.document_of_word[analysis.all_runs[:, boxes.STARTS]].tolist():
        matches[a, b] = []
    if len(collection.documents) == 2:
        matches[0, 1] = []
    found = judgeable(collection, exclusions.cut_out(candidates(analysis, steps)))
    if len(found):
        features = passage_features(analysis, found)
        shares = steps.passage.contributions(features, collection.classmates)
        probability = sigmoid(np.asarray(sum(shares.values())))
        floor = min(LOWEST_THRESHOLD, settings.threshold)
        for row, box in one_for_each_place(collection, found, probability, floor):
            a, b = collection.document_of_word[box[boxes.STARTS]].tolist()
            evidence = {name: float(shares[name][row]) for name in analysis.views}
            matches[a, b].append(
                Passage(
                    *_spans(collection, box),
                    "verbatim" if is_verbatim(collection, box) else "reworded",
                    float(probability[row]),
                    evidence,
                    exclusions.quoted_by(box),
                )
            )

    given = exclusions.given_spans()
    documents = [
        replace(d, template=tuple(given[d])) if d in given else d for d in collection.documents
    ]
    comparisons = []
    for (a, b), passages in sorted(matches.items()):
        excluded = (
            Exclusion(*_spans(collection, box), why) for box, why in exclusions.between(a, b)
        )
        # A stock phrase inside a passage is part of that passage.
        apart = (e for e in excluded if not any(e.suspect.overlaps(p.suspect) for p in passages))
        comparisons.append(
            Comparison(documents[a], documents[b], tuple(passages), tuple(apart), settings)
        )
    return documents, comparisons


def _spans(collection: Collection, box: Ints) -> tuple[Span, Span]:
    return collection.span(*box[:2])[1], collection.span(*box[2:])[1]
