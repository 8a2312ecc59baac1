"""The text of one picture, if it has one that can be trusted."""

from dataclasses import replace

import numpy as np

from plagdet.reading import limits
from plagdet.reading.content import Content, Picture
from plagdet.reading.formats.pdf_layout import PAGE_NUMBER, Page, paragraphs, usual_leading
from plagdet.reading.ocr.layout import laid_out
from plagdet.reading.ocr.lines import SURE, FoundLine, read_lines
from plagdet.reading.ocr.networks import Pixels
from plagdet.reading.ocr.pixels import pixels_of
from plagdet.reading.ocr.slips import mended
from plagdet.reading.writer import Writer, is_stray
from plagdet.text.lexicon import word_list
from plagdet.text.notices import Notice
from plagdet.text.recognition import recognise
from plagdet.text.words import split_words

_LEGIBLE = 0.75  # a line's confidence, under which it is more slips than words
_PRINTED = 0.96  # a page's confidence. Neat handwriting has 0.93, and half of its words wrong.
_SURE_SHARE = 0.8
_KNOWN_SHARE = 0.85  # of an English page's words
_LACKING_LETTERS = ("el", "vi")  # the network leaves out their accented letters, and is sure
_PROSE_LENGTH = 8  # a line of several words, in multiples of its height
_FEWEST_LETTERS = 0.6  # to each multiple. The network skips the letters of other scripts.
_LABELS = 20  # more scraps than a photo or a chart has are handwriting
_INK = 40  # darker than the paper by this much
_PAPER_SHAPES, _PAPER_PIXELS = (1.25, 1.55), 500_000


def read_picture(picture: Picture) -> Content:
    """Refuses writing that it cannot read. A blank page or a figure has an empty text."""
    pixels = pixels_of(picture)
    found = read_lines(pixels)
    if not found:
        if (picture.is_page or _is_page_shaped(pixels)) and not _is_blank(pixels):
            raise limits.Refusal(limits.ILLEGIBLE)
        return Content("")
    prose = [line for line in found if line.length >= _PROSE_LENGTH]
    keys = split_words(" ".join(line.text for line in found)).keys
    language = recognise(keys)
    is_chart = not picture.is_page and 2 * _length(prose) <= _length(found)
    if not _is_print(found) or not (is_chart or _are_words(keys, language)):
        if picture.is_page or len(prose) > 1 or len(found) > _LABELS:
            raise limits.Refusal(limits.ILLEGIBLE)
        return Content("")
    content = _written([line for line in found if line.confidence >= _LEGIBLE], language)
    if is_chart or (is_stray(content.text) and not picture.is_page):
        return Content("")
    if sum(not _is_sure(line) for line in prose) > 1:
        return replace(content, notices=(Notice("unread-pages", limits.PARTLY_ILLEGIBLE),))
    return content


def _is_print(found: list[FoundLine]) -> bool:
    sure = [line for line in found if _is_sure(line)]
    confidence = sum(line.confidence * line.length for line in sure)
    return _length(sure) > _SURE_SHARE * _length(found) and confidence >= _PRINTED * _length(sure)


def _are_words(keys: list[str], language: str) -> bool:
    if language != "en":
        return language not in _LACKING_LETTERS
    words, known = (
        [key for key in keys if key.isascii() and key.isalpha()],
        word_list("en", "large"),
    )
    return sum(word in known for word in words) >= _KNOWN_SHARE * len(words)


def _is_page_shaped(pixels: Pixels) -> bool:
    (height, width), (least, most) = pixels.shape, _PAPER_SHAPES
    return pixels.size >= _PAPER_PIXELS and least <= height / width <= most


def _length(lines: list[FoundLine]) -> float:
    return sum(line.length for line in lines)


def _is_sure(line: FoundLine) -> bool:
    return line.confidence >= SURE and len(line.text) >= _FEWEST_LETTERS * line.length


def _is_blank(pixels: Pixels) -> bool:
    return bool((pixels < np.median(pixels) - _INK).mean() < 0.001 and pixels.mean() > 200)


def _written(found: list[FoundLine], language: str) -> Content:
    lines = laid_out(found)
    for end in (0, -1):
        if len(lines) > 1 and PAGE_NUMBER.fullmatch(lines[end].text):
            del lines[end]
    writer = Writer()
    for indices, quoted in paragraphs(lines, usual_leading([Page(lines, 0, 0)])):
        writer.add("\n".join(mended(lines[index].text, language) for index in indices))
        writer.end_paragraph(quoted=quoted)
    return writer.finish()
