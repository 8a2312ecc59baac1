"""E-books: their chapters in order, each read as a web page."""

import re
from functools import partial
from io import BytesIO
from zipfile import ZipFile

from plagdet.reading import limits
from plagdet.reading.content import Content
from plagdet.reading.formats import html
from plagdet.reading.formats.package import parse_xml, part_bytes, part_name
from plagdet.reading.formats.plain import decode
from plagdet.reading.writer import Writer

_EMPTY_ELEMENT = re.compile(r"<(?!br\b)(\w+)(\s[^<>]*)?/>")  # HTML would leave it open


def parse(raw: bytes) -> Content:
    writer = Writer()
    with ZipFile(BytesIO(raw)) as package:
        container = parse_xml(part_bytes(package, "META-INF/container.xml"))
        root = next(container.iter("{*}rootfile")).get("full-path", "")
        book = parse_xml(part_bytes(package, root))
        items = {item.get("id"): item for item in book.iter("{*}item")}
        ciphers = parse_xml(part_bytes(package, "META-INF/encryption.xml"))
        locked = {part_name("", c.get("URI", "")) for c in ciphers.iter("{*}CipherReference")}
        for entry in book.iter("{*}itemref"):
            item = items[entry.get("idref")]
            name = part_name(root, item.get("href", ""))
            if name in locked:
                raise limits.Refusal("The e-book is copy-protected. Ask for another format.")
            if name not in package.namelist():
                raise limits.Refusal(limits.DAMAGED)
            if "nav" not in item.get("properties", "").split():
                markup = _EMPTY_ELEMENT.sub(r"<\1\2></\1>", decode(part_bytes(package, name)))
                html.write(markup, writer, partial(_linked, package, name))
    return writer.finish()


def _linked(package: ZipFile, chapter: str, address: str) -> bytes:
    return part_bytes(package, part_name(chapter, address))
