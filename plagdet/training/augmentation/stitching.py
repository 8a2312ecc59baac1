"""Kinds of pair that corpora lack, made from the pairs that they have.

Corpora mostly plant one copy in a long text. Fitted on those alone, a model would take two copies
near each other for one and mark the honest text between them, and would misjudge short answers.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from plagdet.text.document import Document
from plagdet.text.sentences import split_sentences
from plagdet.text.span import Span
from plagdet.training.corpora.cases import Case, Copy

COPIES = 3
MOST_WORDS = 250  # of one copy
SHORTEST_ANSWER = 40


def stitched(cases: Sequence[Case]) -> Iterator[Case]:
    """Cases that follow each other in one corpus are joined, so that topics may be shared."""
    rng = random.Random(0)
    singles = [c for c in cases if not c.is_class and len(c.copies) == 1 and _is_short(c)]
    for _, members in groupby(singles, lambda case: case.corpus):
        for group in zip(*[members] * COPIES, strict=False):
            order = list(range(COPIES))
            suspect, ours = _joined([_excerpt(case, "suspect", rng) for case in group], order)
            if rng.random() < 0.4:
                rng.shuffle(order)
            source, theirs = _joined([_excerpt(case, "source", rng) for case in group], order)
            documents = Document.from_text(suspect, "suspect"), Document.from_text(source, "source")
            copies = tuple(Copy("suspect", "source", ours[n], theirs[n]) for n in order)
            # Its copies were seen once already, so it teaches where passages part, and little else.
            yield replace(group[0], documents=documents, copies=copies, weight=0.3)


def excerpted(cases: Sequence[Case]) -> Iterator[Case]:
    """Short answers, each against a whole source: a copy by itself, or an honest paragraph."""
    for case in cases:
        if case.is_class or len(case.copies) > 1:
            continue
        rng = random.Random("".join(document.sha256 for document in case.documents))
        copies: tuple[Copy, ...] = ()
        if case.copies and (case.from_class or rng.random() < 1 / 3):
            (suspect, span), (source, origin) = _copy_in(case, "suspect"), _copy_in(case, "source")
            text = suspect[span]
            copies = (Copy("answer", source.name, Span(0, len(text)), origin),)
        elif case.from_class:
            suspect, source = case.documents
            text = rng.choice(suspect.text.split("\n\n"))
        else:
            continue
        if len(text.split()) >= SHORTEST_ANSWER:
            documents = Document.from_text(text, "answer"), source
            yield replace(case, documents=documents, copies=copies, weight=case.weight / 2)


def _is_short(case: Case) -> bool:
    document, span = _copy_in(case, "suspect")
    return len(document[span].split()) <= MOST_WORDS


def _copy_in(case: Case, side: str) -> tuple[Document, Span]:
    (copy,) = case.copies
    named = {document.name: document for document in case.documents}
    return named[getattr(copy, side)], getattr(copy, f"{side}_span")


def _excerpt(case: Case, side: str, rng: random.Random) -> tuple[str, Span]:
    """The copy with a few of the sentences around it, and its place among them."""
    document, span = _copy_in(case, side)
    starts = document.words.starts[split_sentences(document).firsts].tolist()
    before = [span.start, *(start for start in starts[::-1] if start < span.start)]
    after = [*(start for start in starts if start >= span.end), len(document.text)]
    start, end = rng.choice(before[:3]), rng.choice(after[:4])
    return document.text[start:end], Span(span.start - start, span.end - start)


def _joined(excerpts: list[tuple[str, Span]], order: list[int]) -> tuple[str, dict[int, Span]]:
    text, spans = "", {}
    for number in order:
        excerpt, span = excerpts[number]
        spans[number] = Span(len(text) + span.start, len(text) + span.end)
        text += excerpt + "\n\n"
    return text, spans
