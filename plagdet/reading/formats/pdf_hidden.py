"""Which characters of a PDF page cannot be seen."""

import ctypes
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as api
from numpy.typing import NDArray

from plagdet.reading.content import Box
from plagdet.reading.formats.text_style import SMALLEST_LEGIBLE, WHITE, Colour, TextStyle, blends

_UNPAINTED = TextStyle(WHITE, WHITE)
_TINY = TextStyle(size=0)
_UNPAINTED_MODES = (api.FPDF_TEXTRENDERMODE_INVISIBLE, api.FPDF_TEXTRENDERMODE_CLIP)
_RENDERED_SIDE = 800
_WHOLE_PAGE = 0.8
_WRITTEN_OVER = 0.04


class DrawnImage(NamedTuple):
    box: Box
    scale: float
    """Its pixels to the point."""
    stored_bytes: int


class PageObjects:
    """The text and the pictures that a page draws."""

    def __init__(self, page: pdfium.PdfPage) -> None:
        self._page = page
        self._text: list[tuple[Any, pdfium.PdfMatrix | None]] = []
        self.images: list[DrawnImage] = []
        self.strokes = 0
        count = api.FPDFPage_CountObjects(page)
        self._collect([api.FPDFPage_GetObject(page.raw, index) for index in range(count)], None)

    def _collect(self, objects: list[Any], outer: pdfium.PdfMatrix | None) -> None:
        for drawn in objects:
            kind = api.FPDFPageObj_GetType(drawn)
            if kind == api.FPDF_PAGEOBJ_TEXT:
                self._text.append((drawn, outer))
            elif kind == api.FPDF_PAGEOBJ_IMAGE:
                self.images.append(_image(drawn, _bounds(drawn, outer)))
            elif kind == api.FPDF_PAGEOBJ_PATH:
                self.strokes += api.FPDFPath_CountSegments(drawn)
            elif kind == api.FPDF_PAGEOBJ_FORM:
                count = api.FPDFFormObj_CountObjects(drawn)
                inner = [api.FPDFFormObj_GetObject(drawn, index) for index in range(count)]
                self._collect(inner, _matrix(drawn).multiply(outer or pdfium.PdfMatrix()))

    @property
    def picture_share(self) -> float:
        width, height = self._page.get_size()
        return sum(_area(image.box) for image in self.images) / max(width * height, 1)

    def has_text_in(self, area: Box) -> bool:
        """Whether there is an OCR layer over it, or more text than a stamp or a label."""
        covered = 0.0
        for drawn, outer in self._text:
            left, bottom, right, top = box = _bounds(drawn, outer)
            if _overlap(((left + right) / 2, (bottom + top) / 2) * 2, area):
                if api.FPDFTextObj_GetTextRenderMode(drawn) in _UNPAINTED_MODES:
                    return True
                covered += _area(box)
        return covered > _WRITTEN_OVER * _area(area)

    def hidden_characters(self, text_page: pdfium.PdfTextPage) -> dict[int, TextStyle]:
        """How each character that cannot be seen is set, by its index on the page."""
        hidden = {address(drawn): look for drawn, look in self._hidden_objects()}
        if len(hidden) == len(self._text) and self.picture_share > _WHOLE_PAGE:
            return {}  # some OCR programs write in white, behind the scan
        owners = (
            address(api.FPDFText_GetTextObject(text_page.raw, index))
            for index in range(text_page.count_chars() if hidden else 0)
        )
        return {index: hidden[owner] for index, owner in enumerate(owners) if owner in hidden}

    def _hidden_objects(self) -> Iterator[tuple[Any, TextStyle]]:
        red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
        page = self._page.get_bbox()
        for drawn, outer in self._text:
            api.FPDFPageObj_GetFillColor(drawn, red, green, blue, alpha)
            colour = (red.value, green.value, blue.value)
            mode = api.FPDFTextObj_GetTextRenderMode(drawn)
            box = _bounds(drawn, outer)
            if mode in _UNPAINTED_MODES or alpha.value < 16:
                if not any(_overlap(box, image.box) for image in self.images):  # not OCR
                    yield drawn, _UNPAINTED
            elif not _overlap(box, page) or _is_tiny(drawn, box, outer):
                yield drawn, _TINY
            elif (
                min(colour) > 200
                and mode == api.FPDF_TEXTRENDERMODE_FILL
                and self._lost(colour, box)
            ):
                yield drawn, _UNPAINTED

    def _lost(self, colour: Colour, box: Box) -> bool:
        """Whether the page, as it is shown, has the text's own colour behind the text."""
        pixels, position = self._rendered
        corners = position.to_bitmap(*box[:2]), position.to_bitmap(*box[2:])
        (left, right), (top, bottom) = (sorted(max(c[axis], 0) for c in corners) for axis in (0, 1))
        behind = pixels[top : bottom + 1, left : right + 1].reshape(-1, 3)
        return len(behind) > 0 and blends(colour, tuple(np.median(behind, axis=0)))

    @cached_property
    def _rendered(self) -> tuple[NDArray[np.uint8], pdfium.PdfPosConv]:
        """The page without its text, so that a neighbouring letter is not taken for ground."""
        for drawn, _ in self._text:
            api.FPDFPageObj_SetIsActive(drawn, False)
        scale = _RENDERED_SIDE / max(*self._page.get_size(), 1)
        bitmap = self._page.render(scale=scale, rev_byteorder=True)
        for drawn, _ in self._text:
            api.FPDFPageObj_SetIsActive(drawn, True)
        return bitmap.to_numpy()[..., :3].copy(), bitmap.get_posconv(self._page)


def _image(drawn: Any, box: Box) -> DrawnImage:
    width, height = ctypes.c_uint(), ctypes.c_uint()
    api.FPDFImageObj_GetImagePixelSize(drawn, width, height)
    scale = (width.value * height.value / max(_area(box), 1)) ** 0.5
    return DrawnImage(box, scale, api.FPDFImageObj_GetImageDataRaw(drawn, None, 0))


def _area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def _is_tiny(drawn: Any, box: Box, outer: pdfium.PdfMatrix | None) -> bool:
    if min(box[2] - box[0], box[3] - box[1]) >= SMALLEST_LEGIBLE:
        return False
    size = ctypes.c_float()
    api.FPDFTextObj_GetFontSize(drawn, size)
    matrix = _matrix(drawn).multiply(outer) if outer else _matrix(drawn)
    true_size = abs(size.value) * (matrix.c**2 + matrix.d**2) ** 0.5
    # Bitmap fonts state no true size, and their glyphs are far larger than the one they state.
    return (
        true_size < SMALLEST_LEGIBLE - 0.5
        and min(box[2] - box[0], box[3] - box[1]) <= 1.5 * true_size
    )


def _matrix(drawn: Any) -> pdfium.PdfMatrix:
    matrix = api.FS_MATRIX()
    api.FPDFPageObj_GetMatrix(drawn, matrix)
    return pdfium.PdfMatrix.from_raw(matrix)


def _bounds(drawn: Any, outer: pdfium.PdfMatrix | None) -> Box:
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    api.FPDFPageObj_GetBounds(drawn, left, bottom, right, top)
    box = left.value, bottom.value, right.value, top.value
    return outer.on_rect(*box) if outer else box


def _overlap(a: Box, b: Box) -> bool:
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]


def address(drawn: Any) -> int | None:
    return ctypes.cast(drawn, ctypes.c_void_p).value
