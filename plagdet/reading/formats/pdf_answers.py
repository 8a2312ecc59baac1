"""What was typed or written on a PDF afterwards: it is stored beside the page's own text."""

import ctypes
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as api

from plagdet.reading.formats.text_style import SMALLEST_LEGIBLE

_NOT_SHOWN = api.FPDF_ANNOT_FLAG_HIDDEN | api.FPDF_ANNOT_FLAG_NOVIEW
_SIGNATURE_STROKES = 30  # a tick or a signature has fewer


def typed_answers(page: pdfium.PdfPage) -> list[str]:
    """The texts in form fields and text boxes, from the top of the page down."""
    answers = [(-box.top, box.left, _text(page, note)) for note, box in _annotations(page)]
    return [text for *_, text in sorted(answers) if text.strip()]


def has_handwriting(page: pdfium.PdfPage) -> bool:
    strokes = sum(api.FPDFAnnot_GetInkListCount(note) for note, _ in _annotations(page))
    return strokes > _SIGNATURE_STROKES


def _annotations(page: pdfium.PdfPage) -> Iterator[tuple[Any, Any]]:
    """Those that are shown, each with its box."""
    for index in range(api.FPDFPage_GetAnnotCount(page)):
        note, box = api.FPDFPage_GetAnnot(page, index), api.FS_RECTF()
        api.FPDFAnnot_GetRect(note, box)
        size = max(abs(box.right - box.left), abs(box.top - box.bottom))
        if size >= SMALLEST_LEGIBLE and not api.FPDFAnnot_GetFlags(note) & _NOT_SHOWN:
            yield note, box
        api.FPDFPage_CloseAnnot(note)


def _text(page: pdfium.PdfPage, note: Any) -> str:
    kind, form = api.FPDFAnnot_GetSubtype(note), page.formenv
    if kind == api.FPDF_ANNOT_FREETEXT:
        return _string(partial(api.FPDFAnnot_GetStringValue, note, b"Contents"))
    if kind != api.FPDF_ANNOT_WIDGET:
        return ""
    if not form:  # joining PDFs can lose the form and keep its fields
        is_text = api.FPDFAnnot_GetValueType(note, b"V") == api.FPDF_OBJECT_STRING
        return _string(partial(api.FPDFAnnot_GetStringValue, note, b"V")) if is_text else ""
    if api.FPDFAnnot_GetFormFieldType(form, note) != api.FPDF_FORMFIELD_TEXTFIELD:
        return ""
    return _string(partial(api.FPDFAnnot_GetFormFieldValue, form, note))


def _string(fetch: Callable[[Any, int], int]) -> str:
    size = fetch(None, 0)
    buffer = (api.FPDF_WCHAR * (size // ctypes.sizeof(api.FPDF_WCHAR)))()
    fetch(buffer, size)
    return "\n".join(bytes(buffer).decode("utf-16-le", "ignore").rstrip("\0").splitlines())
