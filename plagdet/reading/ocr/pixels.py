"""A picture's bytes to grey pixels."""

from io import BytesIO

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as api
from PIL import Image, ImageOps

from plagdet.reading.content import Picture
from plagdet.reading.formats.picture import open_picture
from plagdet.reading.ocr.networks import Pixels

_MOST_PIXELS = 8_000_000  # a page at 300 dots to the inch


def pixels_of(picture: Picture) -> Pixels:
    if picture.area is not None:
        return _rendered(picture)
    image = open_picture(BytesIO(picture.raw))
    image.seek(picture.frame)
    scale = min((_MOST_PIXELS / (image.width * image.height)) ** 0.5, 1)
    image.thumbnail((max(scale * image.width, 1), max(scale * image.height, 1)), reducing_gap=1)
    image = ImageOps.exif_transpose(image)
    left, top, right, bottom = np.multiply(picture.cropped, image.size * 2)
    image = image.crop(
        (left, top, max(image.width - right, left + 2), max(image.height - bottom, top + 2))
    )
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    if image.mode.startswith("I;16"):
        return (np.asarray(image) >> 8).astype(np.uint8)
    return np.array(image.convert("L"))


def _rendered(picture: Picture) -> Pixels:
    assert picture.area is not None
    with pdfium.PdfDocument(picture.raw) as document:
        page = document[picture.frame]
        page.set_cropbox(*picture.area)
        page = document[picture.frame]  # a page's size is worked out when it is loaded
        for text in () if picture.with_text else page.get_objects([api.FPDF_PAGEOBJ_TEXT]):
            api.FPDFPageObj_SetIsActive(text, False)
        width, height = page.get_size()
        scale = min(max(picture.scale, 1), (_MOST_PIXELS / (width * height)) ** 0.5)
        return np.array(page.render(scale, grayscale=True, draw_annots=False).to_pil().convert("L"))
