"""A second look at two texts, sentence by sentence and in whatever order.

No passage of a rewritten essay need stand out, but sentence after sentence is closer to that one
text than to any other. And once a pair is sure, a faint likeness in the rest of it means more.
"""

from abc import abstractmethod
from dataclasses import replace

import numpy as np

from plagdet.arrays import Bools, Floats, Ints, running_totals, unique_rows
from plagdet.detection.analysis import Analysis
from plagdet.detection.candidates import Judged
from plagdet.detection.maxent import sigmoid
from plagdet.detection.stages.base import SummingStage
from plagdet.detection.stages.sentence_groups import passages_from, with_extensions
from plagdet.detection.stages.sentence_pairs import UNCOVERED, covering, rows_of, sentence_features
from plagdet.features.base import Features
from plagdet.features.boxes import WordBoxes

_FEWEST_VOTES = 0.2  # of one text's sentences, whose closest other text is the pair's
_FEWEST_SENTENCES, _MOST_CELLS = 6, 1 << 20
_LIKELY, _COPIED = 0.2, 0.7


class SecondLook(SummingStage[Judged]):
    is_optional = True

    @abstractmethod
    def pairs(self, analysis: Analysis, found: Judged) -> Ints:
        """The pairs of documents to look at."""

    def propose(self, analysis: Analysis, found: Judged) -> Ints:
        collection, pairs = analysis.collection, self.pairs(analysis, found)
        if found.focus is not None:
            keys = [len(collection.documents), 1]
            pairs = pairs[np.isin(pairs @ keys, found.focus @ keys)]
        sizes = np.diff(collection.document_sentences)[pairs]
        fits = (sizes.min(axis=1) >= _FEWEST_SENTENCES) & (sizes.prod(axis=1) <= _MOST_CELLS)
        whole = WordBoxes(collection.document_words[np.dstack([pairs, pairs + 1]).reshape(-1, 4)])
        return rows_of(analysis, pairs[fits & ~analysis.crowds.is_surplus(collection, whole)])

    def measure(self, analysis: Analysis, rows: Ints) -> Features:
        return sentence_features(analysis, rows)

    def context(self, analysis: Analysis, found: Judged, rows: Ints) -> Features:
        collection, best = (
            analysis.collection,
            covering(analysis, found.boxes, found.log_odds, rows),
        )
        pairs = running_totals(np.diff(rows[:, :2], axis=0).any(axis=1))
        surest = np.full(pairs.max() + 1, UNCOVERED)
        np.maximum.at(surest, pairs, best)
        sides = 2 * pairs + (collection.document_of[rows[:, 2]] == rows[:, 1])
        lengths = collection.lengths[rows[:, 2]]
        shares = np.bincount(sides, lengths * sigmoid(best)) / np.bincount(sides, lengths)
        low, high = np.sort(shares.reshape(-1, 2)).T
        return {
            "shape.around": np.minimum(best, 4),
            "shape.surest": np.minimum(surest, 6)[pairs],
            "shape.found_low": low[pairs],
            "shape.found_high": high[pairs],
        }

    def decide(self, analysis: Analysis, found: Judged, rows: Ints, log_odds: Floats) -> Judged:
        if not len(rows):
            return found
        is_open = sigmoid(covering(analysis, found.boxes, found.log_odds, rows)) < _COPIED
        is_open &= (sigmoid(log_odds) >= _LIKELY) & _counts(analysis, found, rows)
        if not is_open.any():
            return found
        added, odds = passages_from(analysis, rows[is_open], log_odds[is_open])
        new = {name: np.zeros(len(added)) for name in analysis.sets} | {"shape": odds}
        old = {name: np.zeros(len(found.boxes)) + found.shares.get(name, 0) for name in new}
        shares = {name: np.append(old[name], new[name]) for name in new}
        both = replace(found, boxes=WordBoxes(np.vstack([found.boxes, added])), shares=shares)
        return with_extensions(analysis, both, len(found.boxes))


class Whole(SecondLook):
    """Pairs in which much of one text is closest to the other: is it a rewriting of it?"""

    name = "whole"

    def pairs(self, analysis: Analysis, found: Judged) -> Ints:
        collection, total = analysis.collection, len(analysis.collection.documents)
        closest = analysis.search.sentences[f"{[*analysis.sets][-1]}.closest_document"]
        cells, votes = np.unique(collection.document_of * total + closest, return_counts=True)
        pairs = np.transpose(np.divmod(cells, total))
        # In a small class, any text is the closest for a fair share of sentences.
        share = max(_FEWEST_VOTES, 0.99 / max(1, collection.class_size - 1) ** 0.5)
        pairs = pairs[votes >= share * np.diff(collection.document_sentences)[pairs[:, 0]]]
        return unique_rows(np.sort(pairs[collection.comparable(*pairs.T)]))


class Rest(SecondLook):
    """Pairs that are sure already: which of their other sentences are copied too?"""

    name = "rest"

    def pairs(self, analysis: Analysis, found: Judged) -> Ints:
        sure = WordBoxes(found.boxes[sigmoid(found.log_odds) >= _COPIED])
        return unique_rows(analysis.collection.documents_in(sure))


def _counts(analysis: Analysis, found: Judged, rows: Ints) -> Bools:
    """Whether each row's sentence is mostly the writer's own, and no origin explains it."""
    collection, words = analysis.collection, analysis.origins.words
    ends = collection.sentence_words[[rows[:, 2], rows[:, 2] + 1]]
    ignored, lifted = (
        np.diff(running_totals(mask)[ends], axis=0)[0]
        for mask in (analysis.origins.ignored, analysis.origins.ignored | words.sourced)
    )
    others = np.where(collection.is_source[rows[:, 1]], ignored, lifted)
    is_explained = covering(analysis, found.explained, np.zeros(len(found.explained)), rows) == 0
    return (2 * others < collection.lengths[rows[:, 2]]) & ~is_explained
