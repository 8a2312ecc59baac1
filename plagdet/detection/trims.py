"""Trimming: a copy that was cut mid-sentence ends where its word-for-word run does."""

from dataclasses import dataclass

import numpy as np

from plagdet.arrays import Bools, Ints
from plagdet.detection import boxes
from plagdet.detection.analysis import Analysis
from plagdet.detection.matching import word_features
from plagdet.features.view import Features


@dataclass(frozen=True)
class Margins:
    """For boxes of words that hold runs: what lies before the first run and after the last."""

    whole: Ints
    rows: Ints
    """The boxes that hold runs."""
    cores: Ints
    """For each of those, the box around its runs."""

    @property
    def boxes(self) -> Ints:
        """All heads, then all tails."""
        both = np.hstack([self.whole[self.rows], self.cores])
        return np.concatenate([both[:, [0, 4, 2, 6]], both[:, [5, 1, 7, 3]]])

    def trimmed(self, keep: Bools) -> Ints:
        heads, tails = np.split(keep, 2)
        found = self.whole.copy()
        kept = np.transpose([heads, tails, heads, tails])
        found[self.rows] = np.where(kept, found[self.rows], self.cores)
        return found


def margins_of(found: Ints, runs: Ints) -> Margins:
    holders, held = boxes.nearby(found, runs)
    rows, groups = np.unique(holders, return_inverse=True)
    cores = boxes.around(runs[held], groups)
    whole = found.copy()
    whole[rows] = boxes.union(found[rows], cores)
    return Margins(whole, rows, cores)


def margin_features(analysis: Analysis, margins: Margins) -> Features:
    collection, found = analysis.collection, margins.boxes
    shorter, longer = np.log1p(np.sort(boxes.sizes(found))).T
    cores = np.concatenate([margins.cores[:, boxes.STARTS], margins.cores[:, boxes.STOPS]])
    opens_sentence = np.isin(cores, collection.sentence_words)
    sentences = np.searchsorted(collection.sentence_words, cores)
    ids = collection.ids
    copied = [
        np.isin(ids[a:a_stop], ids[b:b_stop]).mean() for a, a_stop, b, b_stop in margins.cores
    ]
    return word_features(analysis, found) | {
        "shape.shorter": shorter,
        "shape.longer": longer,
        "shape.core": np.tile(np.log(boxes.sizes(margins.cores)[:, 0]), 2),
        "shape.core_copied": np.tile(copied, 2),
        "shape.at_sentence": opens_sentence.sum(axis=1),
        "shape.at_paragraph": (opens_sentence & collection.opens_paragraph[sentences]).any(axis=1),
    }
