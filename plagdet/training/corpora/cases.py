"""A case: texts that are checked together, and what was copied among them."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

from plagdet.detection.texts import Texts
from plagdet.text.document import Document
from plagdet.text.span import Span

FOLDS = 5
UNMARKED = Span(0, 0)


@dataclass(frozen=True)
class Copy:
    suspect: str
    source: str
    suspect_span: Span = UNMARKED
    source_span: Span = UNMARKED
    kind: str = ""


@dataclass(frozen=True, eq=False)
class Case:
    """A pair, with the suspect first, or a whole class."""

    corpus: str
    documents: tuple[Document, ...]
    copies: tuple[Copy, ...]
    from_class: bool = False
    weight: float = 1
    """How much a false or a missed passage here costs in fitting."""
    has_spans: bool = True
    """False where the labels say which pairs hold a copy, but not where."""
    level: str = ""
    """A pair's grade of reuse, such as `light`."""
    group: str = ""
    """The question that a pair answers."""
    first_stage: str = "link"
    """The first stage that may learn from it. Some cases would mislead those that find passages."""
    made_for: tuple[str, ...] = ()
    """The optional stages that it was made to teach. With too few such cases, one is not fitted."""
    sources: tuple[Document, ...] = ()
    templates: tuple[Document, ...] = ()
    on_a_reading: bool = False
    """The class writes from a text, given as its source or not. Its use is not labelled."""

    @property
    def is_class(self) -> bool:
        return len(self.documents) > 2

    @property
    def texts(self) -> Texts:
        if len(self.documents) != 2 or self.sources:
            return Texts(self.documents, self.sources, self.templates)
        return Texts.pair(*self.documents, *self.templates)

    @property
    def uninvolved(self) -> list[Document]:
        involved = {name for copy in self.copies for name in (copy.suspect, copy.source)}
        return [document for document in self.documents if document.name not in involved]

    @property
    def fold(self) -> int:
        """Fixed by the copied text, so that two copies of one passage never part."""
        source = self.documents[-1]
        text = source[self.copies[0].source_span] if self.copies else source.text
        return int.from_bytes(fingerprint(text)) % FOLDS

    def among(self, documents: Sequence[Document]) -> Case:
        """The case that these documents make by themselves."""
        names = {document.name for document in (*documents, *self.sources)}
        copies = tuple(copy for copy in self.copies if {copy.suspect, copy.source} <= names)
        return replace(self, documents=tuple(documents), copies=copies)


def fingerprint(text: str) -> bytes:
    return hashlib.sha256(" ".join(text.split()).encode(errors="replace")).digest()


def labelled_pair(
    corpus: str, suspect: Document, source: Document, copied: bool, kind: str = ""
) -> Case:
    if suspect.name == source.name:
        source = replace(source, name=f"{source.name} (source)")
    copies = (Copy(suspect.name, source.name, kind=kind),) if copied else ()
    return Case(corpus, (suspect, source), copies, has_spans=False)
