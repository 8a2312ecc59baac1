"""Smaller classes cut from labelled ones, so that one model serves every size of class."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, combinations, cycle, islice

from plagdet.text.document import Document
from plagdet.text.sentences import split_sentences
from plagdet.text.span import Span
from plagdet.training.cases import Case, Copy

SIZES = ((30, 6, 6), (8, 2, 12), (4, 1, 12))  # essays, copies among them, classes of that size
HONEST_PAIRS = 120
MIXED = 20
# Essays, how many of them share one paragraph, and the share of its words that each one changes.
RINGS = [(30, 5, 0), (30, 10, 0), (30, 5, 0.1), (30, 4, 0.2), (8, 4, 0), (8, 3, 0.15), (4, 2, 0.3)]
RINGS += [(2, 2, share / 100) for share in range(8, 40, 2)]
_ECHO = 12  # a lone pair that shares this many words in a row cannot be called honest


def samples_of(classes: Sequence[Case]) -> list[Case]:
    """Lone pairs, small classes, rings and mixed folders, cut from whole classes."""
    strangers = [*classes[2:], *classes[:2]]
    return [sample for pair in zip(classes, strangers, strict=True) for sample in _samples(*pair)]


def _samples(whole: Case, stranger: Case) -> Iterator[Case]:
    rng = random.Random(whole.documents[0].sha256)
    named = {document.name: document for document in whole.documents}
    copied = [(named[copy.suspect], named[copy.source]) for copy in whole.copies]
    honest = _honest(whole)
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
    for size, members, changed in RINGS:
        if size <= len(honest):
            yield _ring(whole.among(sample(size, 0)), members, changed, rng)
    # Among essays on other topics, the few on one topic stand out without being copies.
    if stranger is not whole:
        others = [replace(d, name=f"other/{d.name}", author=None) for d in _honest(stranger)]
        for number in range(MIXED):
            own = sample(2 + number % 4, number % 3 == 0)
            yield whole.among([*own, *rng.sample(others, min(len(others), 6))])


def _honest(whole: Case) -> list[Document]:
    involved = {name for copy in whole.copies for name in (copy.suspect, copy.source)}
    return [document for document in whole.documents if document.name not in involved]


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


def _ring(case: Case, members: int, changed: float, rng: random.Random) -> Case:
    """The class, with a few sentences of its first essay handed to some classmates."""
    first, *rest = case.documents
    edges = [*split_sentences(first).firsts.tolist(), len(first.words)]
    start = edges[len(edges) // 3]
    origin = first.words.span(start, next((e for e in edges if e >= start + 50), edges[-1]))
    spans, documents = {first.name: origin}, [first]
    for document in rest[: members - 1]:
        copy = _edited(first[origin].split(), changed, document.words.keys, rng)
        text = f"{document.text}\n\n{copy}"
        spans[document.name] = Span(len(text) - len(copy), len(text))
        documents.append(replace(document, text=text))
    copies = tuple(Copy(b, a, spans[b], spans[a], "ring") for a, b in combinations(spans, 2))
    return replace(case, documents=(*documents, *rest[members - 1 :]), copies=copies)


def _edited(words: list[str], share: float, vocabulary: list[str], rng: random.Random) -> str:
    """The words, with that share of them dropped, replaced, or given a neighbour."""
    edited = []
    for word in words:
        other = rng.choice(vocabulary)
        edited += rng.choice([[], [other], [other, word]]) if rng.random() < share else [word]
    return " ".join(edited)
