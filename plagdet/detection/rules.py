"""The rules that override a maxent. Each is a last resort: a fault is better mended by a refit.

A rule takes what the model decided as its first argument, and returns it amended. So a rule is
switched off by returning that argument, as its test and its benchmark do.
"""

import numpy as np

from plagdet.arrays import Bools, Floats, Ints, unique_rows
from plagdet.detection.analysis import Analysis
from plagdet.detection.wording import is_verbatim, same_wording
from plagdet.features import boxes
from plagdet.features.boxes import WordBoxes
from plagdet.features.collection import Collection
from plagdet.features.sets import uses_encoder
from plagdet.results import DEFAULT_THRESHOLD
from plagdet.text.languages import BY_CHARACTER

_FEWEST_CHARACTERS = 25  # of Chinese: as much as the shortest passage says in words
_FEW_WORDS = 15
_SURE = 0.9


def drop_stray_links(kept: Bools, moved: Ints, strength: Floats) -> Bools:
    """A stray link beside a passage grows into it, and takes the text between along."""
    weak, strong = boxes.nearby(moved, moved)
    stray = weak[kept[strong] & (strength[strong] > 3 * strength[weak] + 1)]
    return kept & (np.bincount(stray, minlength=len(kept)) == 0)


def add_exact_runs(found: WordBoxes, analysis: Analysis) -> WordBoxes:
    """Runs are candidates as they stand, so that no misplaced edge can dilute one."""
    return WordBoxes(unique_rows(np.concatenate([found, analysis.runs])))


def drop_few_characters(found: WordBoxes, analysis: Analysis) -> WordBoxes:
    """Where each character counts as a word, the shortest passage would be a stock phrase."""
    collection = analysis.collection
    by_character = np.array([language in BY_CHARACTER for language in collection.languages])
    sides = by_character[collection.language_of[collection.documents_in(found)]]
    return WordBoxes(found[((boxes.sizes(found) >= _FEWEST_CHARACTERS) | ~sides).all(axis=1)])


def drop_foreign_rewording(found: WordBoxes, analysis: Analysis) -> WordBoxes:
    """The models without an encoder know English only. To them, all other texts look alike."""
    collection = analysis.collection
    if collection.languages == ["en"] or uses_encoder(analysis.sets):
        return found
    return WordBoxes(found[np.array([same_wording(collection, b) >= 0.5 for b in found], bool)])


def judge_exact_runs_anyway(kept: Bools, found: WordBoxes, analysis: Analysis) -> Bools:
    """The screen takes a run that many have for usual, even if they all lifted it."""
    return kept | (np.bincount(boxes.nearby(found, analysis.runs)[0], minlength=len(kept)) > 0)


def prefer_the_whole_passage(rank: Floats, found: WordBoxes, collection: Collection) -> Floats:
    """A word-for-word part gives way to a passage around it that is sure too."""
    part, whole = boxes.nearby(found, found)
    sizes = boxes.sizes(found)
    # The part alone can carry a few honest sentences over the threshold.
    is_sure = rank[whole] >= np.minimum(rank[part], _SURE)
    only_weakens = (sizes[whole, 0] - sizes[part, 0] < _FEW_WORDS) & (rank[whole] < rank[part])
    is_larger = sizes[whole].sum(axis=1) > sizes[part].sum(axis=1)
    parts = np.unique(part[is_sure & is_larger & ~only_weakens])
    gives_way = [row for row in parts if is_verbatim(collection, found[row])]
    return np.minimum(rank, np.where(np.isin(range(len(rank)), gives_way), DEFAULT_THRESHOLD, 1))
