"""Tables and lists that are mostly numbers."""

from plagdet.text.document import Document
from plagdet.text.span import Span


def number_tables(document: Document) -> list[Span]:
    """Each table with its header row and its row labels."""
    return []
