"""Tables and lists that are mostly numbers, with a row to a line or a cell to a paragraph."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from plagdet.text.document import Document
from plagdet.text.span import Span, merged

FEWEST_NUMBERS = 6

_NUMBER = re.compile(r"\d(?<![\w.]\d)\d*(?:\.\d+|,\d{3}(?!\d)|,\d\d?(?=[ \t]))?(?:[-–:/]\d+)*")
_ITEM_NUMBER = re.compile(r"(?:(?<=\n)|^)\d{1,3}[.)][ \t]")
_WORD = re.compile(r"[^\W\d_]{2,}")
_UNIT = re.compile(
    r"[kcmµn]?(?:m|g|l|s|v|a|j|w|pa|hz|mol)|ppm|kph|mph|bpm|rpm|and|(?:min|sec|second|minute|hour"
    r"|day|degree|volt|amp|ohm|newton|joule"
    r"|(?:kilo|centi|milli)?(?:gram|met(?:re|er)|lit(?:re|er)))s?",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"[^\W\d_]{4}[.!?](?:\s|$)|。|(?<![^\W\d])\.\n")
_FORMULA = re.compile(r"[\\{}^]")
_LONGEST_GAP, _MOST_WORDS_BETWEEN, _LONGEST_LABEL = 160, 8, 4
_MOST_HEADER_CELLS, _LONGEST_HEADER_CELL, _LONGEST_HEADER_ROW = 12, 6, 24
_LONGEST_ROW = 300


def number_tables(document: Document) -> list[Span]:
    """Each with its header row and its row labels."""
    text = document.plain.text
    numbers = [
        Span(*number.span())
        for number in _NUMBER.finditer(text)
        if not _ITEM_NUMBER.match(text, number.start())
    ]
    return merged(_with_labels(text, body) for body in _bodies(text, numbers))


def _bodies(text: str, numbers: list[Span]) -> Iterator[Span]:
    """From the first to the last of numbers that outnumber the words between them."""
    first = words = 0
    for index, (number, following) in enumerate(zip_longest(numbers, numbers[1:])):
        between = _words_between(text, number.end, following.start) if following else None
        if between is not None:
            words += between
            continue
        count = index + 1 - first
        if count >= FEWEST_NUMBERS and count >= words:
            yield Span(numbers[first].start, number.end)
        first, words = index + 1, 0


def _words_between(text: str, start: int, end: int) -> int | None:
    """A row's label counts as one word, and a unit as none. None where prose comes between."""
    if end - start > _LONGEST_GAP:
        return None
    gap = text[start:end]
    words = [word for word in _WORD.findall(gap) if not _UNIT.fullmatch(word)]
    in_cells = any(sign in gap for sign in "\n\t|")
    most = _MOST_WORDS_BETWEEN if in_cells else 1
    if len(words) > most or _SENTENCE_END.search(gap) or _FORMULA.search(gap):
        return None
    is_label = in_cells and 0 < len(words) <= _LONGEST_LABEL and words[0][0].isupper()
    return 1 if is_label else len(words)


def _with_labels(text: str, body: Span) -> Span:
    start, end = body
    rest = text[end : end + _LONGEST_ROW].partition("\n")[0].rstrip()
    if len(_WORD.findall(rest)) <= _LONGEST_LABEL and len(rest) < _LONGEST_GAP:
        end += len(rest)
    reach = max(start - 4 * _LONGEST_ROW, 0)
    *above, label = text[reach:start].split("\n")
    if len(_WORD.findall(label)) > _MOST_WORDS_BETWEEN or _SENTENCE_END.search(label):
        return Span(start, end)  # a list inside a paragraph
    start = at = start - len(label)
    # Word processors and web pages give each cell as a paragraph.
    cell_by_cell = text.count("\n\n", *body) >= FEWEST_NUMBERS - 1
    room = _MOST_HEADER_CELLS if cell_by_cell else 2
    for line in reversed(above[1:] if reach else above):
        at -= len(line) + 1
        if any(map(str.isalnum, line)):
            if not (room and _is_header(line, cell_by_cell)):
                break
            start, room = at, room - 1
    return Span(start, end)


def _is_header(line: str, is_cell: bool) -> bool:
    is_row = not is_cell or "\t" in line
    longest = _LONGEST_HEADER_ROW if is_row else _LONGEST_HEADER_CELL
    is_prose = line.rstrip().endswith((".", "!", "?", ",")) or "。" in line or ". " in line[40:]
    return len(line) <= _LONGEST_ROW and len(_WORD.findall(line)) <= longest and not is_prose
