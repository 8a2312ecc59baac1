"""Quotations that name their source."""

import re
from collections.abc import Iterator
from dataclasses import replace

import regex

from plagdet.text.citations import cited_after, cited_before, ends_with_citation
from plagdet.text.document import Document
from plagdet.text.punctuation import with_plain_punctuation
from plagdet.text.references import reference_lists
from plagdet.text.span import Span, merged
from plagdet.text.words import is_unspaced

LONGEST_QUOTATION = 2500
"""In characters: about 400 words."""
LARGEST_QUOTED_SHARE = 0.8
"""A text that is more quotation than this is an essay in marks."""

_FAMILIES = ('"“”„‟', "'‘’‚", "«»", "‹›", "「」", "『』")
_FAMILY = {mark: family for family in _FAMILIES for mark in family}
_MARK = re.compile(f"[{''.join(_FAMILIES)}]")
_OPENING = "“„‟‘‚«‹「『"
_BEFORE_OPENING = "([{—–-:/"
_AFTER_CLOSING = ".,;:!?)]}—–-。"
_HEBREW_ACRONYM = regex.compile(r'(?<=\p{Hebrew})"\p{Hebrew}\b')
# Where no space stands before an opening mark: in Chinese, or after an Arabic or Hebrew prefix.
_RUN_ON = regex.compile(r'(?<=[\p{Lo}\p{Lm},。])"\p{Lo}')
_POSSESSIVE = re.compile(r"s['’]\s+[^\W\d]")
_BLANK_LINE = re.compile(r"\n[ \t\r>]*\n")
_PARAGRAPH = re.compile(r"^.*\S.*(?:\n.*\S.*)*", re.MULTILINE)
_INDENTED_LINES = re.compile(r"(?:^(?:[ \t]*>|\t| {2}).*\n?)+", re.MULTILINE)
_LEAD_IN = re.compile(r":[ \t\r]*\n")


def cited_quotations(document: Document) -> list[Span]:
    """The quotations, in marks or set off as blocks, that carry a citation."""
    plain = replace(document, text=with_plain_punctuation(document.text))
    found = merged([*_in_marks(plain), *_in_blocks(plain)])
    quotations = [span for span in found if span.end - span.start <= LONGEST_QUOTATION]
    if not quotations:
        return []
    body = len(document.text) - sum(end - start for start, end in reference_lists(document))
    quoted = sum(end - start for start, end in found)
    return quotations if quoted <= LARGEST_QUOTED_SHARE * body else []


def marked_quotations(document: Document) -> list[Span]:
    """Everything in quotation marks or set off as a block, credited or not."""
    text = with_plain_punctuation(document.text)
    return merged([*_marked(text), *document.block_quotes, *_indented(text)])


def _in_marks(document: Document) -> Iterator[Span]:
    for span in _marked(document.text):
        # Two stray marks can enclose paragraphs, so only a citation at the very end vouches there.
        if cited_after(document, span.end) or ends_with_citation(document, span.end - 1):
            yield span
        elif cited_before(document, span.start):
            breaks = _BLANK_LINE.finditer(document.text, *span)
            if all(document.text[gap.end()] in _FAMILY for gap in breaks):
                yield span


def _marked(text: str) -> Iterator[Span]:
    """Pair each closing mark with the latest opening mark of its family."""
    waiting: dict[str, list[int]] = {family: [] for family in _FAMILIES}
    for mark in _MARK.finditer(text):
        at, opened = mark.start(), waiting[_FAMILY[mark[0]]]
        before, after = text[at - 1 : at] or " ", text[at + 1 : at + 2] or " "
        if mark[0] in "'’" and before.isalpha() and after.isalpha() and not is_unspaced(after):
            continue  # an apostrophe
        if _HEBREW_ACRONYM.match(text, at):
            continue
        if opened and at - opened[-1] > LONGEST_QUOTATION:
            opened.clear()
        if _opens(before, mark[0], after) or (not opened and _RUN_ON.match(text, at)):
            if not (opened and _continues(text, opened[-1], at)):
                opened.append(at)
        elif opened and not (before.isdigit() and after == " " and text[at + 2 : at + 3].islower()):
            if not _POSSESSIVE.match(text, at - 1):
                yield Span(opened.pop(), at + 1)
            elif text.find(". ", opened[-1], at) < 0:  # it may close a short quotation, or not
                yield Span(opened[-1], at + 1)


def _opens(before: str, mark: str, after: str) -> bool:
    if mark in "「」『』" or (mark in "“”‘’" and (is_unspaced(before) or is_unspaced(after))):
        return mark in _OPENING
    free_before = before.isspace() or before in _BEFORE_OPENING or before in _FAMILY
    free_after = after.isspace() or after in _AFTER_CLOSING
    if free_before != free_after:
        return free_before
    return mark in _OPENING or (mark in "\"'" and before.isspace() and not after.isspace())


def _continues(text: str, opened: int, at: int) -> bool:
    """Whether the mark only carries a long quotation on into its next paragraph."""
    lead_in = text[max(opened - 4, 0) : opened]
    introduced = lead_in.endswith("\n") or lead_in.rstrip().endswith((":", ","))
    return (
        introduced
        and text[at - 1] == "\n"
        and all(text[gap.end()] in _FAMILY for gap in _BLANK_LINE.finditer(text, opened, at))
    )


def _in_blocks(document: Document) -> Iterator[Span]:
    text = document.text
    for block in merged([*document.block_quotes, *_indented(text)], gap=4):
        if (
            ends_with_citation(document, block.end)
            or cited_after(document, block.end)
            or cited_before(document, block.start)
        ):
            yield block
    # Where formatting is lost, the convention remains: a colon before, a citation after the stop.
    for colon in _LEAD_IN.finditer(text):
        paragraph = _PARAGRAPH.search(text, colon.end(), colon.end() + LONGEST_QUOTATION)
        if paragraph and ends_with_citation(document, paragraph.end(), after_full_stop=True):
            yield Span(*paragraph.span())


def _indented(text: str) -> Iterator[Span]:
    """Blocks of plain text that are indented, or start with ">"."""
    for block in _INDENTED_LINES.finditer(text):
        lines = block[0].rstrip()
        introduced = text[max(block.start() - 8, 0) : block.start()].rstrip().endswith(":")
        # Typists indent the first line of any paragraph, and a paragraph may be a single line.
        wrapped = "\n" in lines and not lines.partition("\n")[0].rstrip().endswith(tuple(".!?)]。"))
        if lines and (lines.lstrip().startswith(">") or introduced or wrapped):
            yield Span(block.start(), block.start() + len(lines))
