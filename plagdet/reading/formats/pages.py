"""Apple's Pages, by the preview that it stores. Its own format is not published."""

from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

from plagdet.reading import limits
from plagdet.reading.content import Content
from plagdet.reading.formats import pdf, picture
from plagdet.reading.formats.package import part_bytes
from plagdet.text.notices import Notice

_EXPORT = "Export it as PDF or DOCX."


def parse(raw: bytes) -> Content:
    with ZipFile(BytesIO(raw)) as package:
        names = {name.lower(): name for name in package.namelist()}
        if name := names.get("quicklook/preview.pdf") or names.get("preview.pdf"):
            return pdf.parse(part_bytes(package, name))
        if name := names.get("preview.jpg"):
            detail = (
                f"Only the preview of the first page was read. The rest is not checked. {_EXPORT}"
            )
            first_page = picture.parse(part_bytes(package, name))
            return replace(first_page, notices=(Notice("unread-part", detail),))
    raise limits.Refusal(f"This Pages, Keynote or Numbers file has no preview to read. {_EXPORT}")
