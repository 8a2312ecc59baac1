"""Plain text, in any usual encoding."""

from plagdet.reading.content import Content
from plagdet.reading.limits import Refusal


def parse(raw: bytes) -> Content:
    return Content(decode(raw))


def decode(raw: bytes) -> str:
    import chardet

    found = chardet.detect(
        raw, max_bytes=len(raw), prefer_superset=True, encoding_era=chardet.EncodingEra.MODERN_WEB
    )
    if found["encoding"] is not None:
        return raw.decode(found["encoding"], errors="replace").removeprefix("\ufeff")
    if (found["mime_type"] or "").startswith("image/"):
        raise Refusal("This is a picture, with no text. Run OCR on it, or ask for the document.")
    raise Refusal(
        "This is a binary file, not a document. Save the work as DOCX, PDF or plain text."
    )
