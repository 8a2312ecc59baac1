"""Word 97 to 2003 documents."""

import anydoc

from plagdet.reading import limits
from plagdet.reading.content import Content
from plagdet.reading.formats.anydoc_blocks import convert

# Word wraps a DOCX that has a password in the old container.
_LOCKED_DOCX = "EncryptedPackage".encode("utf-16-le")


def parse(raw: bytes) -> Content:
    if _LOCKED_DOCX in raw:
        raise limits.Refusal(limits.LOCKED)
    if anydoc.format_from_bytes(raw) in ("ppt", "xlsx"):
        raise limits.Refusal(limits.OTHER_PROGRAM)
    return convert(raw, "doc")
