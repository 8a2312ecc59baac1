"""From labelled copies to sentences: a copy, its original, and a look-alike that is neither."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from plagdet.adapting.pretrained import judging_encoder
from plagdet.adapting.sentences import Sentence, for_encoder, sentences_of
from plagdet.arrays import Floats, unit
from plagdet.evaluation.folds import tested_class
from plagdet.progress import Progress, silent, tracked
from plagdet.text.document import Document
from plagdet.text.span import Span
from plagdet.training.corpora.cases import Case, Copy
from plagdet.training.train import HELD_OUT

LEAST_COSINE = 0.45  # of a copy and its original
MARGIN = 0.05  # a sentence nearly as close as the original may be another copy of it


class Triplet(NamedTuple):
    copy: str
    original: str
    other: str


class _Read(NamedTuple):
    sentences: list[Sentence]
    vectors: Floats


def triplets_of(cases: Sequence[Case], progress: Progress = silent) -> list[Triplet]:
    """Nothing comes from the copies that `train` will test on, so its figures stay honest."""
    encoder = judging_encoder(progress)

    @cache
    def vectors_of(sentences: tuple[tuple[str, ...], ...]) -> Floats:
        sums = [words.sum(axis=0) for words in encoder.encode(sentences)]
        return unit(np.reshape(sums, (len(sentences), encoder.width)))

    @cache
    def read(document: Document) -> _Read:
        sentences = sentences_of(document)
        return _Read(sentences, vectors_of(tuple(sentence.keys for sentence in sentences)))

    held_out = _held_out(cases)
    tested = {
        for_encoder(sentence.keys)
        for case in held_out
        for copy in case.copies
        for document, span in _sides(case, copy)
        for sentence in sentences_of(document)
        if sentence.span.overlaps(span)
    }
    copies = [(case, copy) for case in cases if case not in held_out for copy in case.copies]
    found = {
        triplet.copy: triplet
        for case, copy in tracked(copies, len(copies), "Pairing sentences", progress)
        for triplet in _triplets(case, copy, read, tested)
    }
    return list(found.values())


def _held_out(cases: Sequence[Case]) -> list[Case]:
    pairs = [c for c in cases if c.has_spans and not c.is_class and c.fold == HELD_OUT]
    return [*pairs, *tested_class(cases)]


def _sides(case: Case, copy: Copy) -> Iterator[tuple[Document, Span]]:
    named = {document.name: document for document in case.documents}
    for name, span in ((copy.suspect, copy.suspect_span), (copy.source, copy.source_span)):
        yield named[name], span if case.has_spans else Span(0, len(named[name].text))


def _triplets(
    case: Case, copy: Copy, read: Callable[[Document], _Read], tested: set[str]
) -> Iterator[Triplet]:
    (suspect, span), (source, origin) = _sides(case, copy)
    ours = read(suspect)
    # The look-alike is on the same topic: it is from the source, or from a classmate.
    others = [source, *(d for d in case.documents if d not in (suspect, source))]
    theirs = [sentence for document in others for sentence in read(document).sentences]
    # Only whole sentences: one that a copy's edge cuts is partly the suspect's own.
    spans = enumerate(sentence.span for sentence in ours.sentences)
    rows = [n for n, (start, end) in spans if span.start <= start and end <= span.end]
    columns = [n for n, s in enumerate(read(source).sentences) if s.span.overlaps(origin)]
    if not rows or not columns:
        return
    cosines = ours.vectors[rows] @ np.concatenate([read(d).vectors for d in others]).T
    inside = cosines[:, columns]
    for row, best in enumerate(inside.argmax(axis=1)):
        if inside[:, best].argmax() != row or inside[row, best] < LEAST_COSINE:
            continue
        original = columns[best]
        texts = [for_encoder(s.keys) for s in (ours.sentences[rows[row]], theirs[original])]
        if texts[0] == texts[1] or not tested.isdisjoint(texts):
            continue
        for rival in np.argsort(-cosines[row]):
            # A copy may have merged the original with its neighbour.
            is_apart = abs(rival - original) > 1 or rival not in columns
            other = for_encoder(theirs[rival].keys)
            if (
                is_apart
                and cosines[row, rival] < inside[row, best] - MARGIN
                and other not in tested
            ):
                yield Triplet(texts[0], texts[1], other)
                break
