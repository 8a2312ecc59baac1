"""A scan or a photo. A TIFF may hold several pages."""

from io import BytesIO
from typing import IO

from pi_heif import register_heif_opener
from PIL import Image

from plagdet.reading import limits
from plagdet.reading.content import Content, Picture
from plagdet.reading.writer import Writer

_FORMATS = ("JPEG", "PNG", "HEIF", "AVIF", "WEBP", "TIFF", "GIF", "BMP")
_SMALLEST_FIGURE = (300, 40)  # in pixels: a few lines of text

register_heif_opener()


def parse(raw: bytes) -> Content:
    image, writer = open_picture(BytesIO(raw)), Writer()
    pages = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
    for frame in range(pages):
        writer.start_page()
        writer.add_picture(Picture(raw, frame, is_page=True))
        writer.end_paragraph()
    return writer.finish()


def open_picture(file: IO[bytes]) -> Image.Image:
    """Only these formats: for some others, Pillow would start a program."""
    try:
        return Image.open(file, formats=_FORMATS)
    except Image.DecompressionBombError as error:
        raise limits.Refusal("The picture has too many pixels. Save it smaller.") from error


def may_hold_text(raw: bytes) -> bool:
    """Not an icon, a rule or a drawing in vectors."""
    try:
        width, height = open_picture(BytesIO(raw)).size
    except Image.UnidentifiedImageError:
        return False
    except OSError, ValueError, limits.Refusal:
        return True  # reading it fails too, and that is reported
    return width >= _SMALLEST_FIGURE[0] and height >= _SMALLEST_FIGURE[1]
