"""Where scored boxes overlap, which to report."""

from collections import defaultdict

import numpy as np

from plagdet.arrays import Floats, Ints
from plagdet.detection import rules
from plagdet.features import boxes
from plagdet.features.boxes import WordBoxes
from plagdet.features.collection import Collection
from plagdet.results import SHORTEST_PASSAGE


def one_for_each_place(
    collection: Collection, found: WordBoxes, probability: Floats, floor: float
) -> list[tuple[int, Ints]]:
    """Rows and their boxes, in the text's order. No two of a pair overlap in its first document."""
    rows = np.flatnonzero(probability >= floor)
    rank = rules.prefer_the_whole_passage(probability[rows], WordBoxes(found[rows]), collection)
    size = boxes.sizes(found).sum(axis=1)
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
