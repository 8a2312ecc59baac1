"""From an analysis to comparisons: align, score, and keep one passage for each place."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from plagdet.arrays import Floats, Ints, ngram_hashes
from plagdet.detection import alignment, boxes
from plagdet.detection.analysis import Analysis
from plagdet.detection.exclusions import Exclusions
from plagdet.detection.maxent import sigmoid
from plagdet.detection.model import Steps
from plagdet.detection.passages import passage_features
from plagdet.detection.report import LOWEST_THRESHOLD, Comparison, Exclusion, Passage, Settings
from plagdet.features.collection import Collection
from plagdet.text.document import Document
from plagdet.text.span import Span

_SURE = 0.9


def candidates(analysis: Analysis, steps: Steps) -> Ints:
    fragments = alignment.linked(analysis, steps.link)
    found = alignment.joined(analysis, steps.join, fragments)
    found = alignment.with_edges(analysis, steps.edge, found)
    return alignment.trimmed(analysis, steps.trim, found)


def detect(
    analysis: Analysis, exclusions: Exclusions, steps: Steps, settings: Settings
) -> tuple[list[Document], list[Comparison]]:
    """The documents with their given wording marked, and the pairs that have a match.

    A lone pair is always among them.
    """
    collection = analysis.collection
    matches: dict[tuple[int, int], list[Passage]] = defaultdict(list)
    if len(collection.documents) == 2:
        matches[0, 1] = []
    found = exclusions.cut_out(candidates(analysis, steps))
    if len(found):
        features = passage_features(analysis, found)
        shares = steps.passage.contributions(features, collection.classmates)
        probability = sigmoid(np.asarray(sum(shares.values())))
        floor = min(LOWEST_THRESHOLD, settings.threshold)
        for row in _one_for_each_place(collection, found, probability, floor):
            box = found[row]
            a, b = collection.document_of_word[box[boxes.STARTS]].tolist()
            evidence = {name: float(shares[name][row]) for name in analysis.views}
            matches[a, b].append(
                Passage(
                    *_spans(collection, box),
                    "verbatim" if _is_verbatim(collection, box) else "reworded",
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


def _one_for_each_place(
    collection: Collection, found: Ints, probability: Floats, floor: float
) -> list[int]:
    """The rows to report, in the text's order. No two overlap in the first of their documents."""
    rows = np.flatnonzero(probability >= floor)
    # A part gives way to a larger passage around it that is about as sure.
    part, whole = (rows[side] for side in boxes.nearby(found[rows], found[rows]))
    is_run = boxes.sizes(found)[:, 0] == boxes.sizes(found)[:, 1]
    size = boxes.sizes(found).sum(axis=1)
    sure = probability[whole] >= np.minimum(probability[part], _SURE)
    rows = np.setdiff1d(rows, part[sure & (size[whole] > size[part]) & is_run[part]])

    kept = []
    taken: dict[tuple[int, int], set[int]] = defaultdict(set)
    for row in rows[np.argsort(-probability[rows], kind="stable")].tolist():
        a, b = collection.document_of_word[found[row, boxes.STARTS]].tolist()
        words = range(*found[row, :2])
        if taken[a, b].isdisjoint(words):
            taken[a, b].update(words)
            kept.append(row)
    return sorted(kept, key=lambda row: found[row, 0])


def _spans(collection: Collection, box: Ints) -> tuple[Span, Span]:
    return collection.span(*box[:2])[1], collection.span(*box[2:])[1]


def _is_verbatim(collection: Collection, box: Ints) -> bool:
    """Whether nearly every run of three words on each side is on the other too."""
    a, b = (ngram_hashes(collection.ids[slice(*side)], 3) for side in np.split(box, 2))
    return bool(min(np.isin(a, b).mean(), np.isin(b, a).mean()) >= 0.9)
