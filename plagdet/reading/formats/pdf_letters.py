"""Characters that a PDF stores otherwise than it shows them, put right by where they stand."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

import pypdfium2 as pdfium
import pypdfium2.raw as api

from plagdet.reading.formats.pdf_ligatures import wrong_ligatures
from plagdet.reading.formats.pdf_scripts import false_spaces

Corrections = dict[int, str]
"""What stands for a character, by its index on the page."""

_COMBINING = dict(
    zip(
        "`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{re.escape(''.join(_COMBINING))}]")
_SPACED = re.compile(r"(?<!\S)(?:\S\S? ){2,}\S\S?(?!\S)")  # a ligature is two letters
_SPACED_SIGN = re.compile(r" [^\W\d] [^\W\d] [^\W\d] [^\W\d] [^\W\d] ")
_WORD_GAP = 0.12  # wider than the gaps between letters by this share of the line's height

_NUMBER_AT_EDGE = re.compile(r"^ *(\d{1,5})(?!\S)| (\d{1,5}) *\r?$", re.MULTILINE)
_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_FEWEST_NUMBERS = 3
_STEPS = (1, 2, 5, 10)  # every line may be numbered, or every fifth


def corrections(page: pdfium.PdfTextPage, text: str) -> Corrections:
    return (
        dict.fromkeys(false_spaces(page, text), "")
        | wrong_ligatures(page, text)
        | dict(_letter_spacing(page, text))
        | dict(_accents(page, text))
    )


def _accents(page: pdfium.PdfTextPage, text: str) -> Iterator[tuple[int, str]]:
    """TeX draws an accent as a character of its own, over or under its letter."""
    for accent in _ACCENT.finditer(text):
        index = accent.start()
        left, _, right, _ = page.get_charbox(index)
        for step in (1, -1):
            spaced = text[index + step : index + step + 1] == " "
            place = index + step * (1 + spaced)
            if not (0 <= place < len(text) and text[place].isalpha()):
                continue
            start, _, end, _ = page.get_charbox(place, loose=True)
            if start < (left + right) / 2 < end:
                letter = text[place].replace("ı", "i") + _COMBINING[accent[0]]
                yield from ((other, "") for other in range(index, place, step))
                yield place, unicodedata.normalize("NFC", letter)
                break


def _letter_spacing(page: pdfium.PdfTextPage, text: str) -> Iterator[tuple[int, str]]:
    """pdfium gives one space for every wide gap, between letters as between words."""
    if not _SPACED_SIGN.search(text):
        return
    for run in _SPACED.finditer(text):
        spaces = [index for index in range(*run.span()) if text[index] == " "]
        if 3 * len(spaces) + 1 < 1.2 * len(run[0]):  # short words, such as "it is to be"
            continue
        _, bottom, _, top = page.get_charbox(run.start(), loose=True)
        gaps = {
            index: page.get_charbox(index + 1, True)[0] - page.get_charbox(index - 1, True)[2]
            for index in spaces
        }
        usual = sorted(gaps.values())[len(gaps) // 3]
        for index, gap in gaps.items():
            typed = not api.FPDFText_IsGenerated(page.raw, index)
            if gap > usual + _WORD_GAP * (top - bottom):
                yield index, "  "
            elif not typed:  # typed spaces stay, to be reported as a disguise
                yield index, ""


def without_line_numbers(page: pdfium.PdfTextPage, text: str) -> str:
    """A copy with spaces for the numbers that count the lines from the margin."""
    numbers = [found.span(found.lastindex or 0) for found in _NUMBER_AT_EDGE.finditer(text)]
    values = {int(text[start:end]) for start, end in numbers}
    rows = text.count("\n")
    if not any(
        sum(value + step in values for value in values) >= max(_FEWEST_NUMBERS - 1, rows / step / 4)
        for step in _STEPS
    ):
        return text  # most pages, before anything is measured
    lines = [line.span() for line in _LINE.finditer(_blanked(text, numbers))]
    if not lines:
        return text
    lefts = sorted(page.get_charbox(start)[0] for start, _ in lines)
    rights = sorted(page.get_charbox(end - 1)[2] for _, end in lines)
    spare = len(lines) // 10  # a header may reach into the margin
    before = [span for span in numbers if page.get_charbox(span[1] - 1)[2] < lefts[spare]]
    after = [span for span in numbers if page.get_charbox(span[0])[0] > rights[-1 - spare]]
    for margin in (before, after):
        steps = [b - a for a, b in pairwise(sorted(int(text[slice(*span)]) for span in margin))]
        step = max(_STEPS, key=steps.count)
        counts_lines = len(margin) * step > 0.6 * len(lines)  # not the items of a list
        if steps.count(step) >= max(_FEWEST_NUMBERS - 1, 0.7 * len(steps)) and counts_lines:
            text = _blanked(text, margin)
    return text


def _blanked(text: str, spans: list[tuple[int, int]]) -> str:
    letters = list(text)
    for start, end in spans:
        letters[start:end] = " " * (end - start)
    return "".join(letters)
