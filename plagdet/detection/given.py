"""Wording that a class was given: a template, a cover sheet, echoes of the prompt.

How many essays hold a text cannot tell a prompt from a ring of copiers. Its shape can: a prompt
shows as short, ragged echoes or as a block that most essays have, a ring as a whole paragraph
that a few have and nobody else echoes.
"""

from dataclasses import dataclass

import numpy as np

from plagdet.arrays import Bools, Ints, ngram_hashes
from plagdet.detection.report import CommonText
from plagdet.features.collection import FULL_CLASS, Collection
from plagdet.text.document import Document

TEMPLATE_RUN = 5
RUN = 8
FEWEST_AUTHORS = 3
LONGEST_ECHO = 35  # words; more than this in one place is a paragraph
RAGGED = 6  # words that may differ inside one echo
OWN_WORDS = 20  # files with fewer words beside a shared block are copies of one file
MARGIN = 25  # words between a cover sheet and the start or end of its file


def template_words(collection: Collection, template: Document) -> Bools:
    numbers = {key: number for number, key in enumerate(collection.vocabulary)}
    ids = np.array([numbers.get(key, len(numbers)) for key in template.words.keys], np.int64)
    firsts, hashes = collection.ngrams(TEMPLATE_RUN)
    held = np.isin(hashes, ngram_hashes(ids, TEMPLATE_RUN))
    return _covered(collection, firsts[held], TEMPLATE_RUN)


@dataclass(frozen=True)
class ClassWording:
    blocks: Bools
    echoes: Bools
    texts: tuple[CommonText, ...]


def class_wording(collection: Collection, template: Bools) -> ClassWording:
    firsts, hashes = collection.ngrams(RUN)
    own = ~collection.is_source[collection.document_of_word[firsts]]
    own &= ~(template[firsts] & template[firsts + RUN - 1])
    firsts, runs = firsts[own], np.unique(hashes[own], return_inverse=True)[1]
    authors = collection.authors[collection.document_of_word[firsts]]

    def holders(counted: Bools) -> Ints:
        """For each run, how many authors have it in one of the counted places."""
        distinct = np.unique(authors[counted] * len(runs) + runs[counted])
        return np.bincount(distinct % max(1, len(runs)), minlength=len(runs))[runs]

    spread = holders(np.ones(len(runs), bool))
    shared = spread >= FEWEST_AUTHORS
    in_most = shared & (spread > len(set(collection.authors[~collection.is_source])) / 2)
    blocks = _cover_sheets(collection, _covered(collection, firsts[in_most], RUN), spread[in_most])
    short = _short_stretches(collection, _covered(collection, firsts[shared], RUN) & ~blocks)
    echoed = holders(short[firsts] & short[firsts + RUN - 1]) >= FEWEST_AUTHORS
    given = echoed | (blocks[firsts] & blocks[firsts + RUN - 1])
    echoes = _covered(collection, firsts[echoed], RUN)
    return ClassWording(blocks, echoes, _listed(collection, firsts[given], runs[given]))


def _covered(collection: Collection, firsts: Ints, length: int) -> Bools:
    covered = np.zeros(len(collection.ids), bool)
    covered[firsts[:, None] + np.arange(length)] = True
    return covered


def _cover_sheets(collection: Collection, in_most: Bools, spread: Ints) -> Bools:
    """Of the text that most submissions have, what reads as given rather than as the answer."""
    starts, lengths = collection.document_words[:-1], np.diff(collection.document_words)
    held = np.add.reduceat(in_most, starts)
    if not held.any() or np.median((lengths - held)[held > 0]) < OWN_WORDS:
        return np.zeros_like(in_most)
    if spread.max() >= FULL_CLASS:
        return in_most
    # Most of a handful may well be a ring, so here the text must also stand like a cover sheet.
    sheets = np.zeros_like(in_most)
    if np.median((held / lengths)[held > 0]) < 0.5:
        for first, stop in collection.stretches(in_most, RAGGED).tolist():
            number = collection.document_of_word[first]
            if min(first - starts[number], starts[number] + lengths[number] - stop) <= MARGIN:
                sheets[first:stop] = in_most[first:stop]
    return sheets


def _short_stretches(collection: Collection, shared: Bools) -> Bools:
    short = shared.copy()
    for first, stop in collection.stretches(shared, RAGGED).tolist():
        if shared[first:stop].sum() > LONGEST_ECHO:
            short[first:stop] = False
    return short


def _listed(collection: Collection, firsts: Ints, runs: Ints) -> tuple[CommonText, ...]:
    """One example of each common text, the most widely held first."""
    documents, counts = collection.document_of_word[firsts], np.bincount(runs)
    places = [slice(low, high + 1) for low, high in _consecutive(firsts)]
    listed, texts = np.zeros(len(counts), bool), []
    for place in sorted(places, key=lambda place: -counts[runs[place]].sum()):
        if not listed[runs[place]].any():
            listed[runs[place]] = True
            document, span = collection.span(firsts[place][0], firsts[place][-1] + RUN)
            holders = np.unique(documents[np.isin(runs, runs[place])])
            files = tuple(collection.documents[number].name for number in holders)
            texts.append(CommonText(document[span], files))
    return tuple(texts)


def _consecutive(numbers: Ints) -> list[tuple[int, int]]:
    """The first and last index of each stretch of consecutive numbers."""
    ends = np.flatnonzero(np.diff(numbers, append=-1) != 1).tolist()
    return list(zip([0, *(end + 1 for end in ends)], ends, strict=False))
