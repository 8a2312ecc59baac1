"""Whether a stretch of text is credited to a source."""

from bisect import bisect_left

import regex

from plagdet.text.document import Document

_NAME = r"(?:\p{Lu}[\p{L}\p{M}'’.-]{1,30}|\p{Lo}{2,20})"
_YEAR = r"(?:(?<!\d)(?:1[4-9]|20)\d\d[a-z]?(?!\d)|n\.\s?d\.|no\sdate|in\spress|forthcoming)"
_PAGES = r"\d{1,4}(?:\s?[-–.:]\s?\d{1,4}){,2}"
_PAGE_WORD = r"(?:pp?|pg|paras?|par|ch|S|[сc]|стр|pág)\.?|pages?|lines?"
_AUTHORS = (
    rf"(?:(?:van|von|de|der|qtd\.\sin)\s){{,2}}{_NAME}(?:,?\s(?:{_NAME}|and|&|et\sal\.?)){{,5}}"
)
_ANY = r"[^()（）\[\]]"
_AUTHOR_DATE = rf"[(（\[](?={_ANY}{{,160}}?{_YEAR}){_ANY}{{,20}}?{_NAME}{_ANY}{{,200}}[)）\]]"
_AUTHOR_PAGE = rf"\((?:{_AUTHORS},?\s)?(?:{_PAGE_WORD})\s?{_PAGES}\)|\({_AUTHORS},?\s{_PAGES}\)"
_NOT_A_SOURCE = r"(?!\((?:see\s)?(?:Fig|Table|Appendix|Section|Chapter|Eq))"
_NUMBERED = r"\[\^?\d{1,3}(?:[,;:–-][^\[\]]{1,24})?\]|\[\^\w{1,30}\]|\[@[^\[\]]{1,60}\]"
_NARRATIVE = (
    rf"(?<=\p{{Lu}}[\p{{L}}\p{{M}}'’-]{{1,30}}\s?|al\.\s)\({_YEAR}(?:[,:;]{_ANY}{{,30}})?\)"
)
_CITATION = regex.compile(
    rf"(?=[(（\[]){_NOT_A_SOURCE}"
    rf"(?:{_AUTHOR_DATE}|{_AUTHOR_PAGE}|{_NUMBERED}|{_NARRATIVE}|\([Ii]bid{_ANY}{{,20}}\))"
)
# Too slight to be a citation anywhere but right after a quotation.
_ATTACHED = regex.compile(
    rf"[.,;]?\s{{,4}}{_NOT_A_SOURCE}"
    rf"\((?:{_PAGES}(?:[,:]{_ANY}{{1,20}})?|{_AUTHORS}|[“\"‘]{_ANY}{{3,80}})\)"
    r"|[.,;]?(?:\s?[⁰¹²³⁴-⁹]|\d{1,3}(?![\w%]|[.,]\d))"
    rf"|\s{{,4}}[—–]\s?{_AUTHORS},[^\n]{{,80}}?{_YEAR}"
)
_SENTENCE_END = regex.compile(
    r"(?<!\b(?:\p{Lu}|al|pp?|Dr|Mrs?|Prof))[.!?][”’\"']?\s+\p{Lu}|。|\n\s*\n"
)
_FOOTNOTE_NUMBER = regex.compile(r"(?<=\p{L}[.!?])\d{1,3}$|[⁰¹²³⁴-⁹]$")
_FILLER = " \t\r\n\xa0\u202f.,;:"
_REACH_AFTER = 100
_REACH_BEFORE = 250


def cited_after(document: Document, offset: int) -> bool:
    """Whether a citation follows, at once or in what is left of the sentence."""
    text = document.text
    if _ATTACHED.match(text, offset):
        return True
    limit = offset + _REACH_AFTER
    if end := _SENTENCE_END.search(text, max(offset - 2, 0), limit):
        rest = text[offset:limit]
        limit = max(end.start() + 1, offset + len(rest) - len(rest.lstrip(_FILLER)))
    citation = _CITATION.search(text, offset, limit + _REACH_BEFORE)
    return bool(citation and citation.start() <= limit) or _has_mark(document, offset, limit)


def cited_before(document: Document, offset: int) -> bool:
    """Whether the sentence that leads up to the offset names a source."""
    text = document.text
    start = max(offset - _REACH_BEFORE, 0)
    end = start + len(text[start:offset].rstrip())
    if text.endswith((".", "!", "?"), start, end):
        return False
    sources = [citation.end() for citation in _CITATION.finditer(text, start, end)]
    marks = document.note_marks
    # A note's mark follows the full stop and any closing quotation mark of its own sentence.
    sources += [
        max(at - 2, 0) for at in marks[bisect_left(marks, start) : bisect_left(marks, end + 1)]
    ]
    return bool(sources) and not _SENTENCE_END.search(text, max(sources), end)


def ends_with_citation(document: Document, end: int, *, after_full_stop: bool = False) -> bool:
    """Whether a citation closes the text before `end`."""
    text = document.text
    start = max(end - _REACH_BEFORE, 0)
    last = start + len(text[start:end].rstrip(_FILLER))
    if text.endswith((")", "]", "）"), start, last):
        opening = max(text.rfind(bracket, start, last) for bracket in "([（")
        stopped = text[start:opening].rstrip().endswith((".", "!", "?", "。"))
        if opening >= 0 and (stopped or not after_full_stop):
            return bool(
                _CITATION.match(text, opening) or (stopped and _ATTACHED.match(text, opening))
            )
    noted = _has_mark(document, last, end) or bool(_FOOTNOTE_NUMBER.search(text, start, end))
    return noted and not after_full_stop


def _has_mark(document: Document, first: int, last: int) -> bool:
    index = bisect_left(document.note_marks, first)
    return index < len(document.note_marks) and document.note_marks[index] <= last
