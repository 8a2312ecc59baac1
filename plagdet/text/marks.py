"""What a writer sets off as quoted. The text has plain punctuation."""

import re
from collections.abc import Iterator

import regex

from plagdet.text.span import Span
from plagdet.text.words import is_unspaced

LONGEST_QUOTATION = 2500
"""In characters: about 400 words."""

_DOUBLE, _SINGLE = '"“”„‟¨', "'‘’‚`´"
_FAMILIES = (_DOUBLE, _SINGLE, "«»", "‹›", "「」", "『』")
_FAMILY = {mark: family for family in _FAMILIES for mark in family}
_DOUBLED = {"''": '"', "``": '"', "´´": '"', "‘‘": "“", "’’": "”", "‘’": '"'}
_MARK = re.compile(f"{'|'.join(_DOUBLED)}|[{''.join(_FAMILIES)}]")
_STRAIGHT = "\"'`¨"  # these do not show which way they face
_OPENING = "“„‟‘‚«‹「『"
_BEFORE_OPENING = "([{—–-:/"
_AFTER_CLOSING = ".,;:!?)]}—–-。"
_HEBREW_ACRONYM = regex.compile(r'(?<=\p{Hebrew})"\p{Hebrew}\b')
# Where no space stands before an opening mark: in Chinese, or after an Arabic or Hebrew prefix.
_RUN_ON = regex.compile(r'(?<=[\p{Lo}\p{Lm},。])"\p{Lo}')
_INTRODUCED = regex.compile(
    r"(?<=(?:\b(?:says?|said|saying|state[sd]|stating|writes|wrote|explains|argues|quoted?)"
    r"(?: that)?,?|:)\s{,3})"
)
_POSSESSIVE = re.compile(r"s['’]\s+[^\W\d]")
_BLANK_LINE = re.compile(r"\n[ \t\r>]*\n")
_INDENTED_LINES = re.compile(r"(?:^(?:[ \t]*>|\t| {2}).*\n?)+", re.MULTILINE)


def in_marks(text: str) -> Iterator[Span]:
    """Pair each closing mark with the latest opening mark of its family. Spans can nest."""
    waiting: dict[str, list[int]] = {family: [] for family in _FAMILIES}
    for found in _MARK.finditer(text):
        (at, end), mark = found.span(), _DOUBLED.get(found[0], found[0])
        before, after = text[at - 1 : at] or " ", text[end : end + 1] or " "
        if found[0] in "'’`´" and before.isalpha() and after.isalpha() and not is_unspaced(after):
            continue  # an apostrophe
        if _HEBREW_ACRONYM.match(text, at):
            continue
        opened = waiting[_FAMILY[mark]]
        if opened and at - opened[-1] > LONGEST_QUOTATION:
            opened.clear()
        if (
            _opens(before, mark, after)
            or (not opened and _RUN_ON.match(text, at))
            or (mark in _STRAIGHT and _opens_loosely(text, Span(at, end), mark, opened))
        ):
            if not (opened and _continues(text, opened[-1], at)):
                opened.append(at)
        elif opened and not (before.isdigit() and after == " " and text[at + 2 : at + 3].islower()):
            if not _POSSESSIVE.match(text, at - 1) or mark in _DOUBLE:
                yield Span(opened.pop(), end)
            elif text.find(". ", opened[-1], at) < 0:  # it may close a short quotation, or not
                yield Span(opened[-1], end)


def is_unbroken(text: str, quotation: Span) -> bool:
    """Whether it is one paragraph, or each of its paragraphs opens with a mark again."""
    return all(text[gap.end()] in _FAMILY for gap in _BLANK_LINE.finditer(text, *quotation))


def indented(text: str) -> Iterator[Span]:
    """Blocks of plain text that are indented, or start with ">"."""
    for block in _INDENTED_LINES.finditer(text):
        lines = block[0].rstrip()
        introduced = text[max(block.start() - 8, 0) : block.start()].rstrip().endswith(":")
        # Typists indent the first line of any paragraph, and a paragraph may be a single line.
        wrapped = "\n" in lines and not lines.partition("\n")[0].rstrip().endswith(tuple(".!?)]。"))
        if lines and (lines.lstrip().startswith(">") or introduced or wrapped):
            yield Span(block.start(), block.start() + len(lines))


def _opens(before: str, mark: str, after: str) -> bool:
    if mark in "「」『』" or (mark in "“”‘’" and (is_unspaced(before) or is_unspaced(after))):
        return mark in _OPENING
    free_before = before.isspace() or before in _BEFORE_OPENING or before in _FAMILY
    free_after = after.isspace() or after in _AFTER_CLOSING
    if free_before != free_after:
        return free_before
    return mark in _OPENING or (mark == "'" and before.isspace() and not after.isspace())


def _opens_loosely(text: str, place: Span, mark: str, opened: list[int]) -> bool:
    """Whether a straight mark opens although its spacing does not say so: `says," the`."""
    before, after = text[place.start - 1 : place.start] or " ", text[place.end : place.end + 2]
    is_open = bool(opened) and not _BLANK_LINE.search(text, opened[-1], place.start)
    introduced = bool(_INTRODUCED.match(text, place.start))
    if mark in _SINGLE:
        return introduced and not is_open and not before.isalpha()
    if (before.isspace() or not is_open) and after.startswith(("..", "…")):
        return True
    if is_open:  # `"as he said," she adds` closes, but a forgotten mark must not swallow the next
        return introduced and text.find(". ", opened[-1], place.start) >= 0 and after[:1].isalpha()
    loose = before.isspace() and after[:1] in " \xa0\n" and after.strip() != ""
    return introduced or loose or (after[:1].isalpha() and not before.isdigit())


def _continues(text: str, opened: int, at: int) -> bool:
    """Whether the mark only carries a long quotation on into its next paragraph."""
    lead_in = text[max(opened - 4, 0) : opened]
    introduced = lead_in.endswith("\n") or lead_in.rstrip().endswith((":", ","))
    return introduced and text[at - 1] == "\n" and is_unbroken(text, Span(opened, at + 1))
