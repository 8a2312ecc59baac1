"""Edges: at which sentence a passage starts and ends, in each of the two documents.

Every pair of cuts near a box's corner is scored, and the best is taken. A start is an end seen
backwards, so one set of weights serves both.
"""

from dataclasses import dataclass

import numpy as np

from plagdet.arrays import Bools, Floats, Ints, unique_rows
from plagdet.detection import rules
from plagdet.detection.analysis import Analysis
from plagdet.detection.candidates import Candidates, Fragments
from plagdet.detection.stages.base import SummingStage
from plagdet.detection.stages.budget import strongest
from plagdet.features import boxes
from plagdet.features.base import Features, owned_by
from plagdet.features.boxes import SentenceBoxes
from plagdet.features.grids import Grids

INWARDS, OUTWARDS = 3, 5  # sentences by which an edge may move
_CONTEXT = 2  # sentences seen beyond the innermost cut
_STEPS = np.arange(-INWARDS - _CONTEXT, OUTWARDS + 2)
_CUTS = slice(_CONTEXT, -1)
_BEYOND = slice(_CONTEXT + 1, None)


class Edge(SummingStage[Fragments]):
    """A row is a fragment's box. Its features are (corners, a's cuts, b's cuts)."""

    name = "edge"
    at_once = 200

    def propose(self, analysis: Analysis, found: Fragments) -> Ints:
        return strongest(analysis, found).boxes

    def measure(self, analysis: Analysis, rows: Ints) -> Features:
        a, b = _side(analysis, *rows.T[:2]), _side(analysis, *rows.T[2:])
        x, y = np.ix_(_STEPS[_CUTS], _STEPS[_CUTS])
        added = _both(*(side.lengths.cumsum(axis=1)[:, _CUTS] for side in (a, b)))
        ratio = np.abs(np.log(a.kept_words[:, :, None] / b.kept_words[:, None, :]))
        features = {
            "shape.break": _both(a.at_break, b.at_break),
            "shape.break_on_both": _both(a.at_break, b.at_break) == 2,
            "shape.end": _both(a.at_end, b.at_end),
            "shape.breaks_crossed": _both(*(np.maximum(s.breaks_crossed, 0) for s in (a, b))),
            "shape.breaks_dropped": _both(*(np.minimum(s.breaks_crossed, 0) for s in (a, b))),
            "shape.words": added,
            "shape.length": _both(np.log(a.kept_words), np.log(b.kept_words)),
            "shape.uneven_lengths": ratio,
            "shape.unmoved": (x == 0) * 1 + (y == 0),
            "shape.moved_out": np.maximum(x, 0) + np.maximum(y, 0),
            "shape.moved_in": np.minimum(x, 0) + np.minimum(y, 0),
            "shape.uneven_moves": np.abs(x - y),
        }
        ends = [end for own in (a.sentences, b.sentences) for end in (own.min(1), own.max(1) + 1)]
        grids = Grids(SentenceBoxes(np.transpose(ends)))
        places = grids.places(a.sentences, b.sentences)
        usable = a.inside[:, :, None] & b.inside[:, None, :]
        for name, feature_set in analysis.sets.items():
            grid = np.maximum(grids.cosines(feature_set)[places], 0) * usable
            own = [
                _support(grid, a, feature_set.cohesion),
                _support(grid.mT, b, feature_set.cohesion),
            ]
            features |= owned_by(name, {what: own[0][what] + own[1][what].mT for what in own[0]})
            features[f"{name}.corner"] = grid[:, _CUTS, _CUTS]
            features[f"{name}.beyond_corner"] = grid[:, _BEYOND, _BEYOND]
            level = np.repeat(feature_set.range_cosines(rows), 2)[:, None, None]
            features[f"{name}.words_by_level"] = added * level
        return features

    def decide(
        self, analysis: Analysis, found: Fragments, rows: Ints, log_odds: Floats
    ) -> Candidates:
        if not len(rows):
            return Candidates(boxes.NONE, found)
        fragments, (a, b, possible) = strongest(analysis, found), cuts_of(analysis, rows)
        best = np.where(possible, log_odds.reshape(possible.shape), -np.inf).argmax(axis=1)
        corners, (x, y) = np.arange(len(best)), np.divmod(best, a.shape[1])
        moved = np.hstack([a[corners, x].reshape(-1, 2), b[corners, y].reshape(-1, 2)])
        # A box whose corners have crossed is empty.
        kept = rules.drop_stray_links(boxes.has_area(moved), moved, fragments.strength)
        distinct = SentenceBoxes(unique_rows(moved[kept]))
        return Candidates(analysis.collection.words_in(distinct), fragments)


def cuts_of(analysis: Analysis, rows: Ints) -> tuple[Ints, Ints, Bools]:
    """a's and b's cuts (corners, cuts), and which pairs of them are possible (corners, cuts²)."""
    a, b = _side(analysis, *rows.T[:2]), _side(analysis, *rows.T[2:])
    possible = a.inside[:, _CUTS, None] & b.inside[:, None, _CUTS]
    return a.cuts, b.cuts, possible.reshape(len(possible), -1)


@dataclass(frozen=True)
class _Side:
    """The sentences of one document around each corner, from the inside outwards.

    Each array is (corners, sentences) or (corners, cuts). A box has two corners: start, then end.
    """

    sentences: Ints
    exists: Bools
    inside: Bools
    """Whether a sentence is on this side of the box's far edge."""
    cuts: Ints
    lengths: Floats
    kept_words: Floats
    """The passage's length, were it cut here."""
    at_break: Bools
    at_end: Bools
    breaks_crossed: Floats


def _side(analysis: Analysis, starts: Ints, stops: Ints) -> _Side:
    collection = analysis.collection
    outwards = np.tile([-1, 1], len(starts))[:, None]
    last, far = np.ravel([starts, stops - 1], "F"), np.ravel([stops, starts], "F")[:, None]
    sentences, exists = collection.shifted(last[:, None], outwards * _STEPS)
    cuts = sentences + (outwards > 0)
    kept = (collection.sentence_words[cuts] - collection.sentence_words[far]) * outwards
    paragraphs = (
        collection.paragraph_of[sentences] - collection.paragraph_of[last, None]
    ) * outwards
    return _Side(
        sentences,
        exists,
        exists & (kept > 0),
        cuts[:, _CUTS],
        (collection.lengths[sentences] * exists / 20).astype(np.float32),
        np.maximum(kept[:, _CUTS], 1).astype(np.float32),
        collection.opens_paragraph[cuts[:, _CUTS]],
        ~exists[:, _BEYOND],
        paragraphs[:, _CUTS].astype(np.float32),
    )


def _both(a: Floats | Bools, b: Floats | Bools) -> Floats:
    return a.astype(np.float32)[:, :, None] + b[:, None, :]


def _support(grid: Floats, side: _Side, cohesion: Floats) -> Features:
    """How well this side's sentences are matched by what each cut keeps of the other side."""
    matched = np.maximum.accumulate(grid, axis=2)[:, :, _CUTS]
    across = cohesion[side.cuts][:, :, None]
    return {
        "last": matched[:, _CUTS],
        "first_left_out": matched[:, _BEYOND],
        "matched": matched.cumsum(axis=1)[:, _CUTS],
        "matched_words": (matched * side.lengths[:, :, None]).cumsum(axis=1)[:, _CUTS],
        "cohesion": across,
    }
