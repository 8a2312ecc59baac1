"""Single texts and templates, given as files or as documents that were read already."""

import os
from collections.abc import Iterable
from pathlib import Path

from plagdet.errors import PlagdetError
from plagdet.progress import Progress, silent
from plagdet.reading.files import read
from plagdet.reading.submissions.batch import read_batch
from plagdet.reading.submissions.contents import first_reason
from plagdet.reading.submissions.given import File
from plagdet.text.document import Document

Templates = File | Document | Iterable[File | Document] | None


def document_from(text: File | Document, ocr: bool = True, progress: Progress = silent) -> Document:
    return text if isinstance(text, Document) else read(text, ocr=ocr, progress=progress)


def templates_from(given: Templates, ocr: bool = True) -> tuple[Document, ...]:
    """A template that cannot be read stops the job: its wording would be taken for copying."""
    if not given:
        return ()
    if isinstance(given, Document):
        return (given,)
    if not isinstance(given, str | os.PathLike):
        return tuple(template for one in given for template in templates_from(one, ocr))
    if not Path(given).is_dir():
        return (read(given, ocr=ocr),)
    folder = read_batch(given, ocr=ocr)
    if folder.not_checked or not folder.documents:
        raise PlagdetError(
            f"The assignment's wording in {os.fspath(given)} could not be read"
            f"{first_reason(folder.not_checked)}. Keep only readable texts in that folder."
        )
    return folder.documents
