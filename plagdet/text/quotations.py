"""Quotations, and which of them credit their source."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from plagdet.text.attributions import attribution, has_other_speaker, has_same_speaker
from plagdet.text.citation_keys import citations
from plagdet.text.citations import cited_after, cited_before, ends_with_citation
from plagdet.text.credit import Sentence, credited_sentences
from plagdet.text.document import Document
from plagdet.text.marks import LONGEST_QUOTATION, in_marks, indented, is_unbroken
from plagdet.text.references import reference_lists
from plagdet.text.span import Span, merged

LARGEST_QUOTED_SHARE = 0.8
"""A text that is more quotation than this is an essay in marks."""

_PARAGRAPH = re.compile(r"^.*\S.*(?:\n.*\S.*)*", re.MULTILINE)
_LEAD_IN = re.compile(r":[ \t\r]*\n")
_POINTS_BACK = re.compile(
    r"(?:in )?(?:this|that|these|here|paragraph)\b|(?:as|what|which|from|the quote)\b",
    re.IGNORECASE,
)
_NEW_SENTENCE = re.compile(r"[a-z]{2}[.!?]\s|\n\s*\n")
_NAME_OR_PAGE = re.compile(r"\((?:\d{1,3}|[A-Z][a-z]{2,20})\)\.?$")
_LONGEST_LEAD_IN = 300


def cited_quotations(document: Document) -> list[Span]:
    """The quotations, in marks or set off as blocks, that credit a source."""
    plain = document.plain
    blocks = [block for block in _blocks(plain) if _is_credited_block(plain, block)]
    found = merged([*_credited_in_marks(plain), *blocks, *_conventional_blocks(plain)])
    quotations = [span for span in found if span.end - span.start <= LONGEST_QUOTATION]
    if not quotations:
        return []
    body = len(document.text) - sum(end - start for start, end in reference_lists(document))
    quoted = sum(end - start for start, end in found)
    return quotations if quoted <= LARGEST_QUOTED_SHARE * body else []


def marked_quotations(document: Document) -> list[Span]:
    """Everything in quotation marks or set off as a block, credited or not."""
    plain = document.plain
    return merged([*in_marks(plain.text), *_blocks(plain), *_conventional_blocks(plain)])


def _credited_in_marks(document: Document) -> Iterator[Span]:
    marked, uncited = list(in_marks(document.text)), []
    for span in marked:
        # Two stray marks can enclose paragraphs, so only a citation at the very end vouches there.
        if cited_after(document, span.end) or _holds_citation(document, span):
            yield span
        elif is_unbroken(document.text, span):
            if cited_before(document, span.start):
                yield span
            else:
                uncited.append(span)
    if uncited:
        credited = [
            sentence.span
            for paragraph in credited_sentences(document, marked, quoting_only=True)
            for sentence in _crediting_their_quotations(paragraph, document.is_english)
        ]
        for span in uncited:
            index = bisect_right(credited, span.start, key=lambda sentence: sentence.start)
            if index and span.start < credited[index - 1].end:
                yield span


def _holds_citation(document: Document, span: Span) -> bool:
    """Whether the citation slipped inside the closing mark."""
    tail = Span(max(span.start, span.end - 40), span.end - 1)
    return ends_with_citation(document, tail.end) or bool(_NAME_OR_PAGE.search(document[tail]))


def _crediting_their_quotations(paragraph: list[Sentence], is_english: bool) -> Iterator[Sentence]:
    """The sentences that credit a source, or take the credit from their neighbours."""
    just_before = earlier = False
    for sentence, following in zip(paragraph, [*paragraph[1:], None], strict=True):
        words = sentence.own_words
        # In other languages nothing here tells who speaks, so the quotation must stand alone.
        unclaimed = not has_other_speaker(words) if is_english else not words.strip(' ".。')
        goes_on = earlier and has_same_speaker(words)
        explained = (
            following is not None
            and bool(following.keys and _POINTS_BACK.match(following.own_words))
            and '"' not in following.own_words
        )
        if sentence.is_credited or goes_on or (unclaimed and (just_before or explained)):
            yield sentence
        just_before = sentence.is_credited or goes_on
        earlier |= just_before


def _blocks(document: Document) -> list[Span]:
    return merged([*document.block_quotes, *indented(document.text)], gap=4)


def _is_credited_block(document: Document, block: Span) -> bool:
    if (
        ends_with_citation(document, block.end)
        or cited_after(document, block.end)
        or cited_before(document, block.start)
    ):
        return True
    before = document.text[max(block.start - _LONGEST_LEAD_IN, 0) : block.start].rstrip()
    if not before.endswith((":", ",", " that")):
        return False
    lead_in = _NEW_SENTENCE.split(before)[-1]
    if has_same_speaker(lead_in) and (citations(before) or attribution(before)):
        return True  # "Abara (2014) disagrees. She writes:"
    return attribution(f'{lead_in} "') is not None


def _conventional_blocks(document: Document) -> Iterator[Span]:
    """Where formatting is lost, a colon before and a citation after the full stop remain."""
    text = document.text
    for colon in _LEAD_IN.finditer(text):
        paragraph = _PARAGRAPH.search(text, colon.end(), colon.end() + LONGEST_QUOTATION)
        if paragraph and ends_with_citation(document, paragraph.end(), after_full_stop=True):
            yield Span(*paragraph.span())
