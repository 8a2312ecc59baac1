"""Smaller classes cut from labelled ones, so that one model serves every size of class."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from plagdet.text.document import Document
from plagdet.text.span import Span
from plagdet.training.corpora import Case, Copy

SIZES = ((30, 6, 6), (8, 2, 12), (4, 1, 12))  # essays, copies among them, classes of that size
HONEST_PAIRS = 120
RINGS = ((30, 5), (30, 10), (8, 4), (8, 3))  # essays, and how many share one paragraph
_ECHO = 12  # a lone pair that shares this many words in a row cannot be called honest


def with_smaller_classes(cases: Sequence[Case]) -> list[Case]:
    """The cases, and samples of each class. A sample's labels and fold are its class's alone."""
    classes = [case for case in cases if case.is_class]
    return [*cases, *(sample for whole in classes for sample in _samples(whole))]


def _samples(whole: Case) -> Iterator[Case]:
    rng = random.Random(whole.documents[0].sha256)
    named = {document.name: document for document in whole.documents}
    copied = [(named[copy.suspect], named[copy.source]) for copy in whole.copies]
    honest = [d for d in whole.documents if not any(d in pair for pair in copied)]
    for size, copies, count in SIZES:
        if size < len(whole.documents) and size - 2 * copies <= len(honest):
            for first in range(0, count * copies, copies):
                pairs = [copied[at % len(copied)] for at in range(first, first + copies) if copied]
                involved = dict.fromkeys(document for pair in pairs for document in pair)
                yield whole.among([*involved, *rng.sample(honest, size - 2 * copies)])
    yield from map(whole.among, copied)
    yield from map(whole.among, honest_pairs(whole, HONEST_PAIRS, rng))
    for size, members in RINGS:
        if size <= len(honest):
            yield _ring(whole.among(rng.sample(honest, size)), members)


def honest_pairs(whole: Case, count: int, rng: random.Random) -> list[tuple[Document, Document]]:
    """Random pairs of classmates with no copy, and no long run of words, in common."""
    runs = {
        document: set(zip(*(document.words.keys[at:] for at in range(_ECHO)), strict=False))
        for document in whole.documents
    }
    copies = {frozenset((copy.suspect, copy.source)) for copy in whole.copies}
    pairs = [
        (a, b)
        for a, b in combinations(whole.documents, 2)
        if {a.name, b.name} not in copies and runs[a].isdisjoint(runs[b])
    ]
    return rng.sample(pairs, min(count, len(pairs)))


def _ring(case: Case, members: int) -> Case:
    """The class, with the middle of its first essay handed to some classmates."""
    first, *rest = case.documents
    middle = len(first.words) // 2
    origin = first.words.span(middle, min(middle + 60, len(first.words)))
    spans, documents = {first.name: origin}, [first]
    for document in rest[: members - 1]:
        text = f"{document.text}\n\n{first[origin]}"
        spans[document.name] = Span(len(text) - len(first[origin]), len(text))
        documents.append(replace(document, text=text))
    copies = tuple(Copy(a, b, spans[a], spans[b], "ring") for a, b in combinations(spans, 2))
    return replace(case, documents=(*documents, *rest[members - 1 :]), copies=copies)
