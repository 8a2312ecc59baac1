"""Results made by hand, so that each view is tested on exactly known findings."""

from dataclasses import replace

import pytest

from plagdet.reading import NotChecked
from plagdet.results import CommonText, Comparison, Exclusion, Passage, Report, Settings
from plagdet.text.document import Document, Notice
from plagdet.text.span import Span

SETTINGS = Settings(0.7, ("words", "synonyms"), "default", None, template="Mr Quill's task.txt")
BELL = "a clockwork hammer struck the bell at intervals of fifteen seconds until morning came"
LAMP = "each evening the senior keeper filtered the paraffin and polished every brass reflector"
QUOTE = "the sea is never the same twice"


def essay(author: str, *paragraphs: str, file: str = "essay") -> Document:
    text = "\n\n".join(paragraphs)
    return replace(Document.from_text(text, f"{author}/{file}.txt"), author=author)


def spans(one: Document, other: Document, text: str) -> list[Span]:
    return [Span(d.text.index(text), d.text.index(text) + len(text)) for d in (one, other)]


def pair(one: Document, other: Document, text: str, probability: float) -> Comparison:
    passage = Passage(*spans(one, other, text), "verbatim", probability, {"words": 2.5})
    return Comparison(one, other, (passage,), (), SETTINGS)


@pytest.fixture
def report() -> Report:
    """Ada, Ben and Cleo share BELL. Ada and Dev nearly share LAMP. Eli shares nothing."""
    ada = essay("Ada Núñez", "By Ada Núñez, with thanks to Ben Oduya", BELL, LAMP, QUOTE)
    ben = essay("Ben Oduya", "Six words of his very own", BELL, QUOTE)
    ben = replace(ben, page_starts=(0, 10), notices=(Notice("hidden-text", "It says Oduya."),))
    cleo = essay("Cleo Park", "Marmalade comes first", BELL)
    draft = essay("Cleo Park", "one two three four five six seven eight nine ten end", file="draft")
    dev = essay("Dev Rao", "Gooseberries ripen late", LAMP)
    eli = essay("Eli Stone", "Nothing here is like anything else")
    quoted = (Exclusion(*spans(ada, ben, QUOTE), "quoted"),)
    return Report(
        documents=(ada, ben, cleo, draft, dev, eli),
        sources=(),
        not_checked=(NotChecked("Fay Tran/essay.pdf", "Fay Tran/essay.pdf is locked."),),
        comparisons=(
            pair(ada, dev, LAMP, 0.5),
            replace(pair(ada, ben, BELL, 0.99), excluded=quoted),
            pair(ben, cleo, BELL, 0.8),
        ),
        common=(CommonText("I declare that this is my own work", (ada.name, eli.name)),),
        settings=SETTINGS,
    )


@pytest.fixture
def twins():
    """Makes a report on two files with this name and this text, flagged as a whole."""

    def make(name: str, text: str) -> Report:
        notices = (Notice("hidden-text", text),)
        one, other = (replace(Document.from_text(text, name), notices=notices) for _ in "ab")
        return replace(
            Report.of(pair(one, other, text, 0.9)),
            not_checked=(NotChecked(name, text),),
            common=(CommonText(text, (name,)),),
        )

    return make
