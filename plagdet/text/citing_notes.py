"""Footnotes that do nothing but cite. They are known by their shape, wherever they stand."""

import re
from collections.abc import Iterator

import regex

from plagdet.text.citations import YEAR
from plagdet.text.patterns import lazily
from plagdet.text.span import Span

_LINE = re.compile(r"\S.*")
_NUMBER = r"(?:\[?\d{1,3}[.)\]]?\s+|\d{1,3}(?=\p{Lu})|[⁰¹²³⁴-⁹]{1,3}\s*)"
_STARTS_NUMBERED = regex.compile(_NUMBER)
_OPENING = lazily(
    regex.compile,
    rf"\s*{_NUMBER}?(?i:(?:but |and )?(?:see(?: also| generally)?|cf\.?|compare"
    r"|(?:quoted|cited) in),?\s+(?:e\.?g\.?,?\s+|for example,\s+)?)?",
)
_SAME_AGAIN = r"(?i:ib[ií]d|id|[ií]dem|op\.? cit|loc\.? cit|supra|ebd)\b"
_PUBLISHED = lazily(regex.compile, rf"\([^()]{{2,80}}[,\s]{YEAR}\)")  # (Leeds: Northgate, 2014)
_CITES = lazily(
    regex.compile,
    rf"{_PUBLISHED.pattern}|\b{_SAME_AGAIN}|\(n\s?\d{{1,3}}\)|https?://|www\.|\bdoi:"
    rf"|[(\[]{YEAR}[)\]][,:]?\s(?:\d|\p{{Lu}}{{2}}|pp?\.)"  # (2012) 75 Law Review, [2009] EWCA
    rf"|\sv\.?\s.{{1,120}}?[(\[]{YEAR}"
    rf"|\b(?:Act|Regulations?|Order|Directive|Convention|Treaty|Rules)\b.{{,24}}?{YEAR}"
    r"|\b(?:arts?|ss?|regs?|sch|paras?|vol|no|col)\.?\s\d|§\s?\d"
    rf"|,\s(?:[“\"‘'][^“”\"]{{3,160}}[”\"’'],?|\p{{Lu}}[^,]{{2,80}},)"
    r"\s(?:pp?\.\s?)?\d"  # Abara, Tides, 12
    rf"|[”\"’'],?\s\(?\p{{Lu}}.{{,80}}?{YEAR}",
)
_FIRST_WORD = lazily(
    regex.compile, rf"[\p{{Lu}}“\"‘']|{_SAME_AGAIN}|(?:van|von|de|arts?|ss?|regs?)\b|http"
)
_ENDING = regex.compile(
    rf"(?:[\d)\]>/]|\d[a-z]{{1,2}}|{_SAME_AGAIN}|\b[ivx]+|\.\w+/\S*|://\S+)\.?$"
)
_TITLE = lazily(regex.compile, r"(?<!\w)(?:[“\"][^“”\"]{3,250}[”\"]|[‘'].{3,250}?[’'](?!\w))")
_ADDRESS = re.compile(r"(?:https?://|www\.|doi:)\S+")
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}'’-]*")
_APPARATUS = frozenset(
    """a an the of and in on for to at by with from into against between under v vs et al ed eds
    edn rev trans tr repr vol vols no nos p pp ch chap n s ss sch reg regs art arts para paras col
    cols pt r f ff st nd rd th ibid id op loc cit supra note accessed last modified available online
    application ex parte re plc van von de der la le du des und emphasis added as amended b c d i
    ii iii iv""".split()  # noqa: SIM905
)
# Sentences need these words; titles seldom do.
_PROSE_WORDS = frozenset(
    """is are was were had has have been would could it they them he she we that which whose this
    these there because but when until also""".split()  # noqa: SIM905
)
_LONGEST_NOTE, _MOST_LINES = 700, 6
_MOST_WORDS, _LONGEST_TITLE, _LONGEST_BOOK_TITLE = 40, 24, 10


def citing_notes(text: str) -> Iterator[Span]:
    """`text` has plain punctuation."""
    lines = [
        Span(line.start(), line.start() + len(line[0].rstrip())) for line in _LINE.finditer(text)
    ]
    covered = 0
    for index, line in enumerate(lines):
        if line.start < covered or not _may_start_note(text, lines, index):
            continue
        for end in reversed(list(_possible_ends(text, lines[index : index + _MOST_LINES]))):
            if _only_cites(" ".join(text[line.start : end].split())):
                covered = end
                yield Span(line.start, end)
                break


def _possible_ends(text: str, lines: list[Span]) -> Iterator[int]:
    """A note may be wrapped. It ends with a page, a bracket or an address."""
    start = lines[0].start
    for line in lines:
        if line.end - start > _LONGEST_NOTE or text.find("\n\n", start, line.end) >= 0:
            return
        if _ENDING.search(text, max(line.end - 200, line.start), line.end):
            yield line.end
            if text[line.end - 1] == ".":
                return


def _may_start_note(text: str, lines: list[Span], index: int) -> bool:
    """A line that carries on a wrapped sentence does not."""
    if index == 0 or _STARTS_NUMBERED.match(text, lines[index].start):
        return True
    above = lines[index - 1].end
    return (
        text[above - 1] in ".!?)]”"
        or text.count("\n", above, lines[index].start) > 1
        or (above - lines[index - 1].start < 30)
    )


def _only_cites(note: str) -> bool:
    parts = [part[_opening(part) :] for part in note.split("; ")]
    return bool(_CITES.search(note)) and all(map(_is_citation, parts))


def _opening(part: str) -> int:
    found = _OPENING.match(part)
    return found.end() if found else 0


def _is_citation(part: str) -> bool:
    if not (_FIRST_WORD.match(part) and (_CITES.search(part) or _ENDING.search(part))):
        return False
    part = _ADDRESS.sub("", part)
    titles = [_WORD.findall(title) for title in _TITLE.findall(part)]
    words = _WORD.findall(_TITLE.sub(" ", part))
    others = [word for word in words if not word[0].isupper() and word not in _APPARATUS]
    is_book = _PUBLISHED.search(part) and "," in part[:40]
    return (
        len(titles) <= 2
        and sum(map(len, titles)) <= _LONGEST_TITLE
        and all(_prose_words(title) <= 2 for title in titles)
        and len(words) <= _MOST_WORDS
        and sum(map(len, others)) <= 10 * _LONGEST_BOOK_TITLE
        and len(others) <= (_LONGEST_BOOK_TITLE if is_book else len(words) // 8)
        and _prose_words(others) == 0
        and _prose_words(words) <= 1
    )


def _prose_words(words: list[str]) -> int:
    return sum(word.lower() in _PROSE_WORDS for word in words)
