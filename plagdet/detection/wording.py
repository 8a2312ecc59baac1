"""How much of its wording a match keeps."""

import numpy as np

from plagdet.arrays import Ints, ngram_hashes
from plagdet.features import boxes
from plagdet.features.collection import Collection
from plagdet.results import Kind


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
