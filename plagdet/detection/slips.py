"""Misspellings that two writers share. Few make the same slip by chance."""

import numpy as np

from plagdet.arrays import Bools, Ints, each_once
from plagdet.features.collection import Collection
from plagdet.text.document import Document
from plagdet.text.span import Span
from plagdet.text.spelling import is_misspelt

_MOST_HOLDERS = 4  # a slip that more authors make is a usual one


def shared_slips(collection: Collection, ignored: Bools) -> Bools:
    """The words that are such slips. What was read from a picture may be the reader's."""
    english = np.array([document.is_english for document in collection.documents])
    typed = english[collection.document_of_word] & ~ignored
    typed &= ~collection.marked(_pictured, english)
    width, authors = len(collection.vocabulary), collection.authors[collection.document_of_word]
    holders = np.bincount(
        each_once((authors * width + collection.ids)[typed]) % width, minlength=width
    )
    is_slip = (holders > 1) & (holders <= _MOST_HOLDERS)
    is_slip[is_slip] = [is_misspelt(collection.vocabulary[n]) for n in np.flatnonzero(is_slip)]
    slips = is_slip[collection.ids] & typed
    for word in np.flatnonzero(slips).tolist():
        document, span = collection.span(word, word + 1)
        slips[word] = document[span].islower()  # names are seldom in a word list
    return slips


def _pictured(document: Document) -> tuple[Span, ...]:
    return document.pictured


def slips_in(collection: Collection, slips: Bools, box: Ints) -> list[str]:
    """Those that both sides of a box of words have."""
    ours, theirs = (collection.ids[a:b][slips[a:b]].tolist() for a, b in box.reshape(2, 2).tolist())
    return [collection.vocabulary[number] for number in dict.fromkeys(ours) if number in theirs]
