"""Smaller classes cut from labelled ones, so that one model serves every size of class."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, combinations, cycle, islice

from plagdet.text.document import Document
from plagdet.training.augmentation.rings import edited_rings
from plagdet.training.corpora.cases import Case

SIZES = ((30, 6, 6), (8, 2, 12), (4, 1, 12))  # essays, copies among them, classes of that size
HONEST_PAIRS = 120
MIXED = 20
_ECHO = 12  # a lone pair that shares this many words in a row cannot be called honest


def samples_of(classes: Sequence[Case]) -> list[Case]:
    """Lone pairs, small classes, rings and mixed folders, cut from whole classes."""
    strangers = [*classes[2:], *classes[:2]]
    return [sample for pair in zip(classes, strangers, strict=True) for sample in _samples(*pair)]


def _samples(whole: Case, stranger: Case) -> Iterator[Case]:
    rng = random.Random(whole.documents[0].sha256)
    named = {document.name: document for document in whole.documents}
    copied = [(named[copy.suspect], named[copy.source]) for copy in whole.copies]
    honest = whole.uninvolved
    next_copy = cycle(copied or [()])

    def sample(size: int, copies: int) -> list[Document]:
        involved = dict.fromkeys(chain.from_iterable(islice(next_copy, copies)))
        return [*involved, *rng.sample(honest, min(len(honest), size - len(involved)))]

    for size, copies, count in SIZES:
        if size < len(whole.documents):
            yield from (whole.among(sample(size, copies)) for _ in range(count))
    yield from (replace(whole.among(pair), weight=0.5) for pair in copied)
    # Each honest pair stands for several: honest pairs are by far the commoner kind.
    yield from (replace(whole.among(p), weight=4) for p in honest_pairs(whole, HONEST_PAIRS, rng))
    yield from edited_rings(whole, rng)
    # Among essays on other topics, the few on one topic stand out without being copies.
    if stranger is not whole:
        others = [replace(d, name=f"other/{d.name}", author=None) for d in stranger.uninvolved]
        for number in range(MIXED):
            own = sample(2 + number % 4, number % 3 == 0)
            yield whole.among([*own, *rng.sample(others, min(len(others), 6))])


def honest_pairs(whole: Case, count: int, rng: random.Random) -> list[tuple[Document, Document]]:
    """Random pairs of classmates with no copy, and no long run of words, in common."""
    runs = {document: long_runs(document) for document in whole.documents}
    copies = {frozenset((copy.suspect, copy.source)) for copy in whole.copies}
    pairs = [
        (a, b)
        for a, b in combinations(whole.documents, 2)
        if {a.name, b.name} not in copies and runs[a].isdisjoint(runs[b])
    ]
    return rng.sample(pairs, min(count, len(pairs)))


def long_runs(document: Document) -> set[tuple[str, ...]]:
    return set(zip(*(document.words.keys[at:] for at in range(_ECHO)), strict=False))
