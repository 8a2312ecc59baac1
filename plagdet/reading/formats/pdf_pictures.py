"""The parts of a PDF page that may show writing, and that only OCR can read."""

from collections.abc import Iterator

import pypdfium2 as pdfium

from plagdet.reading.content import Box, Picture
from plagdet.reading.formats.pdf_hidden import PageObjects

_PICTURED = 0.2  # the share of the page
_OUTLINES = 5_000  # strokes enough to draw a paragraph
_SMALLEST_FIGURE = (150, 20)  # in points
_PRINT = 200 / 72  # pixels to the point


def whole_page(raw: bytes, number: int, page: pdfium.PdfPage) -> Picture:
    return Picture(raw, number, is_page=True, area=page.get_bbox(), scale=_PRINT)


def scan_of(page: Picture, objects: PageObjects) -> Picture | None:
    """What to read if the page has no text: its pictures, or letters that are drawn as shapes."""
    if objects.strokes > _OUTLINES:
        return page
    if objects.picture_share <= _PICTURED:
        return None
    lefts, bottoms, rights, tops = zip(*(image.box for image in objects.images), strict=True)
    area = _within((min(lefts), min(bottoms), max(rights), max(tops)), page)
    return page._replace(area=area, scale=max(image.scale for image in objects.images))


def figures(page: Picture, objects: PageObjects, seen: set[object]) -> Iterator[Picture]:
    """Pictures beside the text. One that has text over it is a ground, or has had its OCR."""
    for image in objects.images:
        left, bottom, right, top = area = _within(image.box, page)
        large = right - left >= _SMALLEST_FIGURE[0] and top - bottom >= _SMALLEST_FIGURE[1]
        identity = image.box, image.stored_bytes  # a letterhead is read once
        if large and identity not in seen and not objects.has_text_in(area):
            seen.add(identity)
            yield page._replace(is_page=False, area=area, scale=image.scale)


def _within(box: Box, page: Picture) -> Box:
    left, bottom, right, top = page.area or box
    return max(box[0], left), max(box[1], bottom), min(box[2], right), min(box[3], top)
