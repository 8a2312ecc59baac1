"""From an analysis to comparisons: align, score, and keep one passage for each place."""

from collections import defaultdict

import numpy as np

from plagdet.arrays import Ints
from plagdet.detection import alignment, boxes
from plagdet.detection.analysis import Analysis
from plagdet.detection.exclusions import Exclusions
from plagdet.detection.maxent import Maxent, sigmoid
from plagdet.detection.model import Steps
from plagdet.detection.passages import exact_run_floor, outline_features
from plagdet.detection.screening import link_strength, screened, strongest
from plagdet.detection.selection import judgeable, kind_of, one_for_each_place
from plagdet.features.collection import Collection
from plagdet.features.view import Features
from plagdet.results import LOWEST_THRESHOLD, Comparison, Exclusion, Passage, Settings
from plagdet.text.span import Span

_DOUBT = 4  # log-odds that the sets below the encoder must have to spare, to overrule it


def candidates(analysis: Analysis, exclusions: Exclusions, steps: Steps) -> tuple[Ints, Features]:
    """The boxes of words that may be passages, and the features by which they are judged."""
    fragments = alignment.linked(analysis, steps.link)
    fragments = strongest(analysis, alignment.joined(analysis, steps.join, fragments))
    found = alignment.with_edges(analysis, steps.edge, fragments)
    found = alignment.trimmed(analysis, steps.trim, found)
    found = judgeable(analysis, exclusions.cut_out(found))
    if not len(found):
        return found, {}
    outline = outline_features(analysis, found)
    return screened(
        analysis, steps.screen, found, outline | link_strength(analysis, fragments, found)
    )


def detect(
    analysis: Analysis,
    exclusions: Exclusions,
    steps: Steps,
    settings: Settings,
    rung_below: Maxent | None = None,
) -> list[Comparison]:
    """The pairs that have a match. A lone pair is always among them."""
    collection = analysis.collection
    matches: dict[tuple[int, int], list[Passage]] = defaultdict(list)
    # A pair that shares nothing but a quotation is worth listing too.
    for a, b in collection.document_of_word[analysis.all_runs[:, boxes.STARTS]].tolist():
        matches[a, b] = []
    if len(collection.documents) == 2:
        matches[0, 1] = []
    found, features = candidates(analysis, exclusions, steps)
    if len(found):
        shares = _log_odds(analysis, found, features, steps.passage, rung_below)
        probability = sigmoid(np.asarray(sum(shares.values())))
        floor = min(LOWEST_THRESHOLD, settings.threshold)
        for row, box in one_for_each_place(collection, found, probability, floor):
            a, b = collection.document_of_word[box[boxes.STARTS]].tolist()
            evidence = {name: float(shares[name][row]) for name in analysis.views}
            matches[a, b].append(
                Passage(
                    *_spans(collection, box),
                    kind_of(collection, box),
                    float(probability[row]),
                    evidence,
                    exclusions.quoted_by(box),
                )
            )

    documents, comparisons = exclusions.documents, []
    for (a, b), passages in sorted(matches.items()):
        excluded = (
            Exclusion(*_spans(collection, box), why) for box, why in exclusions.between(a, b)
        )
        # A stock phrase inside a passage is part of that passage.
        apart = (e for e in excluded if not any(e.suspect.overlaps(p.suspect) for p in passages))
        comparisons.append(
            Comparison(documents[a], documents[b], tuple(passages), tuple(apart), settings)
        )
    return comparisons


def _log_odds(
    analysis: Analysis, found: Ints, features: Features, maxent: Maxent, rung_below: Maxent | None
) -> Features:
    """Each box's log-odds, split among the feature sets, with two floors under the maxent's."""
    classmates = analysis.collection.classmates
    shares = maxent.contributions(features, classmates)
    if rung_below:
        # Swapping every word for a synonym blinds the encoder, on which the maxent leans.
        below = rung_below.contributions(features, classmates)
        below["shape"] = below["shape"] - _DOUBT
        surer = np.asarray(sum(below.values())) > sum(shares.values())
        shares = {owner: np.where(surer, below.get(owner, 0), shares[owner]) for owner in shares}
    if "ngrams" in analysis.views:
        shortfall = np.maximum(exact_run_floor(analysis, found) - sum(shares.values()), 0)
        shares["ngrams"] = shares["ngrams"] + shortfall
    return shares


def _spans(collection: Collection, box: Ints) -> tuple[Span, Span]:
    return collection.span(*box[:2])[1], collection.span(*box[2:])[1]
