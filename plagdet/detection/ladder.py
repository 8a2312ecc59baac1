"""The ladder: what the first feature set says of a match, then with the second, and so on up."""

from dataclasses import replace

import numpy as np

from plagdet.detection.analysis import Analysis
from plagdet.detection.candidates import Judged
from plagdet.detection.maxent import sigmoid
from plagdet.detection.model import Model
from plagdet.detection.stages import FINDING, JUDGING, through
from plagdet.detection.stages.base import Trial
from plagdet.features import boxes
from plagdet.features.boxes import WordBoxes
from plagdet.results import LOWEST_THRESHOLD, Settings


def climb(analysis: Analysis, model: Model, settings: Settings) -> dict[str, Judged]:
    """Each rung judges the same candidates, and is named by its last set. The top is the result."""
    sets, (first, *later) = settings.features, JUDGING
    (found,) = through(FINDING, analysis, [Trial(analysis, model.steps(sets))])
    rungs = [sets[:n] for n in range(1, len(sets) + 1) if sets[:n] in model.subsets]
    trials = [Trial(analysis.only(rung), model.steps(rung), found) for rung in rungs]
    *lower, top = first.apply(analysis, trials)
    (result,) = through(later, analysis, [top])

    # Only what is reported needs a ladder.
    is_listed = sigmoid(result.log_odds) >= min(LOWEST_THRESHOLD, settings.threshold)
    pairs = analysis.collection.documents_in(WordBoxes(result.boxes[is_listed]))
    lower = [replace(t, found=t.found.about(pairs, analysis.collection)) for t in lower]
    judged = [*through(later, analysis, lower), result]
    return dict(zip((rung[-1] for rung in rungs), judged, strict=True))


def ladders_of(rungs: dict[str, Judged], rows: list[int]) -> list[dict[str, float]]:
    """For some of the last rung's boxes, the probability of each rung's best box in that place."""
    *lower, last = rungs.values()
    found, odds = last.boxes[rows], np.full((len(rungs), len(rows)), -np.inf)
    for own, judged in zip(odds, lower, strict=False):
        places, others = boxes.nearby(found, judged.boxes)
        shared = boxes.sizes(boxes.intersection(found[places], judged.boxes[others]))
        same = 2 * shared[:, 0] >= boxes.sizes(found[places])[:, 0]
        np.maximum.at(own, places[same], judged.log_odds[others[same]])
    odds[-1] = last.log_odds[rows]
    return [dict(zip(rungs, column, strict=True)) for column in sigmoid(odds).T.tolist()]
