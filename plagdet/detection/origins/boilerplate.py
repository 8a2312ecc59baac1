"""Wording that a class was given: a template, a cover sheet, echoes of the prompt.

How many essays hold a text cannot tell a prompt from a ring of copiers. Its shape can: a prompt
shows as short, ragged echoes or as a block that most essays have, a ring as a whole paragraph
that a few have and nobody else echoes.
"""

from dataclasses import dataclass

import numpy as np

from plagdet.arrays import Bools, Ints, each_once, ngram_hashes
from plagdet.features.collection import FULL_CLASS, Collection
from plagdet.results import CommonText
from plagdet.text.document import Document

BRIEF_RUN = 5
RUN = 8
FEWEST_AUTHORS = 3
LONGEST_ECHO = 35  # words; more than this in one place is a paragraph
RAGGED = 6  # words that may differ inside one echo
OWN_WORDS = 20  # files with fewer words beside a shared block are copies of one file
MARGIN = 25  # words between a cover sheet and the start or end of its file


def template_words(collection: Collection, template: Document) -> Bools:
    numbers = {key: number for number, key in enumerate(collection.vocabulary)}
    ids = np.array([numbers.get(key, len(numbers)) for key in template.words.keys], np.int64)
    firsts, hashes = collection.ngrams(BRIEF_RUN)
    held = np.isin(hashes, ngram_hashes(ids, BRIEF_RUN))
    return _covered(collection, firsts[held], BRIEF_RUN)


@dataclass(frozen=True)
class ClassWording:
    blocks: Bools
    echoes: Bools
    texts: tuple[CommonText, ...]


def class_wording(collection: Collection, template: Bools) -> ClassWording:
    runs = _runs_of(collection, template, RUN)
    firsts, lasts = runs.firsts, runs.firsts + RUN - 1
    spread = runs.holders()
    submitters = len(set(collection.authors[_witnesses(collection)]))
    in_most = spread >= max(FEWEST_AUTHORS, submitters // 2 + 1)
    blocks = _cover_sheets(collection, _covered(collection, firsts[in_most], RUN), spread[in_most])

    # Shorter runs show how far shared wording goes on, even where each copier changed some words.
    brief = _runs_of(collection, template, BRIEF_RUN)
    shared = _covered(collection, brief.firsts[brief.holders() >= FEWEST_AUTHORS], BRIEF_RUN)
    short = _short_stretches(collection, shared & ~blocks)
    echoed = runs.holders(short[firsts] & short[lasts]) >= FEWEST_AUTHORS
    given = echoed | (blocks[firsts] & blocks[lasts])
    echoes = _covered(collection, firsts[echoed], RUN)
    return ClassWording(blocks, echoes, _listed(collection, firsts[given], runs.numbers[given]))


@dataclass(frozen=True)
class _Runs:
    """Every run of some length in the submissions: where it starts, which it is, whose it is."""

    firsts: Ints
    numbers: Ints
    authors: Ints

    def holders(self, counted: Bools | slice = slice(None)) -> Ints:
        """For each run, how many authors have it in one of the counted places."""
        total = max(1, len(self.numbers))
        distinct = each_once(self.authors[counted] * total + self.numbers[counted])
        return np.bincount(distinct % total, minlength=total)[self.numbers]


def _witnesses(collection: Collection) -> Bools:
    """The documents that show what was given. One or two late essays need past work for that."""
    few = len(set(collection.authors[~collection.is_source])) < FEWEST_AUTHORS
    return ~collection.is_source | (few and collection.class_size >= FULL_CLASS)


def _runs_of(collection: Collection, template: Bools, length: int) -> _Runs:
    firsts, hashes = collection.ngrams(length)
    documents = collection.document_of_word[firsts]
    own = _witnesses(collection)[documents] & ~(template[firsts] & template[firsts + length - 1])
    numbers = np.unique(hashes[own], return_inverse=True)[1]
    return _Runs(firsts[own], numbers, collection.authors[documents[own]])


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
    if spread.max() >= FULL_CLASS and not (_witnesses(collection) & collection.is_source).any():
        return in_most
    # Most of a handful, or of the sources, may well share a copy. So here the text must also stand
    # like a cover sheet.
    firsts, stops = collection.stretches(in_most, RAGGED).T
    numbers = collection.document_of_word[firsts]
    at_edge = np.minimum(firsts - starts[numbers], (starts + lengths)[numbers] - stops) <= MARGIN
    is_minor = np.median((held / lengths)[held > 0]) < 0.5
    return in_most & (is_minor and np.average(at_edge, weights=stops - firsts) > 0.8)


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
            files = tuple(collection.documents[number].name for number in holders.tolist())
            texts.append(CommonText(document[span], files))
    return tuple(texts)


def _consecutive(numbers: Ints) -> list[tuple[int, int]]:
    """The first and last index of each stretch of consecutive numbers."""
    ends = np.flatnonzero(np.diff(numbers, append=-1) != 1).tolist()
    return list(zip([0, *(end + 1 for end in ends)], ends, strict=False))
