"""Tables of contents, and lists of figures."""

import re
from collections.abc import Iterator
from itertools import groupby

from plagdet.text.span import Span

_LINE = re.compile(r"\S.*")
_HEADING = re.compile(
    r"(?:(?:table of )?contents(?: page)?|(?:list|table) of (?:figures|tables)|inhalt"
    r"(?:sverzeichnis)?"
    r"|sommaire|table des matières|[ií]ndice|sumário|inhoud(?:sopgave)?|spis treści|içindekiler"
    r"|daftar isi|содержание|оглавление|目 ?[录錄次]|الفهرس|المحتويات)\W{,3}",
    re.IGNORECASE,
)
_PAGE = re.compile(r"(?<=[\s.…_·])(?:\d{1,3}|[ivx]{1,4})$")
_LEADER = re.compile(r"\.{4}|(?:\. ){3}|…{2}|_{4}|·{3}")
_NUMBERING = re.compile(r"(?:\d{1,2}(?:\.\d{1,2}){,3}[.)]?|[IVXA-H]{1,4}[.)]|[-*•])\s+")
_USUAL_SECTION = re.compile(
    r"\b(?:abstract|introduction|conclusions?|references|bibliography|appendi(?:x|ces))\b",
    re.IGNORECASE,
)
_FEWEST_ENTRIES = 3
_LONGEST_LINE, _LONGEST_TITLE, _LONGEST_MEAN_TITLE = 300, 16, 9


def tables_of_contents(text: str) -> Iterator[Span]:
    """`text` has plain punctuation."""
    lines = [(line.start(), line[0].rstrip()) for line in _LINE.finditer(text)]
    for is_titles, group in groupby(lines, key=lambda line: _is_title(line[1])):
        if is_titles:
            yield from _tables(list(group))


def _title(line: str) -> str:
    """Without its numbering, its leader and its page."""
    numbering = _NUMBERING.match(line)
    title = line[numbering.end() if numbering else 0 :]
    page = _PAGE.search(title)
    return title[: page.start()].rstrip(" \t.…_·") if page else title


def _is_title(line: str) -> bool:
    if len(line) > _LONGEST_LINE:
        return False
    title = _title(line)
    is_prose = title.endswith((".", ",", "。")) or (
        title[:1].islower() and not _PAGE.fullmatch(line)
    )
    return not is_prose and len(title.split()) <= _LONGEST_TITLE


def _tables(lines: list[tuple[int, str]]) -> Iterator[Span]:
    """In a run of short lines, from the heading or the first entry to the last entry."""
    heading = next((at for at, (_, line) in enumerate(lines) if _HEADING.fullmatch(line)), None)
    paged = [at for at, (_, line) in enumerate(lines) if _PAGE.search(f" {line}")]
    if heading is not None:
        first, last = heading, paged[-1] if len(paged) >= _FEWEST_ENTRIES else len(lines) - 1
    elif len(paged) >= _FEWEST_ENTRIES:
        first, last = paged[0], paged[-1]
    else:
        return
    entries = [line for _, line in lines[first : last + 1]]
    titles = [_title(line) for line in entries]
    # Labels with numbers may as well be measurements, so something else has to show what they are.
    has_pages = 3 * len(paged) >= len(entries)
    has_leaders = 2 * sum(bool(_LEADER.search(line)) for line in entries) >= len(entries)
    usual_sections = sum(bool(_USUAL_SECTION.search(title)) for title in titles)
    signs = (heading is not None) + has_pages + (has_leaders or usual_sections >= 2)
    words = sum(len(title.split()) for title in titles)
    if (
        signs >= 2
        and len(entries) >= _FEWEST_ENTRIES
        and words <= _LONGEST_MEAN_TITLE * len(titles)
    ):
        yield Span(lines[first][0], lines[last][0] + len(lines[last][1]))
