"""Trimming: a copy that was cut mid-sentence ends where its word-for-word run does."""

from dataclasses import replace

import numpy as np

from plagdet.arrays import Floats, Ints
from plagdet.detection import rules
from plagdet.detection.analysis import Analysis
from plagdet.detection.candidates import Candidates
from plagdet.detection.stages.base import SummingStage
from plagdet.detection.stages.matching import word_features
from plagdet.features import boxes
from plagdet.features.base import Features
from plagdet.features.boxes import WordBoxes


class Trim(SummingStage[Candidates]):
    """For a box that holds runs, two rows: what lies before its first run, and after its last.

    A row is that margin's box, the box around the runs, and 0 for a head or 1 for a tail.
    """

    name = "trim"

    def propose(self, analysis: Analysis, found: Candidates) -> Ints:
        holders, cores = _cores(found.boxes, analysis.long_runs)
        both = np.hstack([boxes.union(found.boxes[holders], cores), cores])
        margins = np.concatenate([both[:, [0, 4, 2, 6]], both[:, [5, 1, 7, 3]]])
        return np.column_stack([margins, np.tile(cores, (2, 1)), np.repeat([0, 1], len(cores))])

    def measure(self, analysis: Analysis, rows: Ints) -> Features:
        collection, margins, cores = analysis.collection, WordBoxes(rows[:, :4]), rows[:, 4:8]
        shorter, longer = np.log1p(np.sort(boxes.sizes(margins))).T
        ends = np.where(rows[:, 8:], cores[:, boxes.STOPS], cores[:, boxes.STARTS])
        sentences = np.searchsorted(collection.sentence_words, ends)
        opens_sentence = collection.sentence_words[sentences] == ends
        opens_paragraph = opens_sentence & collection.opens_paragraph[sentences]
        ids = collection.ids
        copied = [np.isin(ids[a:a_stop], ids[b:b_stop]).mean() for a, a_stop, b, b_stop in cores]
        return word_features(analysis, margins) | {
            "shape.shorter": shorter,
            "shape.longer": longer,
            "shape.core": np.log(boxes.sizes(cores)[:, 0]),
            "shape.core_copied": np.array(copied),
            "shape.at_sentence": opens_sentence.sum(axis=1),
            "shape.at_paragraph": opens_paragraph.any(axis=1),
        }

    def decide(
        self, analysis: Analysis, found: Candidates, rows: Ints, log_odds: Floats
    ) -> Candidates:
        trimmed = found.boxes.copy()
        if len(rows):
            holders, cores = _cores(found.boxes, analysis.long_runs)
            kept = np.tile(log_odds.reshape(2, -1).T > 0, 2)
            trimmed[holders] = np.where(kept, boxes.union(trimmed[holders], cores), cores)
        counted = analysis.excluded.cut_out(rules.add_exact_runs(WordBoxes(trimmed), analysis))
        counted = rules.drop_few_characters(counted, analysis)
        return replace(found, boxes=rules.drop_foreign_rewording(counted, analysis))


def _cores(found: WordBoxes, runs: WordBoxes) -> tuple[Ints, Ints]:
    """The numbers of the boxes that hold runs, and for each the box around its runs."""
    if not len(runs):
        return np.empty(0, np.int64), boxes.NONE
    holders, held = boxes.nearby(found, runs)
    numbers, groups = np.unique(holders, return_inverse=True)
    return numbers, boxes.around(runs[held], groups)
