"""Whether a match is the two writers' own, or both draw on a third text."""

from dataclasses import replace

import numpy as np

from plagdet.arrays import Bools, Floats, Ints
from plagdet.detection.analysis import Analysis
from plagdet.detection.candidates import Judged
from plagdet.detection.stages.base import SummingStage
from plagdet.detection.stages.pool import shortness, whole_units
from plagdet.features.base import Features
from plagdet.features.boxes import WordBoxes

_FAINTEST = -5  # log-odds under which a match is not worth explaining
_EXPLAINED = 0.2  # of the shared pairs of words, from which an origin is in question
_SURE = 8  # log-odds beyond which likeness says nothing more of where a match came from
_LISTED = -1.4


class Origin(SummingStage[Judged]):
    """A row is a passage's box. Only those are asked that an origin may explain."""

    name = "origin"
    is_optional = is_portable = True

    def propose(self, analysis: Analysis, found: Judged) -> Ints:
        return found.boxes[_in_question(analysis, found)]

    def measure(self, analysis: Analysis, rows: Ints) -> Features:
        own = analysis.shared_wording.features(WordBoxes(rows))
        own["short"] = shortness(analysis, WordBoxes(rows))
        own["short_without_reading"] = own["short"] * (analysis.origins.set_reading == "missing")
        is_answer = whole_units(analysis, WordBoxes(rows))[1] & bool(analysis.origins.templates)
        own["answer"], own["answer_theirs_alone"] = is_answer, is_answer * own["stems_theirs_alone"]
        own["constant"] = np.ones(len(rows))
        # Wording beyond the origins means much if they were given, and little if one is missing.
        origins = analysis.origins
        has_any = bool(origins.templates) or bool(analysis.collection.is_source.any())
        is_given = has_any and origins.set_reading != "missing"
        regimes = {"shape.given": is_given, "shape.missing": not is_given}
        return {f"{k}_{what}": own[what] * holds for k, holds in regimes.items() for what in own}

    def context(self, analysis: Analysis, found: Judged, rows: Ints) -> Features:
        log_odds = np.minimum(found.log_odds[found.places(rows)], _SURE)
        return {"shape.likeness": log_odds, "shape.doubt": np.minimum(log_odds, 2)}

    def decide(self, analysis: Analysis, found: Judged, rows: Ints, log_odds: Floats) -> Judged:
        if not len(rows):
            return found
        before, asked = found.log_odds, found.among(rows)
        after = before.copy()
        after[asked] = np.minimum(log_odds, before[asked])  # an origin can only explain
        explained = asked & (before >= _LISTED) & (after < _LISTED)
        return replace(found.at(after), explained=WordBoxes(found.boxes[explained]))


def _in_question(analysis: Analysis, found: Judged) -> Bools:
    collection = analysis.collection
    asked = (found.log_odds >= _FAINTEST) & analysis.origins.may_explain(collection)
    classmates = ~collection.is_source[collection.documents_in(found.boxes)[:, 1]]
    open_ = asked & ~(classmates & (analysis.origins.set_reading is not None))
    if open_.any():
        asked[open_] = (
            analysis.shared_wording.explained(WordBoxes(found.boxes[open_])) >= _EXPLAINED
        )
    return asked
