"""Where scored boxes overlap, which to report."""

from collections import defaultdict

import numpy as np

from plagdet.arrays import Floats, Ints, ngram_hashes
from plagdet.detection import boxes
from plagdet.detection.analysis import Analysis
from plagdet.detection.exclusions import SHORTEST_PASSAGE
from plagdet.features.collection import Collection
from plagdet.features.sets import NEED_ENCODER
from plagdet.results import DEFAULT_THRESHOLD, Kind
from plagdet.text.languages import BY_CHARACTER

_SURE = 0.9
_FEWEST_CHARACTERS = 25  # of Chinese: as much as the shortest passage says in words


def one_for_each_place(
    collection: Collection, found: Ints, probability: Floats, floor: float
) -> list[tuple[int, Ints]]:
    """Rows and their boxes, in the text's order. No two of a pair overlap in its first document."""
    rows = np.flatnonzero(probability >= floor)
    # A word-for-word part gives way to a passage around it that is sure too. The part alone can
    # carry a few honest sentences over the threshold.
    part, whole = (rows[side] for side in boxes.nearby(found[rows], found[rows]))
    size = boxes.sizes(found).sum(axis=1)
    counts = probability[whole] >= np.minimum(probability[part], _SURE)
    # But not to a few more words at its edges that only weaken it.
    margin = boxes.sizes(found)[whole, 0] - boxes.sizes(found)[part, 0]
    weakens = (margin < SHORTEST_PASSAGE) & (probability[whole] < probability[part])
    parts = np.unique(part[counts & ~weakens & (size[whole] > size[part])])
    gives_way = np.isin(rows, [row for row in parts if is_verbatim(collection, found[row])])
    rank = np.minimum(probability[rows], np.where(gives_way, DEFAULT_THRESHOLD, 1))

    kept = []
    taken: dict[tuple[int, int], dict[int, Ints]] = defaultdict(dict)
    for row in rows[np.lexsort((-size[rows], -rank))].tolist():
        a, b = collection.document_of_word[found[row, boxes.STARTS]].tolist()
        if (box := _free_part(found[row], taken[a, b])) is not None:
            taken[a, b] |= dict.fromkeys(range(*box[:2]), box)
            kept.append((row, box))
    return sorted(kept, key=lambda match: match[1][0])


def _free_part(box: Ints, taken: dict[int, Ints]) -> Ints | None:
    """The box less the ends that other passages have taken, if that leaves most of it."""
    free = [word for word in range(*box[:2]) if word not in taken]
    length, other_length = boxes.sizes(box)
    if len(free) < max(SHORTEST_PASSAGE, 0.6 * length) or free[-1] - free[0] >= len(free):
        return None
    if any(boxes.overlap(box, taken[end]) for end in (box[0], box[1] - 1) if end in taken):
        return None  # the same passage, with worse edges
    ends = np.array([free[0], free[-1] + 1])
    return np.concatenate([ends, box[2] + (ends - box[0]) * other_length // length])


def is_verbatim(collection: Collection, box: Ints) -> bool:
    return same_wording(collection, box) >= 0.9


def same_wording(collection: Collection, box: Ints) -> float:
    """The share of its runs of three words that the longer side has in common with the other."""
    a, b = (
        set(ngram_hashes(collection.ids[slice(*side)], 3).tolist()) for side in np.split(box, 2)
    )
    return len(a & b) / max(len(a), len(b))


def kind_of(collection: Collection, box: Ints) -> Kind:
    if is_verbatim(collection, box):
        return "verbatim"
    one, other = collection.language_of[collection.document_of_word[box[boxes.STARTS]]]
    # An essay in one language may hold a paragraph in the other.
    return "translated" if one != other and same_wording(collection, box) < 0.1 else "reworded"


def judgeable(analysis: Analysis, found: Ints) -> Ints:
    """The boxes that the model can be trusted with."""
    collection = analysis.collection
    by_character = np.array([language in BY_CHARACTER for language in collection.languages])
    sides = by_character[
        collection.language_of[collection.document_of_word[found[:, boxes.STARTS]]]
    ]
    found = found[((boxes.sizes(found) >= _FEWEST_CHARACTERS) | ~sides).all(axis=1)]
    if collection.languages == ["en"] or not NEED_ENCODER.isdisjoint(analysis.views):
        return found
    # The models without an encoder know English only. To them, all other texts look alike.
    return found[np.array([same_wording(collection, box) >= 0.5 for box in found], bool)]
