"""Putting pieces of one text into another, and remembering where they are."""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from plagdet.text.document import Document
from plagdet.text.sentences import split_sentences
from plagdet.text.span import Span


def sentence_spans(document: Document) -> list[Span]:
    edges = [*document.once(split_sentences).firsts.tolist(), len(document.words)]
    return [document.words.span(first, stop) for first, stop in pairwise(edges)]


def sentences_of(document: Document, fewest: int, most: int) -> list[Span]:
    """Those with that many words."""
    spans = sentence_spans(document)
    return [span for span in spans if fewest <= len(document[span].split()) <= most]


def planted(
    host: Document, pieces: Sequence[str], rng: random.Random, ending: str = ". "
) -> tuple[Document, list[Span]]:
    """Each piece becomes a sentence of the host, in a place of its own."""
    starts = [span.start for span in sentence_spans(host)]
    places = (
        rng.sample(starts, len(pieces)) if len(starts) >= len(pieces) else starts[:1] * len(pieces)
    )
    text, spans, done = "", [Span(0, 0)] * len(pieces), 0
    for number in sorted(range(len(pieces)), key=places.__getitem__):
        text, done = text + host.text[done : places[number]], places[number]
        spans[number] = Span(len(text), len(text) + len(pieces[number]))
        text += pieces[number] + ending
    return replace(host, text=text + host.text[done:]), spans


def laid_out(
    name: str, paragraphs: Sequence[str], gap: str = "\n\n"
) -> tuple[Document, list[Span]]:
    starts = [len("".join(p + gap for p in paragraphs[:n])) for n in range(len(paragraphs))]
    spans = [Span(start, start + len(p)) for start, p in zip(starts, paragraphs, strict=True)]
    return Document.from_text(gap.join(paragraphs), name), spans
