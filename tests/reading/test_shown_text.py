"""A file's text is what it shows, whatever it stores."""

import textwrap

import pytest

import plagdet
from plagdet.reading import read
from plagdet.text.document import Document

PROSE = (
    "The station is often fitted with a better lamp, and attention to the information in the "
    "register is a matter of routine. After a shift, the keeper writes a little note on it."
)
ROWS = textwrap.wrap(PROSE, 34)


def flat(document):
    return " ".join(document.text.split())


def kinds(document):
    return [notice.kind for notice in document.notices]


def run(text, settings=""):
    return f'<w:r><w:rPr>{settings}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def field(mark):
    return f'<w:r><w:fldChar w:fldCharType="{mark}"/></w:r>'


def choice(namespace):
    return (
        f'<AlternateContent xmlns:new="{namespace}"><Choice Requires="new">{run("new")}</Choice>'
        f"<Fallback>{run('old')}</Fallback></AlternateContent>"
    )


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        (field("begin") + run("code") + field("separate") + run("result") + field("end"), "result"),
        (choice("urn:unknown"), "old"),
        (choice("http://schemas.microsoft.com/office/word/2010/wordml"), "new"),
        (run("منارة", '<w:sz w:val="2"/><w:szCs w:val="24"/><w:rtl/>'), "منارة"),
        (run("Reef") + run("منارة", '<w:sz w:val="24"/><w:szCs w:val="2"/><w:rtl/>'), "Reef"),
        (run("3") + f"<f><num>{run('1')}</num><den>{run('4')}</den></f>", "3 1/4"),
        (f'<w:pPr><w:framePr w:dropCap="drop"/></w:pPr>{run("R")}</w:p><w:p>{run("eef")}', "Reef"),
        (f"<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('Re')}</w:p><w:p>{run('ef')}", "Reef"),
    ],
)
def test_word_files(docx, markup, shown):
    assert read(docx(f"<w:p>{markup}</w:p>")).text == shown


def test_a_page_colour_that_is_not_displayed_hides_nothing(docx):
    body = "</w:body><w:background w:color='000000'/><w:body>"
    assert read(docx(f"<w:p>{run('Reef', "<w:color w:val='000000'/>")}</w:p>{body}")).text == "Reef"


@pytest.mark.parametrize(
    "markup",
    [
        '<section display="none"><p>filler</p></section>',
        '<section display="condition" condition="ooow:1"><p>filler</p></section>',
        '<p><hidden-text is-hidden="true">filler</hidden-text></p>',
        '<p>filler<hidden-paragraph condition="ooow:TRUE"/></p>',
    ],
)
def test_hidden_parts_of_an_odt_are_left_out_and_reported(zipped, markup):
    shown = '<section display="condition" condition="ooow:0"><p>Reef</p></section>'
    content = f"<document><body><text>{shown}{markup}</text></body></document>"
    parts = {"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content}
    document = read(zipped(parts))
    assert (document.text, kinds(document)) == ("Reef", ["hidden-text"])


@pytest.mark.parametrize(
    ("markup", "shown", "notices"),
    [
        (r"{\cf1\u8220?}Reef{\cf1\rdblquote  (Abara, 2014)}", "Reef", ["hidden-text"]),
        (r"Reef {\fs2 tiny} \v concealed\v0  lamp", "Reef lamp", ["hidden-text"]),
        (r"Reef{\cf1 x}keepers", "Reef keepers", ["hidden-text"]),
        (r"Reef {\deleted gone }lamp", "Reef lamp", []),
        (
            r"{\cf1\highlight2 Reef} {\cf1\chcbpat2 lamp}\par\pard\cbpat2\cf1 oil",
            "Reef lamp oil",
            [],
        ),
        (r"Reef{\cf1\chftn{\*\footnote\plain Abara}}{\v{\footnote\plain 12}}", "Reef", []),
        (r"Reef\u-2302?lamp", "Reef lamp", []),
    ],
)
def test_rtf_files(markup, shown, notices):
    colours = r"{\colortbl;\red255\green255\blue255;\red0\green0\blue90;}"
    document = read(rf"{{\rtf1\ansi{colours}{markup}\par}}".encode())
    assert (flat(document), kinds(document)) == (shown, notices)


@pytest.mark.parametrize("name", ["rich.doc", "rich.rtf"])
def test_doc_and_rtf_give_what_docx_gives(files, name):
    document, same = read(files / name), read(files / "rich.docx")
    assert sorted(document.text.split("\n\n")) == sorted(same.text.split("\n\n"))
    assert (document.block_quotes, document.note_marks) == (same.block_quotes, same.note_marks)


def test_white_text_in_a_doc_is_left_out(files):
    dark_ground = b"\x4d\xc6\x0a"  # a paragraph's shading, which becomes an unknown instruction
    raw = (files / "rich.doc").read_bytes().replace(dark_ground, b"\x4c\xc6\x0a")
    document = read(raw.replace(b"\x2d\x44", b"\x2b\x44"))
    assert "Chess" not in document.text and kinds(document) == ["hidden-text"]


def drawn(text, row, x=72, setting=""):
    return f"q BT {setting} /F 11 Tf {x} {700 - 14 * row} Td ({text}) Tj ET Q\n"


@pytest.mark.parametrize("x", [40, 400])
@pytest.mark.parametrize("apart", [False, True])
def test_line_numbers_are_dropped(pdf, x, apart):
    pairs = [(drawn(row, n), drawn(n + 8, n, x)) for n, row in enumerate(ROWS)]
    pieces = zip(*pairs, strict=True) if apart else pairs
    assert flat(read(pdf("".join(map("".join, pieces))))) == PROSE


def test_widely_spaced_letters_are_words(pdf):
    rows = (" -400 ".join(f"({letter})" for letter in row) for row in ROWS)
    document = read(pdf(f"BT /F 11 Tf 14 TL 72 700 Td {''.join(f'[{r}] TJ T* ' for r in rows)}ET"))
    assert (flat(document), document.notices) == (PROSE, ())


def test_an_accent_joins_the_letter_under_it_and_no_other(pdf):
    content = r"BT /F 11 Tf 72 700 Td [(caf\302) 600 (e don\302t)] TJ ET"
    assert read(pdf(content)).text == "café don´t"


def test_ligatures_under_another_code_are_mended(pdf):
    rows = (row.replace("ti", "O").replace("tt", "<").replace("ft", "^") for row in ROWS)
    assert flat(read(pdf("".join(drawn(row, n) for n, row in enumerate(rows))))) == PROSE
    honest = "An iPhone, YouTube, McKay and getValue cost 5 or so."
    assert read(pdf(drawn(honest, 0))).text == honest


def test_answers_in_fields_and_text_boxes_are_read(pdf):
    notes = (
        "/Annots[<</Subtype/FreeText/Rect[72 300 400 400]/Contents(Second answer.)>>"
        "<</Subtype/Widget/FT/Tx/T(q)/Rect[72 500 400 600]/V(First answer.)>>"
        "<</Subtype/FreeText/F 2/Rect[72 100 400 200]/Contents(Hidden.)>>"
        "<</Subtype/Text/Rect[72 100 400 200]/Contents(A comment.)>>]"
    )
    document = read(pdf(drawn("Why?", 0), drawn("How?", 9), extra=notes))
    assert flat(document) == "Why? How? " + " ".join(["First answer. Second answer."] * 2)
    assert document.page(document.text.index("First")) == 1


@pytest.mark.parametrize("gap", [" ", "   "])
def test_letters_typed_with_spaces_are_a_disguise(gap):
    spaced = gap.join(" ".join(word) for word in PROSE.split())
    document, source = read(spaced.encode()), Document.from_text(PROSE)
    assert document.words.keys == source.words.keys
    assert (len(document.text), kinds(document)) == (len(spaced), ["spaced-letters"])
    assert plagdet.compare(document, source).flagged


@pytest.mark.parametrize(
    "text",
    [
        "a b c d e f g h i j k l m n o p q r s t u v w x y z",
        "Answers: a c b d a a c b d d b a c a b d c a b",
        "So x y z w v u = a + b - c * d / e + f - g * h",
        " ".join("第一座灯塔是在一个艰难年份的冬天建成的没有人想到"),
    ],
)
def test_other_single_letters_are_left_alone(text):
    document = read(text.encode())
    assert (document.text, document.notices) == (text, ())
