"""Collects what a reader meets, run by run, into the text that a person sees."""

import re
from typing import NamedTuple

from plagdet.reading import limits
from plagdet.reading.content import PICTURE_MARK, Content, Margins, Picture
from plagdet.reading.formats.text_style import TextStyle
from plagdet.text.lexicon import are_separate_words, is_common_word
from plagdet.text.notices import Notice
from plagdet.text.span import Span

# Unicode's noncharacters hold places in the text until the offsets are final.
_GAP, _SEAM, _NOTE, _PAGE = "\ufdd0\ufdd1\ufdd2\ufdd3"
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x1f\ud800-\udfff\ufdd0-\ufdd4\ufffe\uffff]")
_PLACES = re.compile(f"([{_NOTE}{_PAGE}])")
_HIDDEN = re.compile(f"[{_GAP}{_SEAM}]+")
_LETTERS_AND_HIDDEN = re.compile(rf"[\w{_GAP}{_SEAM}]+")
_AFTER_PUNCTUATION = re.compile(rf"(?<=[.,;:!?]){_SEAM}+(?=\w)")
_EXTRA_SPACE = re.compile(rf" (?= |{_NOTE}(?!\w))")
_SPACED_LETTERS = re.compile(r" \w \w \w \w ")

_LONGEST_WORD = 20
_STRAY_WORDS = 12  # a name or a caption does not make pictures a text
_QUOTATION_INDENT = 14.0
_BODY_PARAGRAPH = 100


class _Paragraph(NamedTuple):
    text: str
    quoted: bool
    indent: float


class Writer:
    def __init__(self) -> None:
        self.notices: list[Notice] = []
        self._paragraphs: list[_Paragraph] = []
        self._runs: list[str] = []
        self._hidden: list[str] = []
        self._length = 0
        self._pictures: list[Picture] = []
        self._placed = 0
        self._figures: set[Picture] = set()

    def add(self, text: str, look: TextStyle | None = None) -> None:
        self._length += len(text)
        if self._length > limits.CHARACTERS:
            raise limits.Refusal(limits.TOO_MANY_CHARACTERS)
        text = _NOT_TEXT.sub("", text)
        if look is None or look.visible or not text.strip():
            self._runs.append(text)
        else:
            self._hidden.append(text)
            spaced = text[0].isspace() or text[-1].isspace()
            self._runs.append(" " if spaced else _GAP if look.takes_room else _SEAM)

    def add_picture(self, picture: Picture) -> None:
        """Its place is after the open paragraph, so that it cuts no sentence in two."""
        self._pictures.append(picture)

    def add_figure(self, raw: bytes, cropped: Margins = (0, 0, 0, 0)) -> None:
        """A picture file inside the document. It is read once, however often it is shown."""
        figure = Picture(raw, cropped=cropped)
        if raw and figure not in self._figures:
            from plagdet.reading.formats.picture import may_hold_text  # most files need no Pillow

            if may_hold_text(raw):
                self.add_picture(figure)
        self._figures.add(figure)

    def mark_note(self) -> None:
        self._runs.append(_NOTE)

    def start_page(self) -> None:
        self._runs.append(_PAGE)

    def end_paragraph(self, *, quoted: bool = False, indent: float = 0.0) -> None:
        """`indent` is in points. Paragraphs set in further than the body are quotations."""
        text = "".join(self._runs)
        if _GAP in text or _SEAM in text:
            text = _LETTERS_AND_HIDDEN.sub(_without_hidden, _AFTER_PUNCTUATION.sub(" ", text))
        if not _SPACED_LETTERS.search(text):  # there, wider gaps are all that parts the words
            text = _EXTRA_SPACE.sub("", text)
        text = text.strip()
        if _PLACES.sub("", text).strip():
            self._paragraphs.append(_Paragraph(text, quoted, indent))
            text = ""
        pages = _PAGE * text.count(_PAGE)  # a blank page starts where the next text does
        for _ in self._pictures[self._placed :]:
            self._paragraphs.append(_Paragraph(pages + PICTURE_MARK, False, 0.0))
            pages = ""
        self._runs, self._placed = [pages], len(self._pictures)

    def finish(self) -> Content:
        self.end_paragraph()
        margin = min(
            (p.indent for p in self._paragraphs if len(p.text) > _BODY_PARAGRAPH), default=0
        )
        places: dict[str, list[int]] = {_NOTE: [], _PAGE: []}
        texts, quotes, offset = [], [], 0
        for paragraph in self._paragraphs:
            start, pieces = offset, _PLACES.split(paragraph.text)
            for piece in pieces:
                if piece in places:
                    places[piece].append(offset)
                else:
                    offset += len(piece)
            if paragraph.quoted or paragraph.indent >= margin + _QUOTATION_INDENT:
                quotes.append(Span(start, offset))
            texts.append("".join(pieces[::2]))
            offset += 2
        text = "\n\n".join(texts)
        self._require_text(text)
        return Content(
            text,
            tuple(places[_PAGE]),
            tuple(quotes),
            tuple(places[_NOTE]),
            notices=(*self.notices, *self._hidden_text_notice()),
            pictures=tuple(self._pictures),
        )

    def _require_text(self, text: str) -> None:
        if self._figures and not self._pictures and len(text) < 200 and is_stray(text):
            raise limits.Refusal(limits.NO_TEXT_IN_PICTURES)
        if self._hidden and not text:
            raise limits.Refusal(
                "All of the text is hidden (white, tiny or concealed). Open the file and look."
            )

    def _hidden_text_notice(self) -> list[Notice]:
        if not self._hidden:
            return []
        sample = " ".join(max(self._hidden, key=len).split())
        sample = sample if len(sample) <= 80 else sample[:80] + "…"
        detail = (
            f"{sum(map(len, self._hidden)):,} characters are white, tiny or concealed, "
            f"such as “{sample}”. They were left out, so the text was matched as it is seen."
        )
        return [Notice("hidden-text", detail)]


def is_stray(text: str) -> bool:
    """Whether the text is no more than a label, a stamp or a page number."""
    return len(text.split()) < _STRAY_WORDS and len(text.strip()) < 100


def _without_hidden(letters: re.Match[str]) -> str:
    """Hidden characters between letters either stand for spaces or cut a word in pieces."""
    pieces = _HIDDEN.split(letters[0])
    if len(pieces) == 1:
        return letters[0]
    keys = [piece.casefold() for piece in pieces if piece]
    whole = "".join(keys)
    apart = len(whole) > _LONGEST_WORD or (
        len(keys) > 1
        and (not is_common_word(whole) if _GAP in letters[0] else are_separate_words(keys))
    )
    lead = " " if letters[0].startswith(_GAP) else ""
    tail = " " if letters[0].endswith(_GAP) else ""
    return lead + (" " if apart else "").join(filter(None, pieces)) + tail
