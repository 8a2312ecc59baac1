"""Which format some bytes are in. The content decides; a name counts only where that is silent."""

import re
from io import BytesIO
from pathlib import PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from plagdet.reading import limits

ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
BOUNDED = (ZIP_STORED, ZIP_DEFLATED)
"""The compressions that `zipfile` unpacks no further than it is asked to."""

_SIGNATURES = {
    "pdf": re.compile(rb"%PDF-|(?s:.{,1000}?)%PDF-\d\.\d\s+(?:%|\d+ 0 obj)"),
    "rtf": re.compile(rb"(?:\xef\xbb\xbf)?\s*\{\\rtf"),
    "doc": re.compile(rb"\xd0\xcf\x11\xe0"),
    "picture": re.compile(
        rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|II[*+]\0|MM\0[*+]|RIFF....WEBP|BM....\0{4}"
        rb"|....ftyp(?:hei[cxms]|hev[cx]|m[is]f1|avif)",
        re.DOTALL,
    ),
}
_PAGE = re.compile(
    rb"[^\w<]*(?:<\?xml[^>]*>\s*|<!--[^>]*>\s*)*<(?:!doctype html|html|head|body)", re.I
)
_FRAGMENT = re.compile(rb"[^\w<]*<(?:p|div|h[1-6]|span|meta|table|[uo]l|blockquote)[\s>]", re.I)
_LATEX = re.compile(rb"^[^\w%\n]*\\(?:documentclass|begin\{document\})", re.MULTILINE)
# Read as plain text, these would match each other by their markup, and hide their words in it.
_OTHER_MARKUP = re.compile(
    rb"[^\w<]*<(?:\?xml\s|svg\s)|(?:[\w-]+:.*\n(?:[ \t].*\n)*)*MIME-Version:", re.I
)
_OWN_REPORT = re.compile(rb"<!doctype html>.{,600}<title>Evidence report</title>", re.DOTALL)
_NOTEBOOK = re.compile(rb'[^\w{]*\{\s*"(?:cells|metadata|nbformat)"')
_SUFFIXES = {
    **dict.fromkeys((".md", ".markdown", ".rmd", ".qmd"), "markdown"),
    ".tex": "latex",
}
_WEB_SUFFIXES = (".html", ".htm", ".xhtml")
_OFFICE_SUFFIXES = (".docx", ".doc", ".odt", ".pdf")
_SHORTCUT_SUFFIXES = (".gdoc", ".gsheet", ".gslides", ".url", ".webloc", ".lnk")
_OTHER_ARCHIVES = (b"Rar!\x1a", b"7z\xbc\xaf", b"\x1f\x8b")
# WordPerfect, Word 1 and 2, Word for DOS and Write, Word for the Macintosh, Works for DOS
_OLD_FORMATS = re.compile(rb"\xffWPC|[\x9b\xdb]\xa5.\0|[12]\xbe\0\0|\xfe7\0[\x1c#]|[\x01 ]\xfe.?\0")
_PACKAGES = {"word/": "docx", "ppt/": "pptx"}
_MEDIA_TYPES = {b"opendocument.text": "odt", b"opendocument.presentation": "odt", b"epub": "epub"}
_APPLE = {"Index/Document.iwa", "QuickLook/Preview.pdf", "buildVersionHistory.plist"}


def sniff(raw: bytes, name: str) -> str:
    """The name of the module in `formats` that reads these bytes."""
    suffix = PurePosixPath(name).suffix.lower()
    if raw.startswith(ZIP_SIGNATURES):
        if format := package_format(BytesIO(raw)):
            return format
        raise limits.Refusal("This is a ZIP of files, not one document. Scan it, or unpack it.")
    if raw.startswith(_OTHER_ARCHIVES):
        raise limits.Refusal("Archives other than ZIP are not read. Unpack it first.")
    if _OLD_FORMATS.match(raw):
        raise limits.Refusal(limits.OLD_FORMAT)
    if suffix in _SHORTCUT_SUFFIXES:
        raise limits.Refusal(limits.LINK)
    for format, signature in _SIGNATURES.items():
        if signature.match(raw[:2048]):
            return format
    head = raw[:8192].replace(b"\0", b"")  # so that UTF-16 shows its markup too
    if _NOTEBOOK.match(head) and (suffix == ".ipynb" or b'"cell_type"' in head):
        return "notebook"
    if _OWN_REPORT.match(head.lstrip()):  # it quotes the class, so it would match the class
        raise limits.Refusal("This is a report that plagdet wrote. Keep it apart from the work.")
    if _PAGE.match(head):
        return "html"
    if _LATEX.search(head) and suffix not in _SUFFIXES:
        return "latex"
    if suffix in _SUFFIXES:
        return _SUFFIXES[suffix]
    if _FRAGMENT.match(head) or (suffix in _WEB_SUFFIXES and re.search(rb"<\w|&#?\w+;", raw)):
        return "html"
    if _OTHER_MARKUP.match(head):
        raise limits.Refusal("XML, e-mail and web archives are not read. Save it as DOCX or PDF.")
    if suffix in _OFFICE_SUFFIXES and not head:
        raise limits.Refusal(limits.DAMAGED)
    return "plain"


def package_format(file: IO[bytes]) -> str | None:
    """The document format of a ZIP container, or None for a ZIP of files."""
    try:
        with ZipFile(file) as package:
            names = set(package.namelist())
            typed = "mimetype" in names and package.getinfo("mimetype").compress_type in BOUNDED
            declared = package.open("mimetype").read(100) if typed else b""
    except Exception as error:  # zipfile passes on whatever its decompressors raise
        raise limits.Refusal(limits.DAMAGED) from error
    for folder, format in _PACKAGES.items():
        if "[Content_Types].xml" in names and any(name.startswith(folder) for name in names):
            return format
    for media_type, format in _MEDIA_TYPES.items():
        if media_type in declared:
            return format
    if names & _APPLE or names >= {"Index.zip", "preview.jpg"}:
        return "pages"
    if declared or "[Content_Types].xml" in names:
        raise limits.Refusal(limits.OTHER_PROGRAM)
    return None
