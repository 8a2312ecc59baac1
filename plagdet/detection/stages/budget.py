"""In much text, each document keeps only its best candidates, so that cost grows in step."""

import numpy as np

from plagdet.arrays import Bools, Floats, Ints
from plagdet.detection.analysis import Analysis
from plagdet.detection.candidates import Fragments
from plagdet.detection.search.blocks import is_much_text
from plagdet.features import boxes, topic_neighbours
from plagdet.features.boxes import WordBoxes

# A document may have so many doubtful candidates for each of its sentences.
_FRAGMENTS_A_SENTENCE, _JUDGED_A_SENTENCE = 0.3, 0.1
_SURE_STRENGTH, _SURE_PROBABILITY = 2, 0.7


def strongest(analysis: Analysis, fragments: Fragments) -> Fragments:
    documents = analysis.collection.document_of[fragments.boxes[:, boxes.STARTS]]
    kept = _among_the_best(analysis, documents, fragments.strength, _FRAGMENTS_A_SENTENCE)
    return fragments.only(kept | (fragments.strength >= _SURE_STRENGTH))


def likeliest(analysis: Analysis, found: WordBoxes, probability: Floats) -> Bools:
    documents = analysis.collection.documents_in(found)
    kept = _among_the_best(analysis, documents, probability, _JUDGED_A_SENTENCE)
    return kept | (probability >= _SURE_PROBABILITY)


def _among_the_best(analysis: Analysis, documents: Ints, scores: Floats, share: float) -> Bools:
    """The candidates that either of their documents has room for. In one class, all have."""
    collection = analysis.collection
    if len(collection.documents) <= topic_neighbours.LARGEST_CLASS and not is_much_text(collection):
        return np.ones(len(scores), bool)
    owners = documents.ravel()
    order = np.lexsort((-np.repeat(scores, 2), owners))
    ranks = np.empty_like(order)
    ranks[order] = np.arange(len(order)) - np.searchsorted(owners[order], owners[order])
    fits = ranks.reshape(-1, 2) < share * np.diff(collection.document_sentences)[documents]
    return fits[:, 0] | fits[:, 1]
