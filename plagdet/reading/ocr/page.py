"""The text of one picture, if it has one that can be trusted."""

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
from plagdet.text.recognition import recognise
from plagdet.text.words import split_words

_LEGIBLE = 0.75  # a line's confidence, under which it is more slips than words
_SURE_SHARE = 0.8
_PROSE_LENGTH = 8  # a line of several words, in multiples of its height
_FEWEST_LETTERS = 0.6  # to each multiple. The network skips the letters of other scripts.
_LABELS = 20  # more scraps than a photo or a chart has are handwriting
_INK = 40  # darker than the paper by this much


def read_picture(picture: Picture) -> Content:
    """Refuses writing that it cannot read. A blank page or a figure has an empty text."""
    pixels = pixels_of(picture)
    found = read_lines(pixels)
    prose = [line for line in found if line.length >= _PROSE_LENGTH]
    if not found and _is_blank(pixels):
        return Content("")
    if _length([line for line in found if _is_sure(line)]) <= _SURE_SHARE * _length(found):
        if picture.is_page or len(prose) > 1 or len(found) > _LABELS:
            raise limits.Refusal(limits.ILLEGIBLE)
        return Content("")
    if not picture.is_page and 2 * _length(prose) <= _length(found):
        return Content("")  # a chart, with its labels
    content = _written([line for line in found if line.confidence >= _LEGIBLE])
    return content if picture.is_page or not is_stray(content.text) else Content("")


def _length(lines: list[FoundLine]) -> float:
    return sum(line.length for line in lines)


def _is_sure(line: FoundLine) -> bool:
    return line.confidence >= SURE and len(line.text) >= _FEWEST_LETTERS * line.length


def _is_blank(pixels: Pixels) -> bool:
    return bool((pixels < np.median(pixels) - _INK).mean() < 0.001 and pixels.mean() > 200)


def _written(found: list[FoundLine]) -> Content:
    lines = laid_out(found)
    for end in (0, -1):
        if len(lines) > 1 and PAGE_NUMBER.fullmatch(lines[end].text):
            del lines[end]
    language = recognise(split_words(" ".join(line.text for line in lines)).keys)
    writer = Writer()
    for indices, quoted in paragraphs(lines, usual_leading([Page(lines, 0, 0)])):
        writer.add("\n".join(mended(lines[index].text, language) for index in indices))
        writer.end_paragraph(quoted=quoted)
    return writer.finish()
