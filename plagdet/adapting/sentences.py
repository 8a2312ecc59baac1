"""Documents as sentences: as they were written, and as the detector's encoder sees them."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from plagdet.text.document import Document
from plagdet.text.sentences import split_sentences
from plagdet.text.span import Span

_OPENING_MARKS = "“‘„«([¿¡"
_STRAIGHT_OPENING = re.compile(r"\s[\"']$")


class Sentence(NamedTuple):
    text: str
    """With its punctuation, on one line."""
    keys: tuple[str, ...]
    span: Span
    opens_paragraph: bool


def sentences_of(document: Document) -> list[Sentence]:
    words, found = document.words, split_sentences(document)
    firsts = found.firsts.tolist()
    starts = [_with_marks(document.text, int(words.starts[first])) for first in firsts]
    return [
        Sentence(
            " ".join(document[Span(*edges)].split()),
            tuple(words.keys[first:stop]),
            words.span(first, stop),
            bool(opens),
        )
        for edges, (first, stop), opens in zip(
            pairwise([*starts, len(document.text)]),
            pairwise([*firsts, len(words)]),
            found.opens_paragraph,
            strict=True,
        )
    ]


def _with_marks(text: str, start: int) -> int:
    """A sentence owns the quotation mark or bracket before its first word."""
    before = " " + text[max(0, start - 2) : start]
    return start - bool(before[-1] in _OPENING_MARKS or _STRAIGHT_OPENING.search(before))


def distinct_sentences(documents: Iterable[Document]) -> list[list[Sentence]]:
    """Each document's sentences, without those that stood anywhere before."""
    first: dict[tuple[str, ...], Sentence] = {}
    return [
        [s for s in sentences_of(document) if first.setdefault(s.keys, s) is s]
        for document in documents
    ]


def for_encoder(keys: Iterable[str]) -> str:
    """The detector gives its encoder match keys, each after a space, and no punctuation."""
    return "".join(f" {key}" for key in keys)
