"""PDF. pdfium is not thread-safe, so this runs only in a worker process."""

import re
from dataclasses import replace
from itertools import accumulate, groupby

import pypdfium2 as pdfium
import pypdfium2.raw as api

from plagdet.reading import limits
from plagdet.reading.content import Content
from plagdet.reading.formats.pdf_hidden import PageObjects
from plagdet.reading.formats.pdf_layout import (
    Page,
    body_lines,
    paragraphs,
    usual_leading,
    without_footnotes,
)
from plagdet.reading.formats.pdf_lines import Line, page_lines
from plagdet.reading.writer import Writer, is_stray
from plagdet.text.notices import Notice

_PICTURE_PAGE = 0.25
_NOT_LETTERS = re.compile(r"[\x00-\x1f\ue000-\uf8ff\ufffd]")
_NO_LETTERS = (
    "The fonts of this PDF do not say which letters they draw. "
    "Run OCR on it, or ask for the original document."
)


def parse(raw: bytes) -> Content:
    pages, pictured = [], []
    with _open(raw) as document:
        length = 0
        for page in document:
            objects, text_page = PageObjects(page), page.get_textpage()
            length += text_page.count_chars()
            if length > limits.CHARACTERS:
                raise limits.Refusal(limits.TOO_LONG)
            _, bottom, _, top = page.get_bbox()
            lines = page_lines(text_page, objects.hidden_characters(text_page))
            pages.append(Page(lines, bottom, top))
            pictured.append(objects.picture_share > _PICTURE_PAGE)
            page.close()
    leading = usual_leading(pages)
    bodies = body_lines(pages, leading)
    writer = Writer()
    writer.notices += _unread_pages(bodies, pictured)
    bodies, notes = without_footnotes(bodies)
    noted = [number for number, lines in enumerate(notes, 1) if lines]
    _write(bodies, leading, writer)
    for number in noted:  # after the text, so that they cut no passage in two
        _write([notes[number - 1]], leading, writer)
    content = writer.finish()
    page_starts, note_starts = content.page_starts[: len(pages)], content.page_starts[len(pages) :]
    note_pages = tuple(zip(note_starts, noted, strict=False))
    return replace(content, page_starts=page_starts, note_pages=note_pages)


def _open(raw: bytes) -> pdfium.PdfDocument:
    if b"%%EOF" not in raw.rstrip(b"\0")[-4096:]:  # pdfium would read what is left, and not say
        raise limits.Refusal(limits.DAMAGED)
    try:
        return pdfium.PdfDocument(raw)
    except pdfium.PdfiumError as error:
        locked = error.err_code in (api.FPDF_ERR_PASSWORD, api.FPDF_ERR_SECURITY)
        raise limits.Refusal(limits.LOCKED if locked else limits.DAMAGED) from error


def _unread_pages(bodies: list[list[Line]], pictured: list[bool]) -> list[Notice]:
    texts = [" ".join(line.text for line in lines) for lines in bodies]
    garbled = [len(_NOT_LETTERS.findall(text)) > 0.3 * len(text) for text in texts]
    unread = [
        is_garbled or (has_picture and is_stray(text))
        for text, is_garbled, has_picture in zip(texts, garbled, pictured, strict=True)
    ]
    readable = " ".join(text for text, lost in zip(texts, unread, strict=True) if not lost)
    if not readable.strip() or (any(unread) and is_stray(readable)):
        raise limits.Refusal(_NO_LETTERS if any(garbled) else limits.PICTURES)
    if not any(unread):
        return []
    ranges = []
    for lost, run in groupby(range(1, len(unread) + 1), lambda number: unread[number - 1]):
        first, *rest = run
        if lost:
            ranges.append(f"{first}–{rest[-1]}" if rest else str(first))
    detail = (
        f"{'Pages' if sum(unread) > 1 else 'Page'} {', '.join(ranges)} of {len(unread)} could not "
        "be read: pictures or drawn letters, with no text. Run OCR on the file to check it all."
    )
    return [Notice("unread-pages", detail)]


def _write(bodies: list[list[Line]], leading: float, writer: Writer) -> None:
    lines = [line for body in bodies for line in body]
    page_starts = list(accumulate(map(len, bodies[:-1]), initial=0))[::-1]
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
