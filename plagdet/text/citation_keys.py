"""The citations in a text, each with keys that are equal wherever the same source is cited."""

import re
from typing import NamedTuple

import regex

from plagdet.text.citations import YEAR, bracketed_citations, web_addresses
from plagdet.text.patterns import lazily
from plagdet.text.span import Span

NOT_NAMES = frozenset(
    """he she it its they we you i this that these those there here one some many most other others
    another each every everyone everybody someone somebody nobody anyone no all both few several
    who what which the a an as and but so also then now thus however moreover furthermore finally
    similarly likewise recently additionally first second third today yet when while if in for see
    people research science evidence history experience data logic theory society everything
    nothing something united swing small large big certain two three such studies experts critics
    scientists researchers teacher student school government company law police
    january february march april may june july august september october november december
    spring summer autumn fall winter since until from by born died around about circa after before
    early late founded built published updated est""".split()  # noqa: SIM905
)
_SIGNALS = frozenset(
    """see also cf eg e g ie i for example compare as cited quoted qtd adapted in vgl siehe voir
    véase ver zie zob см""".split()  # noqa: SIM905
)
_JOINERS = _SIGNALS | frozenset(
    """and et al of the on a an to van von de der den da di la le und y p pp pg para paras par page
    pages paragraph line lines ch chap chapter n d no date press forthcoming ed eds trans emphasis
    added original personal communication review act scene""".split()  # noqa: SIM905
)
_WORD = regex.compile(r"[\p{L}\p{M}][\p{L}\p{M}'’-]*")
_NAME = r"\p{Lu}[\p{L}\p{M}'’-]{1,30}"
_AUTHORS_BEFORE = lazily(
    regex.compile,
    rf"(?r)\b(?:(?:(?:{_NAME},\s){{,3}}{_NAME},?\s(?:and|&|und|et|y)\s)?{_NAME}"
    r"(?:\set\sal\.?|\sand\scolleagues)?|\p{Lo}[\p{Lo}\p{M}]{,7})\s?",
)
_FIRST_AUTHOR_END = re.compile(r"[,\[\d]|\s(?:and|&|und|et|y)\s")
_YEAR = lazily(regex.compile, YEAR)
_LOCATOR = re.compile(
    r"pa?r[ae]?g\w*|paras?|par|pp|pgs?|pages?|lines?|stanzas?|act|scene|sou?rces?|doc|document|text"
    r"|passage|article|excerpt|[ivx]+|ib[ií]d\w*|[ií]dem|op|ebd|там|同上|前掲"
)
_SCHEME = re.compile(r"^(?:https?://)?(?:www\.)?")
_LONGEST_PART, _MOST_WORDS, _MOST_OTHER_WORDS = 120, 14, 3
_LONGEST_UNSPACED_NAME = 20


class Citation(NamedTuple):
    span: Span
    keys: tuple[str, ...]
    """One for each source, as "abara 2019"; "" for a number, a page or "ibid."."""
    is_narrative: bool = False
    """Whether the author is part of the sentence, as in "Abara (2019) finds"."""


def citations(text: str) -> list[Citation]:
    """In order. `text` has plain punctuation."""
    found = [citation for span in bracketed_citations(text) if (citation := _bracketed(text, span))]
    for span in web_addresses(text):
        key = _SCHEME.sub("", text[span.start : span.end].lower()).rstrip("/")
        found.append(Citation(span, (key,)))
    return sorted(found)


def surname(name: str) -> str:
    """The last word of a name that is no initial, in lower case."""
    words = [word for word in _WORD.findall(name) if len(word) > 1 or not word.isascii()]
    return words[-1].casefold().replace("’", "'").removesuffix("'s").rstrip("'") if words else ""


def _bracketed(text: str, span: Span) -> Citation | None:
    inside = text[span.start + 1 : span.end - 1]
    if text[span.start] == "(" and (year := _YEAR.match(text, span.start + 1)):
        authors = _AUTHORS_BEFORE.match(text, max(span.start - 120, 0), span.start)
        if authors:
            names = [w for w in _WORD.finditer(text, *authors.span()) if _is_name(w[0])]
            if not names:
                return None
            key = f"{surname(names[0][0])} {year[0]}"
            return Citation(Span(names[0].start(), span.end), (key,), is_narrative=True)
    parts = inside.split(";")
    if any(map(_is_prose, parts)):
        return None
    keys = [_key(part) for part in parts]
    if keys[0] is None:
        return None
    return Citation(span, tuple(dict.fromkeys(filter(None, keys))) or ("",))


def _is_name(word: str) -> bool:
    return not word[0].islower() and word.lower() not in NOT_NAMES


def _is_prose(part: str) -> bool:
    words = _WORD.findall(part)
    others = [word for word in words if word[0].islower() and word not in _JOINERS]
    return (
        len(part) > _LONGEST_PART
        or len(words) > _MOST_WORDS
        or len(others) > _MOST_OTHER_WORDS
        or any(len(word) > _LONGEST_UNSPACED_NAME and word.upper() == word for word in words)
    )


def _key(part: str) -> str | None:
    """None for a date or a remark, such as "opened in Leeds in 2019"."""
    year = _YEAR.search(part)
    words = _WORD.findall(_first_author(part[: year.start()] if year else part))
    while len(words) > 1 and words[0].lower() in _SIGNALS:
        words.pop(0)
    name = surname(" ".join(word for word in words if not word[0].islower()))
    if not year:
        return "" if _LOCATOR.fullmatch(name) else name
    if len(words) == 1:
        name = surname(words[0])
    elif words and words[0][0].islower() and words[0] not in _JOINERS:
        return None
    if name in NOT_NAMES and not (words[-1] in ("May", "March") and "," in part):
        return None
    return f"{name} {year[0]}" if name else ""


def _first_author(names: str) -> str:
    """Without a signal that ends in a comma: "e.g., Abara"."""
    for piece in _FIRST_AUTHOR_END.split(names):
        if not _SIGNALS.issuperset(_WORD.findall(piece.lower())):
            return piece
    return ""
