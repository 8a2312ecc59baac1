"""PDF. pdfium is not thread-safe, so this runs only in a worker process."""

import re
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as api

from plagdet.reading import limits
from plagdet.reading.content import Content, Picture
from plagdet.reading.formats.pdf_answers import has_handwriting, typed_answers
from plagdet.reading.formats.pdf_hidden import PageObjects
from plagdet.reading.formats.pdf_layout import (
    Page,
    body_lines,
    paragraphs,
    usual_leading,
    without_footnotes,
)
from plagdet.reading.formats.pdf_lines import Line, page_lines
from plagdet.reading.formats.pdf_pictures import figures, scan_of, whole_page
from plagdet.reading.writer import Writer, is_stray

_NOT_LETTERS = re.compile(r"[\x00-\x1f\ue000-\uf8ff\ufffd]")


class _Extras(NamedTuple):
    """What a page has besides its lines."""

    whole: Picture
    scan: Picture | None
    figures: list[Picture]
    answers: list[str]


def parse(raw: bytes) -> Content:
    pages, extras = _pages(raw)
    leading = usual_leading(pages)
    bodies = body_lines(pages, leading)
    scans = [_scan(body, extra) for body, extra in zip(bodies, extras, strict=True)]
    for body, scan in zip(bodies, scans, strict=True):
        if scan and (scan.with_text or all(scans)):  # stamps do not add up to a text
            body.clear()
    bodies, notes = without_footnotes(bodies)
    writer, start = Writer(), 0
    for stop, scan in enumerate(scans):
        if scan:
            _write(bodies[start : stop + 1], leading, writer)
            writer.add_picture(scan)
            writer.end_paragraph()
            start = stop + 1
    _write(bodies[start:], leading, writer)
    noted = []
    for number, (lines, extra, scan) in enumerate(zip(notes, extras, scans, strict=True), 1):
        pictures = [figure for figure in extra.figures if not (scan and figure.raw)]
        if lines or extra.answers or pictures:  # after the text, so that they cut no passage
            noted.append(number)
            _write([lines], leading, writer)
            for answer in extra.answers:
                writer.add(answer)
                writer.end_paragraph()
            for picture in pictures:
                writer.add_picture(picture)
            writer.end_paragraph()
    content = writer.finish()
    page_starts, note_starts = content.page_starts[: len(pages)], content.page_starts[len(pages) :]
    note_pages = tuple(zip(note_starts, noted, strict=False))
    return replace(content, page_starts=page_starts, note_pages=note_pages)


def _pages(raw: bytes) -> tuple[list[Page], list[_Extras]]:
    pages, extras, length = [], [], 0
    seen: set[object] = set()
    with _open(raw) as document:
        document.init_forms()
        for number, page in enumerate(document):
            objects, text_page = PageObjects(page), page.get_textpage()
            length += text_page.count_chars()
            if length > limits.CHARACTERS:
                raise limits.Refusal(limits.TOO_MANY_CHARACTERS)
            _, bottom, _, top = page.get_bbox()
            lines = page_lines(text_page, objects.hidden_characters(text_page))
            pages.append(Page(lines, bottom, top))
            whole = whole_page(raw, number, page)
            pictures = [*figures(whole, objects, seen)]
            if has_handwriting(page):
                pictures.append(Picture(b"", is_page=True))
            extras.append(_Extras(whole, scan_of(whole, objects), pictures, typed_answers(page)))
            page.close()
    return pages, extras


def _scan(body: list[Line], extra: _Extras) -> Picture | None:
    """What OCR must read in place of the page's text, if that is missing or names no letters."""
    text = " ".join(line.text for line in body)
    if len(_NOT_LETTERS.findall(text)) > 0.3 * len(text):
        return extra.whole._replace(with_text=True)
    return extra.scan if is_stray(text) else None


def _open(raw: bytes) -> pdfium.PdfDocument:
    if b"%%EOF" not in raw.rstrip(b"\0")[-4096:]:  # pdfium would read what is left, and not say
        raise limits.Refusal(limits.DAMAGED)
    try:
        return pdfium.PdfDocument(raw)
    except pdfium.PdfiumError as error:
        locked = error.err_code in (api.FPDF_ERR_PASSWORD, api.FPDF_ERR_SECURITY)
        raise limits.Refusal(limits.LOCKED if locked else limits.DAMAGED) from error


def _write(bodies: list[list[Line]], leading: float, writer: Writer) -> None:
    lines = [line for body in bodies for line in body]
    page_starts = list(accumulate(map(len, bodies), initial=0))[-2::-1]
    for indices, quoted in paragraphs(lines, leading):
        for index in indices:
            while page_starts and page_starts[-1] == index:
                page_starts.pop()
                writer.start_page()
            line = lines[index]
            for text, look in line.runs or ((line.text, None),):
                writer.add(_whole_characters(text), look)
            # With hidden letters for its spaces, a line is wrapped in the middle of a word.
            if len(line.runs) <= 4 * (line.text.count(" ") + 1) or line.text.endswith("-"):
                writer.add("\n")
        writer.end_paragraph(quoted=quoted)
    for _ in page_starts:  # blank pages at the end
        writer.start_page()


def _whole_characters(text: str) -> str:
    """pdfium counts a character beyond U+FFFF as two surrogates."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore")
