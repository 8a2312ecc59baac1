"""Wording that is nobody's own, so that sharing it shows nothing."""

from plagdet.text.citation_keys import citations
from plagdet.text.citing_notes import citing_notes
from plagdet.text.contents import tables_of_contents
from plagdet.text.document import Document
from plagdet.text.span import Span, merged
from plagdet.text.statements import statements


def citation_spans(document: Document) -> list[Span]:
    """The citations in the running text, and web addresses."""
    return merged(citation.span for citation in citations(document.plain.text))


def standard_wording(document: Document) -> list[Span]:
    """Notes that only cite, declarations, tables of contents and standard statements."""
    text = document.plain.text
    return merged([*citing_notes(text), *tables_of_contents(text), *statements(text)], gap=2)
