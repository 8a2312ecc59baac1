"""A text as it was read. It is never rewritten: everything else points into it."""

import hashlib
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from plagdet.text.disguises import disguise_notices
from plagdet.text.notices import Notice
from plagdet.text.punctuation import with_plain_punctuation
from plagdet.text.recognition import recognise
from plagdet.text.spacing import closed_up
from plagdet.text.span import Span
from plagdet.text.words import Words, split_words

__all__ = ["Answer", "Document", "Notice", "page_at"]


class Answer(NamedTuple):
    question: str
    span: Span


@dataclass(frozen=True, eq=False)
class Document:
    name: str
    """The file's name, or its path inside the folder or ZIP that held it."""
    text: str
    """Paragraphs are parted by a blank line."""
    sha256: str
    author: str | None = None
    page_starts: tuple[int, ...] = ()
    """The offset at which each page starts; empty for formats without pages."""
    block_quotes: tuple[Span, ...] = ()
    """Paragraphs that the file's own formatting sets as quotations."""
    template: tuple[Span, ...] = ()
    """Wording that the author was given. It is in neither part of a coverage."""
    notices: tuple[Notice, ...] = ()
    note_marks: tuple[int, ...] = ()
    """Where the file refers to a footnote or a source with a mark that is not in the text."""
    note_pages: tuple[tuple[int, int], ...] = ()
    """Footnotes follow the last page's text: the offset of each page's notes, and that page."""
    pictured: tuple[Span, ...] = ()
    """The stretches that OCR read from pictures. A misspelling there may not be the author's."""
    work: str | None = None
    """If the author is a guess, the name of this work's first version. Works are compared."""
    answers: tuple[Answer, ...] = ()
    """For a table's row, where each question's answer lies."""

    @classmethod
    def from_text(cls, text: str, name: str = "text") -> Document:
        sha256 = hashlib.sha256(text.encode(errors="replace")).hexdigest()
        closed, spacing = closed_up(text)
        return cls(name, closed, sha256, notices=disguise_notices(text) + spacing)

    @cached_property
    def words(self) -> Words:
        return split_words(self.text)

    @cached_property
    def language(self) -> str:
        """The ISO 639-1 code of the language that most of the text is in."""
        return recognise(self.words.keys)

    @property
    def is_english(self) -> bool:
        return self.language == "en"

    @cached_property
    def plain(self) -> Document:
        """The same with plain punctuation, in which citations are looked for. Offsets hold."""
        copy = replace(self, text=with_plain_punctuation(self.text))
        vars(copy).update(language=self.language)
        return copy

    def once[T](self, work: Callable[[Document], T]) -> T:
        """`work(self)`, remembered. One text is in many checks when a model is fitted."""
        known = vars(self).setdefault("_known", {})
        if work not in known:
            known[work] = work(self)
        return known[work]

    def with_template(self, template: tuple[Span, ...]) -> Document:
        copy = replace(self, template=template)
        vars(copy).update(words=self.words, language=self.language)  # they are slow to work out
        return copy

    def reuse(self, twin: Document) -> None:
        """Take over what was worked out for a document with the same content."""
        worked_out = vars(twin).keys() & {"words", "language", "_known"}
        vars(self).update({name: vars(twin)[name] for name in worked_out})

    def page(self, offset: int) -> int | None:
        return page_at(offset, self.page_starts, self.note_pages) if self.page_starts else None

    def question(self, span: Span) -> str | None:
        """The question whose answer the span starts in, or first reaches."""
        return next((question for question, own in self.answers if own.overlaps(span)), None)

    def __getitem__(self, span: Span) -> str:
        return self.text[span.start : span.end]


def page_at(offset: int, starts: tuple[int, ...], note_pages: tuple[tuple[int, int], ...]) -> int:
    if notes := bisect_right(note_pages, offset, key=lambda note: note[0]):
        return note_pages[notes - 1][1]
    return bisect_right(starts, offset)
