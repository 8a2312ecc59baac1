"""How much is read, and how a file is turned down."""

from collections.abc import Iterator
from contextlib import contextmanager

from plagdet.errors import UnreadableError

MEGABYTE = 1_000_000

FILE_BYTES = 100 * MEGABYTE
WORDS = 500_000
CHARACTERS = 20 * WORDS
PICTURES = 100
PARSER_SECONDS = 60
PARSER_MEMORY = 2_000 * MEGABYTE

BATCH_FILES = 10_000
UNPACKED_BYTES = 2_000 * MEGABYTE
INNER_ZIP_BYTES = 500 * MEGABYTE  # a ZIP inside another is held in memory
ZIP_LEVELS = 3

DAMAGED = "The file is damaged or incomplete. Ask for it again."
LOCKED = "The file is protected by a password. Ask for a copy without one."
EMPTY = "The file is empty: it holds no text. Ask for it again."
ILLEGIBLE = (
    "OCR cannot read the picture: it is handwritten, unclear, or in a script that OCR does not "
    "know. Ask for the original document."
)
PARTLY_ILLEGIBLE = "That holds for the lines that are handwritten or unclear; the rest was read."
NO_TEXT_IN_PICTURES = "The file holds pictures, in which OCR finds no text. Ask for the document."
OCR_OFF = "OCR is switched off, so pictures are not read. Leave out --no-ocr."
TOO_MANY_PICTURES = f"OCR reads only {PICTURES} pages or pictures of one file. Split it."
LINK = "This is a link to the work, not the work. Download the document and add it."
OTHER_PROGRAM = "Spreadsheets and files of this kind are not read. Export it as PDF or DOCX."
OLD_FORMAT = (
    "This is an old format, such as Word 6, Works or PowerPoint 97. "
    "Open it in LibreOffice and save it as PDF."
)
DATA = "This file holds data, not prose, so it is not compared. Give the text that goes with it."
TOO_LONG = f"The text is longer than the limit of {WORDS:,} words. Split it."
TOO_MANY_CHARACTERS = f"The text is longer than the limit of {CHARACTERS:,} characters. Split it."


class Refusal(Exception):
    """Why some bytes cannot be read: the cause, then the remedy. `refusals_of` adds the name."""


@contextmanager
def refusals_of(file: object) -> Iterator[None]:
    """Puts the file's name to whatever stops it from being read."""
    try:
        yield
    except OSError as error:
        raise UnreadableError(str(file), cannot_open(error)) from error
    except Refusal as refusal:
        raise UnreadableError(str(file), str(refusal)) from refusal


def too_large(limit: int = FILE_BYTES) -> str:
    return (
        f"The file is larger than the limit of {limit // MEGABYTE} MB. "
        "Remove its pictures, or split it."
    )


def cannot_open(error: OSError) -> str:
    return f"{error.strerror}. Check the path and its permissions."
