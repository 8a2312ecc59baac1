"""The prose that a citation or an attribution vouches for, quoted or not."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from plagdet.text.attributions import attribution, has_same_speaker
from plagdet.text.citation_keys import Citation, citations
from plagdet.text.citations import ends_with_citation
from plagdet.text.document import Document
from plagdet.text.marks import in_marks, is_unbroken
from plagdet.text.span import Span, merged
from plagdet.text.whole_sentences import whole_sentences

FARTHEST_REACH = 1500
"""In characters beyond its own sentence, so that one citation cannot cover a whole essay."""
_VAGUE_REACH = 300  # for credit that names no work, such as "the author says" or a bare number

_OWN_VOICE = re.compile(
    r"\b(?:I (?:\w+ )?(?:think|believe|feel|agree|disagree|argue|would|will)|[Ii]n my|[Mm]y own"
    r"|[Pp]ersonally|[Ii]n conclusion|[TtFf]or? me\b)"
)
_TITLE_WORD = re.compile(r"[^\W\d]{4,}")
_CLOSERS = " .!?。)”’\"'"
_LONGEST_TITLE = 120
_LONGEST_SENTENCE = 1500  # beyond this the text has no full stops, and nothing shows what is meant


class Credit(NamedTuple):
    span: Span
    citation: str
    """Equal wherever the same source is cited: "abara 2019", or "abara" where no year is given.

    Empty for "the author says", a page or a note's number.
    """


class Sentence(NamedTuple):
    span: Span
    own_words: str
    """With `"` in the place of each quotation, and `§` in that of each title."""
    keys: tuple[str, ...]
    """The sources that it credits firmly enough for a retelling."""
    is_credited: bool
    """Whether it credits a source firmly enough for a quotation."""
    has_citation: bool = False
    """As against an attribution in words."""
    reaches_back: bool = False
    reaches_on: bool = False
    has_note: bool = False


def credited_stretches(document: Document) -> list[Credit]:
    """In order. Stretches with different citations may overlap."""
    plain = document.plain
    by_key: dict[str, list[Span]] = {}
    for paragraph in credited_sentences(plain, list(in_marks(plain.text))):
        for span, key in _stretches(paragraph):
            by_key.setdefault(key, []).append(span)
    return sorted(Credit(span, key) for key, spans in by_key.items() for span in merged(spans, 1))


def credited_sentences(
    plain: Document, marked: list[Span], *, quoting_only: bool = False
) -> Iterator[list[Sentence]]:
    """Each paragraph's sentences, with their credit. The text has plain punctuation."""
    text = plain.text
    quotations = merged(span for span in marked if is_unbroken(text, span))
    cited = citations(text)
    for paragraph in whole_sentences(text, quotations):
        if not quoting_only or _within(quotations, Span(paragraph[0].start, paragraph[-1].end)):
            yield [_sentence(plain, span, _within(quotations, span), cited) for span in paragraph]


def _within(spans: list[Span], outer: Span) -> list[Span]:
    return spans[bisect_left(spans, (outer.start,)) : bisect_left(spans, (outer.end,))]


def _sentence(plain: Document, span: Span, quoted: list[Span], cited: list[Citation]) -> Sentence:
    text, marks = plain.text, plain.note_marks
    own_words = _own_words(text, span, quoted)
    if len(own_words) > _LONGEST_SENTENCE:
        return Sentence(span, "", (), is_credited=False)
    first, stop = (bisect_left(cited, at, key=lambda found: found.span.start) for at in span)
    inside = cited[first:stop]
    has_note = bisect_right(marks, span.start) < bisect_right(marks, span.end)
    closed = any(
        not found.is_narrative and not text[found.span.end : span.end].strip(_CLOSERS)
        for found in inside[-1:]
    )
    if not closed and (has_note or text[span.end - 1].isnumeric()):
        closed = ends_with_citation(plain, span.end)
    said = attribution(own_words)
    keys = [key for found in inside for key in found.keys]
    if not any(keys) and said and said.is_firm:
        keys = [said.name]
    if not keys and (closed or has_note):
        keys = [""]
    runs_on = bool(said and said.is_firm) or any(found.is_narrative for found in inside)
    has_citation = bool(inside) or closed or has_note
    return Sentence(
        span, own_words, tuple(keys), bool(keys or said), has_citation, closed, runs_on, has_note
    )


def _own_words(text: str, sentence: Span, quotations: list[Span]) -> str:
    pieces, start = [], sentence.start
    for quotation in quotations:
        sign = "§" if _is_title(text[quotation.start : quotation.end]) else '"'
        pieces += [text[start : quotation.start].replace("§", " "), f" {sign} "]
        start = quotation.end
    return "".join([*pieces, text[start : sentence.end].replace("§", " ")])


def _is_title(quotation: str) -> bool:
    if len(quotation) > _LONGEST_TITLE:
        return False
    capitals = [word[0].isupper() for word in _TITLE_WORD.findall(quotation)]
    fewest = 1 if quotation[1:].startswith("The ") else 2
    return sum(capitals) >= max(0.65 * len(capitals), fewest)


def _stretches(paragraph: list[Sentence]) -> Iterator[Credit]:
    for index, sentence in enumerate(paragraph):
        if not sentence.keys:
            continue
        covered = [sentence]
        if sentence.reaches_back:
            covered += _reached(sentence, (paragraph[at] for at in range(index - 1, -1, -1)))
        if sentence.reaches_on and not _is_spent(sentence, paragraph[index + 1 : index + 2]):
            covered += _reached(
                sentence, (paragraph[at] for at in range(index + 1, len(paragraph)))
            )
        span = Span(min(covered).span.start, max(covered).span.end)
        yield from (Credit(span, key) for key in sentence.keys)


def _is_spent(sentence: Sentence, following: list[Sentence]) -> bool:
    """A name that only leads up to a quotation says nothing of what follows, unless "she adds"."""
    is_only_named = any(sentence.keys) and not sentence.has_citation
    ends_in_quotation = sentence.own_words.rstrip(" .!?").endswith('"')
    goes_on = any(has_same_speaker(other.own_words) for other in following)
    return is_only_named and ends_in_quotation and not goes_on


def _reached(origin: Sentence, neighbours: Iterator[Sentence]) -> Iterator[Sentence]:
    """Up to other credit, or to where the writer speaks for themselves."""

    names_a_work = origin.has_citation and (any(origin.keys) or origin.has_note)
    farthest = FARTHEST_REACH if names_a_work else _VAGUE_REACH

    def is_covered(other: Sentence) -> bool:
        reach = max(origin.span.start - other.span.start, other.span.end - origin.span.end)
        # A retelling repeats its source's own "according to", so only a citation stops a citation.
        is_taken = other.has_citation if origin.has_citation else bool(other.keys)
        return reach <= farthest and not (is_taken or _OWN_VOICE.search(other.own_words))

    return takewhile(is_covered, neighbours)
