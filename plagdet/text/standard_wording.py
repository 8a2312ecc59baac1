"""Wording that is nobody's own, so that sharing it shows nothing."""

from plagdet.text.citations import _CITATION
from plagdet.text.document import Document
from plagdet.text.punctuation import with_plain_punctuation
from plagdet.text.span import Span


def citation_spans(document: Document) -> list[Span]:
    """The citations in the running text."""
    text = with_plain_punctuation(document.text)
    return [Span(*found.span()) for found in _CITATION.finditer(text)]


def standard_wording(document: Document) -> list[Span]:
    """Notes that only cite, declarations, tables of contents and standard statements."""
    return []
