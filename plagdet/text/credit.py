"""The prose that a citation or an attribution vouches for, quoted or not."""

from typing import NamedTuple

from plagdet.text.document import Document
from plagdet.text.span import Span
from plagdet.text.standard_wording import citation_spans


class Credit(NamedTuple):
    span: Span
    citation: str
    """Equal wherever the same source is cited, as "abara 2019". Empty if none is named."""


def credited_stretches(document: Document) -> list[Credit]:
    """In order. Stretches with different citations may overlap."""
    return sorted(
        Credit(Span(document.text.rfind("\n", 0, span.start) + 1, span.end), document[span].lower())
        for span in citation_spans(document)
    )
