"""Whether a stretch of text is credited to a source. The text has plain punctuation."""

import re
from bisect import bisect_left
from collections.abc import Iterator

import regex

from plagdet.text.document import Document
from plagdet.text.patterns import lazily
from plagdet.text.span import Span

_NAME = r"(?:\p{Lu}[\p{L}\p{M}'’.-]{1,30}|\p{Lo}[\p{Lo}\p{M}ー々]{1,19}+|\p{Han}(?=,?\s?\d))"
YEAR = (
    r"(?:(?<!\d)(?:1[4-9]|20)\d\d[a-z]?(?!\d)|n\.\s?d\.|no\sdate|in\spress|forthcoming"
    r"|(?<=[\p{Arabic}\p{Thai}][,\s(]{1,2})(?:13|25)\d\d(?!\d)"  # the Persian and Buddhist eras
    r"|\b(?:o\.\s?J|s\.\s?[df]|z\.d|t\.y|б\.\s?г|د\.\s?ت)\.)"
)
_PAGES = r"\d{1,4}(?:\s?[-–.:]\s?\d{1,4}){,2}"
_PAGE_WORD = r"(?:pp?|pg|paras?|par|ch|[Ssсc]|стр|p[áa]gs?|blz|str|hlm|hal|ص|पृ)\.?|pages?|lines?"
_SAME_SOURCE = (
    r"(?i:ib[ií]d|[ií]dem|op\.\s?cit|(?:vgl\.\s)?eb(?:d|enda)\b|tamże|a\.g\.e|там\sже"
    r"|المرجع\s(?:نفسه|السابق)|वही[,)]|同上|前掲)"
)
_AUTHORS = (
    rf"(?:(?:van|von|de|der|qtd\.\sin)\s){{,2}}{_NAME}(?:,?\s(?:{_NAME}|and|&|et\sal\.?)){{,5}}"
)
_ANY = r"[^()\[\]]"
_INSIDE = rf"(?:{_ANY}|\[{_ANY}{{1,16}}\])"  # (World Health Organization [WHO], 2019)
_AUTHOR_DATE = (
    rf"[(\[](?={_INSIDE}{{,160}}?{YEAR})(?={_ANY}{{,20}}?{_NAME}){_INSIDE}{{,220}}+[)\]]"
    rf"|\(\s?\p{{Ll}}{{3,20}}(?:\s(?:and|&)\s\p{{Ll}}{{2,20}}|\set\sal\.?)?,?\s?{YEAR}"
    rf"(?:,?\s(?:{_PAGE_WORD})\s?{_PAGES})?\s?\)"
)
_PART = (
    r"(?i:(?:pa?r[ae]?g\p{L}{,6}|paras?|par|pp?|pgs?|pages?|lines?|ll?|stanzas?|act|scene|¶)"
    rf"\.?\s?#?(?:{_PAGES}|\b(?:[ivx]{{1,4}}|one|two|three|four|five|six|seven|eight|nine|ten))"
    r"|(?:sou?rces?|doc(?:ument)?|text|passage|article|excerpt)\.?\s?#?(?:\d{1,2}|\b[a-h])"
    r"|\d{1,2}(?:st|nd|rd|th)\sparagraph)"
    r"|(?:[1-5]|[IViv]{1,3})\.\s?(?:\d{1,2}|[ivx]{1,4})\.\s?\d{1,4}(?:[-–]\d{1,4})?"  # 3.1.56
)
_PLACE = (
    rf"\(\s?(?:(?:{_AUTHORS}|[“\"]{_ANY}{{3,80}}[”\"]|\p{{Ll}}{{3,20}},),?\s?)?"
    rf"(?:{_PART})(?:(?:[,;:]\s?|\s(?:and\s|&\s)?)(?:{_PART}|{_PAGES})){{,3}}\.?\s?\)"
)
_ADDRESS = (
    r"(?:https?://|www\.|doi:\s?10\.)[^\s<>\"“”()\[\]]{,300}[\w/]"
    r"|(?<![@\w.-])[\w-]{2,40}\.(?:com|org|gov|edu|net|(?:ac|co|gov)\.uk)\b(?:/[\w/.-]{,200}\w)?"
)
_AUTHOR_PAGE = (
    rf"\((?:(?:vgl\.\s)?{_AUTHORS},?\s)?(?:{_PAGE_WORD})\s?{_PAGES}\)|\({_AUTHORS},?\s{_PAGES}\)"
    rf"|\({_ANY}{{,20}}\d\s?[页頁](?:\)|[,-]{_ANY}{{,9}}\))"
)
_NOT_A_SOURCE = (
    r"(?!\((?:see\s|见|見)?(?:Fig|Table|Appendix|Section|Chapter|Eq|Abb(?:\.|ildung)|Tab(?:\.|el|la|lo)"
    r"|Kapitel|Chapitre|Cap[ií]t[ou]lo|Rys\.|Şekil|Gambar|Рис(?:\.|унок)|Табл|[图圖図表]\s?\d"
    r"|(?:ال)?(?:شكل|جدول)|चित्र|तालिका))"
)
_NUMBERED = r"\[\^?\d{1,3}(?:[,;:–-][^\[\]]{1,24})?\]|\[\^\w{1,30}\]|\[@[^\[\]]{1,60}\]"
_NARRATIVE = (
    rf"(?<=\p{{Lu}}[\p{{L}}\p{{M}}'’-]{{1,30}}\s?|(?:al|др|vd|dkk)\.\s|\p{{Lo}}\p{{M}}{{,3}}\s?)"
    rf"\({YEAR}(?:م|هـ)?(?:[,:;]{_ANY}{{,30}})?\)"
)
_CITATION = lazily(
    regex.compile,
    rf"(?=[(\[]){_NOT_A_SOURCE}"
    rf"(?:{_AUTHOR_DATE}|{_AUTHOR_PAGE}|{_PLACE}|{_NUMBERED}|{_NARRATIVE}"
    rf"|[(\[](?={_SAME_SOURCE}){_ANY}{{,24}}[)\]])",
)
_BRACKET = re.compile(r"[(\[]")
_WEB_ADDRESS = lazily(regex.compile, _ADDRESS)
_ADDRESS_SIGNS = ("://", "www.", "doi:", ".com", ".org", ".gov", ".edu", ".net", ".uk")
_TITLE = (
    rf"(?:the\s)?{_NAME}(?:\s(?:(?:of|the|on|in|and|for|an?|to|is|by)\s){{,2}}{_NAME}){{,9}}\??"
)
# Too slight to be a citation anywhere but right after a quotation.
_ATTACHED = lazily(
    regex.compile,
    rf"[.,;。]?\s{{,4}}{_NOT_A_SOURCE}"
    rf"\(\s?(?:{_PAGES}(?:[,:]{_ANY}{{1,20}})?|{_AUTHORS}|注\d+|[“\"‘]{_ANY}{{3,80}}"
    rf"|{_TITLE}(?:,?\s?{_PAGES})?|\p{{Ll}}{{3,20}},?\s{_PAGES})\s?\)"
    r"|[.,;。]?(?:\s?[⁰¹²³⁴-⁹①-⑳]|\d{1,3}(?![\w%]|[.,]\d))"
    rf"|\s{{,4}}[—–]\s?{_AUTHORS},[^\n]{{,80}}?{YEAR}",
)
_SENTENCE_END = lazily(
    regex.compile,
    r"(?<!\b(?:\p{Lu}|al|pp?|Dr|Mrs?|Prof))[.!?][”’\"']?\s+\p{Lu}|。|\n\s*\n"
    r"|(?<=[\p{Lo}\p{M}]{3}|[\p{Lo}\p{M}][»”\"]|[)\]])[.!?][”’\"'»]?\s+\p{Lo}",
)
_FOOTNOTE_NUMBER = regex.compile(r"(?<=\p{L}[.!?])\d{1,3}$|[⁰¹²³⁴-⁹①-⑳]$")
_FILLER = " \t\r\n\xa0\u202f.,;:。"
_STOPS = (".", "!", "?", "。")
_REACH_AFTER = 100
_REACH_BEFORE = 250


def bracketed_citations(text: str) -> Iterator[Span]:
    """The brackets that have a citation's shape."""
    return _bracketed(text, 0, len(text))


def _bracketed(text: str, start: int, end: int) -> Iterator[Span]:
    if _BRACKET.search(text, start, end):
        yield from (Span(*found.span()) for found in _CITATION.finditer(text, start, end))


def web_addresses(text: str) -> Iterator[Span]:
    if any(sign in text for sign in _ADDRESS_SIGNS):
        yield from (Span(*found.span()) for found in _WEB_ADDRESS.finditer(text))


def cited_after(document: Document, offset: int) -> bool:
    """Whether a citation follows, at once or in what is left of the sentence."""
    text = document.text
    if _ATTACHED.match(text, offset):
        return True
    limit = offset + _REACH_AFTER
    if end := _SENTENCE_END.search(text, max(offset - 2, 0), limit):
        rest = text[offset:limit]
        limit = max(end.start() + 1, offset + len(rest) - len(rest.lstrip(_FILLER)))
    citation = next(_bracketed(text, offset, limit + _REACH_BEFORE), None)
    return (
        bool(citation and citation.start <= limit)
        or _has_mark(document, offset, limit)
        or any(offset + at <= limit for at, _ in web_addresses(text[offset : limit + 60]))
    )


def cited_before(document: Document, offset: int) -> bool:
    """Whether the sentence that leads up to the offset names a source."""
    text = document.text
    start = max(offset - _REACH_BEFORE, 0)
    end = start + len(text[start:offset].rstrip())
    if text.endswith(_STOPS, start, end):
        return False
    sources = [citation.end for citation in _bracketed(text, start, end)]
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
    if text.endswith((")", "]"), start, last):
        opening = text.rfind("(" if text[last - 1] == ")" else "[", start, last)
        stopped = text[start:opening].rstrip().endswith(_STOPS)
        if opening >= 0 and (stopped or not after_full_stop):
            return bool(
                _CITATION.match(text, opening) or (stopped and _ATTACHED.match(text, opening))
            )
    noted = _has_mark(document, last, end) or bool(_FOOTNOTE_NUMBER.search(text, start, end))
    return noted and not after_full_stop


def _has_mark(document: Document, first: int, last: int) -> bool:
    index = bisect_left(document.note_marks, first)
    return index < len(document.note_marks) and document.note_marks[index] <= last
