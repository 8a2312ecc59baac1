"""Plain text, in any usual encoding."""

import re
from contextlib import suppress

from plagdet.reading.content import Content
from plagdet.reading.limits import Refusal

_CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x1f]")  # as in UTF-16, and in what is no text


def parse(raw: bytes) -> Content:
    return Content(decode(raw))


def decode(raw: bytes) -> str:
    if not _CONTROL_BYTE.search(raw):
        with suppress(UnicodeError):  # chardet would agree, after 0.1 s of loading its models
            return raw.decode("utf-8-sig")
    import chardet

    found = chardet.detect(
        raw, max_bytes=len(raw), prefer_superset=True, encoding_era=chardet.EncodingEra.MODERN_WEB
    )
    if found["encoding"] is not None:
        return raw.decode(found["encoding"], errors="replace").removeprefix("\ufeff")
    raise Refusal(
        "This is a binary file, not a document. Save the work as DOCX, PDF or plain text."
    )
