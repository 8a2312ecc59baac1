"""Lines on pages to paragraphs, without the running headers and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, zip_longest
from typing import NamedTuple

from plagdet.reading.formats.pdf_lines import Line

_NUMBERS = re.compile(r"\d+")
PAGE_NUMBER = re.compile(r"\W*(?:[Pp]age )?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?[ –—-]*")
_SENTENCE_END = re.compile(r"[.!?:。！？؟۔।][\d\"”’»」)\]]*$|[)\]]$")
_CLOSING_CITATION = re.compile(r"[.!?] \([^()]+\)$")  # how a block quotation ends
_FULL_LINE = 60
_EDGE_LINES = 3
_MARGIN = 62.0  # most body text keeps an inch from the paper's edge
_OUTER_SHARE = 0.18
_INDENT = 8.0
_QUOTATION_INDENT = (14.0, 110.0)  # anything further in is another column


class Page(NamedTuple):
    lines: list[Line]
    bottom: float
    top: float


def usual_leading(pages: list[Page]) -> float:
    """The commonest distance between two lines, where the second carries on a sentence."""
    steps = Counter(
        round(upper.baseline - lower.baseline)
        for page in pages
        for upper, lower in pairwise(page.lines)
        if upper.baseline > lower.baseline + 1 and upper.text[-1] not in ".!?:"
    )
    return steps.most_common(1)[0][0] if steps else 14.0


def body_lines(pages: list[Page], leading: float) -> list[list[Line]]:
    """Each page's lines, without those that recur in its margins."""
    edges = [(_edge(page, top=True), _edge(page, top=False)) for page in pages]
    seen = Counter(key for top, bottom in edges for key in set(map(_place, top + bottom)))
    bodies = []
    for page, both in zip(pages, edges, strict=True):
        running = {id(line) for edge in both for line in _running(edge, page, seen, leading)}
        bodies.append([line for line in page.lines if id(line) not in running])
    return bodies


def _edge(page: Page, *, top: bool) -> list[Line]:
    """The outermost lines, from the paper's edge inwards."""
    return sorted(page.lines, key=lambda line: line.baseline, reverse=top)[: _EDGE_LINES + 1]


def _place(line: Line) -> tuple[str, int]:
    return _NUMBERS.sub("", line.text).strip(), round(line.baseline / 3)


def _running(
    edge: list[Line], page: Page, seen: Counter[tuple[str, int]], leading: float
) -> Iterator[Line]:
    for line, inner in zip_longest(edge[:_EDGE_LINES], edge[1:]):
        from_edge = min(page.top - line.baseline, line.baseline - page.bottom)
        recurs = seen[_place(line)] > 1
        apart = abs(line.baseline - inner.baseline) > 1.4 * leading if inner else recurs
        if from_edge > _OUTER_SHARE * (page.top - page.bottom) or not (
            (recurs and (apart or from_edge < _MARGIN or len(line.text) < 60))
            or (apart and PAGE_NUMBER.fullmatch(line.text))
            or (apart and from_edge < _MARGIN and _is_label(line.text))
        ):
            return
        yield line


def _is_label(text: str) -> bool:
    return len(text) < 70 and not text[0].islower() and text[-1] not in ".!?。！？؟۔।"


def without_footnotes(bodies: list[list[Line]]) -> tuple[list[list[Line]], list[list[Line]]]:
    """Each page's text, and its notes: the numbered small print at its foot."""
    heights: Counter[int] = Counter()
    for line in (line for body in bodies for line in body):
        heights[round(line.height)] += len(line.text)
    small = 0.93 * max(heights, key=heights.__getitem__, default=0)
    cuts = []
    for body in bodies:
        cut = len(body)
        for index in reversed(range(1, len(body))):
            if body[index].height > small:
                break
            if body[index].text[0].isdigit():
                cut = index
        cuts.append(cut)
    pages = list(zip(bodies, cuts, strict=True))
    return [body[:cut] for body, cut in pages], [body[cut:] for body, cut in pages]


def paragraphs(lines: list[Line], leading: float) -> Iterator[tuple[range, bool]]:
    """The lines of each paragraph, and whether it is set in like a quotation."""
    starts = [i for i in range(len(lines)) if i == 0 or _starts_paragraph(lines, i, leading)]
    margin = None
    for start, stop in pairwise([*starts, len(lines)]):
        left = min(line.left for line in lines[start:stop])
        least, most = _QUOTATION_INDENT
        quoted = margin is not None and stop - start > 1 and least <= left - margin <= most
        if not quoted and (stop - start > 1 or margin is None or left < margin):
            margin = left
        yield range(start, stop), quoted


def _starts_paragraph(lines: list[Line], index: int, leading: float) -> bool:
    above, line = lines[index - 1], lines[index]
    step = above.baseline - line.baseline
    ends_sentence = bool(_SENTENCE_END.search(above.text[-8:]))
    if not ends_sentence and (line.text[0].islower() or "(" in above.text.rpartition(")")[2]):
        return False
    if not ends_sentence and index > 1 and len(above.text) > _FULL_LINE:
        leading = max(leading, lines[index - 2].baseline - above.baseline)  # spacing can vary
    if step > 1.25 * leading + 0.5 or _CLOSING_CITATION.search(above.text[-80:]):
        return True
    width = above.right - above.left
    same_column = abs(line.left - above.left) < _QUOTATION_INDENT[1]
    edge = line.right if same_column else above.left + line.right - line.left
    if index > 1 and abs(lines[index - 2].left - above.left) < _INDENT:
        edge = max(edge, lines[index - 2].right)
    # A line ends early when the next word would have fitted on it.
    next_word = (len(line.text.partition(" ")[0]) + 3) * width / len(above.text)
    room = edge - above.right - next_word
    if not ends_sentence:
        return room > 0.5 * width
    shift = line.left - above.left if same_column else 0.0
    leaves_block = shift < -_INDENT and (room > 0 or above.text.endswith((")", "]")))
    return room > 0.1 * width or shift > _INDENT or leaves_block
