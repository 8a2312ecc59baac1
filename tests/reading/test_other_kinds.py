"""Notebooks, slides, e-books, Pages files and data."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plagdet.errors import UnreadableError
from plagdet.reading import read, read_uploads


def links(**targets):
    listed = (f'<link Id="{role}" Type="x/{role}" Target="{to}"/>' for role, to in targets.items())
    return f"<links>{''.join(listed)}</links>"


def shape(text, kind="body", look=""):
    place = f'<nvSpPr><nvPr><ph type="{kind}"/></nvPr></nvSpPr>'
    return f"<sp>{place}<p><r>{look}<t>{text}</t></r></p></sp>"


WHITE = '<rPr><solidFill><schemeClr val="bg1"/></solidFill></rPr>'
PPTX = {
    "[Content_Types].xml": "",
    "_rels/.rels": links(officeDocument="ppt/presentation.xml"),
    "ppt/presentation.xml": '<deck xmlns:r="urn:r"><sldIdLst><sldId id="9" r:id="b"/>'
    '<sldId id="8" r:id="a"/></sldIdLst></deck>',
    "ppt/_rels/presentation.xml.rels": links(a="slide1.xml", b="slide2.xml"),
    "ppt/_rels/slide2.xml.rels": links(notesSlide="notes.xml"),
    "ppt/slide2.xml": f"<sld>{shape('Reef')}{shape('1', 'sldNum')}{shape('x', look=WHITE)}</sld>",
    "ppt/notes.xml": f"<notes>{shape('Keepers')}</notes>",
    "ppt/slide1.xml": f"<sld><bg><bgPr/></bg>{shape('Lamp', look=WHITE)}</sld>",
}
ODP = {
    "mimetype": "application/vnd.oasis.opendocument.presentation",
    "content.xml": "<document><body><presentation><page><frame><text-box><p>Reef</p></text-box>"
    '</frame><frame class="page-number"><text-box><p>1</p></text-box></frame>'
    "<notes><frame><text-box><p>Keepers</p></text-box></frame></notes></page>"
    "<page><custom-shape><p>Lamp</p></custom-shape></page></presentation></body></document>",
}
EPUB = {
    "mimetype": "application/epub+zip",
    "META-INF/container.xml": '<container><rootfile full-path="book/a.opf"/></container>',
    "book/a.opf": '<package><item id="a" href="a.xhtml"/><item id="b" href="b%20c.xhtml"/>'
    '<itemref idref="b"/><itemref idref="a"/></package>',
    "book/b c.xhtml": "<html><head><title/></head><body><h1>Reef</h1><p>Keepers</p></body></html>",
    "book/a.xhtml": "<html><body><p>Lamp</p></body></html>",
}
CELLS = [
    {"cell_type": "markdown", "source": ["# Reef\n", "*Keepers*"]},
    {"cell_type": "code", "source": "print('filler')", "outputs": [{"text": "filler"}]},
    {"cell_type": "markdown", "source": "Lamp"},
]
NOTEBOOK = json.dumps({"cells": CELLS, "nbformat": 4}).encode()
TEXT = "Reef\n\nKeepers\n\nLamp"


@pytest.mark.parametrize("parts", [PPTX, ODP], ids=["pptx", "odp"])
def test_slides_are_pages_and_their_notes_follow_them(zipped, parts):
    [document] = read_uploads([("talk", zipped(parts))]).documents
    assert document.text == TEXT
    assert [document.page(TEXT.index(word)) for word in TEXT.split()] == [1, 1, 2]


def test_an_e_book_is_read_in_its_own_order_unless_it_is_locked(zipped, refusal):
    assert read(zipped(EPUB)).text == TEXT
    lock = {"META-INF/encryption.xml": '<a><CipherReference URI="book/a.xhtml"/></a>'}
    assert "protected" in refusal(zipped(EPUB | lock))


def test_only_the_prose_of_a_notebook_is_read(refusal):
    assert read(NOTEBOOK).text == TEXT
    assert "no Markdown" in refusal(json.dumps({"cells": CELLS[1:2]}).encode(), "a.ipynb")
    source = b"---\ntitle: x\n---\n# Reef\nKeepers\n\n```{r}\nplot(x)\n```\nLamp"
    assert read(source, "a.Rmd").text == TEXT


def test_a_pages_file_is_read_by_its_preview(files, zipped, refusal):
    old = zipped({"QuickLook/Preview.pdf": (files / "rich.pdf").read_bytes()})
    assert read(old).text == read(files / "rich.pdf").text
    new = {"Index/Document.iwa": ""}
    assert "no preview" in refusal(zipped(new))
    document = read(zipped(new | {"preview.jpg": (files / "photo.heic").read_bytes()}))
    assert [notice.kind for notice in document.notices] == ["unread-part", "read-from-pictures"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("results.txt", '[{"bird": "curlew", "note": "It fed at dusk, far from the wall."}]'),
        ("results.txt", "bird;count;place\n" + "curlew;4;north bank\n" * 9),
        ("results.txt", "0.25 1.75 3.5\n" * 9),
        ("settings", "[plot]\n" + "colour = red\n" * 9),
        ("sources.bib", "@book{abara, title={Coastal Industry}}"),
    ],
)
def test_data_is_not_compared(refusal, name, text):
    assert "data, not prose" in refusal(text.encode(), name)


@pytest.mark.parametrize(
    "text",
    [
        "[1] The reef is dark.",
        '{"Reef"} is its name.',
        "The lamp is lit, the bell is rung, the boat is in\n" * 9,
        "灯塔建成了,守塔人来了,船也到了\n" * 9,
    ],
)
def test_prose_is_not_taken_for_data(text):
    assert read(text.encode()).text == text


@settings(derandomize=True, deadline=None, max_examples=100)
@given(data=st.data())
def test_no_damage_raises_anything_but_our_error(zipped, data):
    parts = data.draw(st.sampled_from([PPTX, ODP, EPUB, {"": NOTEBOOK.decode()}]))
    name = data.draw(st.sampled_from(sorted(parts)))
    at = data.draw(st.integers(0, len(parts[name])))
    damaged = parts[name][:at] + data.draw(st.text(max_size=8)) + parts[name][at + 4 :]
    with suppress(UnreadableError):
        document = read(zipped(parts | {name: damaged}) if name else damaged.encode())
        assert all(0 <= offset <= len(document.text) for offset in document.page_starts)
