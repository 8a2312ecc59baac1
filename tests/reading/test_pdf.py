import textwrap

import pytest

from plagdet.reading import read

PROSE = (
    "Sourdough rises because wild yeast and bacteria share the same jar of flour and water. I "
    "feed mine before breakfast and keep it beside the stove. A cold kitchen slows everything "
    "down, which gives the loaf a sharper taste. My grandmother judged the dough by pressing it "
    "with one knuckle. If the dent filled in slowly, she lit the oven."
)
SCAN = "q 600 0 0 800 0 0 cm /Scan Do Q "


def line(text, x=72, y=700, size=11, setting=""):
    return f"q BT {setting} /F {size} Tf {x} {y} Td ({text}) Tj ET Q\n"


def block(text, top=700, **setting):
    rows = textwrap.wrap(text, 70)
    return "".join(line(row, y=top - 14 * n, **setting) for n, row in enumerate(rows))


def flat(document):
    return " ".join(document.text.split())


def test_running_headers_are_dropped_and_every_word_knows_its_page(files):
    document = read(files / "across-pages.pdf")
    assert "HS204" not in document.text and "Page" not in document.text
    pages = [
        document.page(document.text.index(word)) for word in ("Chess", "Supplies", "Fishermen")
    ]
    assert pages == [1, 2, 3]


def test_blank_pages_still_count(pdf):
    document = read(pdf("", block(PROSE), "", line("The end.", y=400), ""))
    assert [document.page(0), document.page(len(document.text) - 1)] == [2, 4]


def test_a_footnote_does_not_cut_the_sentence_above_it_and_keeps_its_page(pdf):
    first, second = PROSE.split(" which ")
    note = line("1 Abara, Coastal Industry, 12.", y=90, size=9)
    document = read(pdf(block(first) + note, block(f"which {second}"), ""))
    assert PROSE in flat(document)
    assert document.page(document.text.index("Abara")) == 1
    assert document.page(document.text.index("oven")) == 2


def test_columns_drawn_row_by_row_are_read_column_by_column(pdf):
    rows = textwrap.wrap(PROSE, 32)
    half = (len(rows) + 1) // 2
    placed = sorted((n % half, n // half, row) for n, row in enumerate(rows))
    content = "".join(line(row, 72 + 240 * column, 700 - 14 * n) for n, column, row in placed)
    assert flat(read(pdf(content))) == PROSE


@pytest.mark.parametrize(
    "filler",
    [
        line("filler", y=400, setting="1 g"),
        line("filler", y=400, setting="3 Tr"),
        line("filler", y=400, size=1),
        "q 0.1 0 0 0.1 0 0 cm " + line("filler", 720, 4000) + "Q",
        line("filler", x=900, y=400),
    ],
)
def test_text_that_cannot_be_seen_is_left_out_and_reported(pdf, filler):
    document = read(pdf(block(PROSE) + filler))
    assert flat(document) == PROSE
    assert [notice.kind for notice in document.notices] == ["hidden-text"]


@pytest.mark.parametrize(
    "content",
    [
        SCAN + block(PROSE, setting="3 Tr"),
        SCAN + block(PROSE, setting="1 g"),
        "0 0 0.3 rg 50 600 500 130 re f " + block(PROSE, setting="1 g"),
        f"BT /F 1 Tf 11 0 0 11 72 700 Tm ({PROSE[:69]}) Tj ET",
    ],
    ids=["OCR layer", "white on a picture", "white on dark", "sized by its matrix"],
)
def test_honest_text_raises_no_notice(pdf, content):
    document = read(pdf(content))
    assert flat(document).startswith(PROSE[:69])
    assert document.notices == ()


def test_spaces_that_line_up_in_a_typewriter_font_are_not_a_gutter(pdf):
    rows = [f"Row {n} of the register says this.  And it goes on to say that" for n in range(6)]
    document = read(pdf("".join(line(row, y=700 - 14 * n) for n, row in enumerate(rows))))
    assert document.text.split() == " ".join(rows).split()


def test_white_letters_for_spaces_are_undone_even_where_a_line_ends_inside_a_word(pdf):
    rows = textwrap.wrap(PROSE.replace(" ", "_"), 70)
    shown = (row.replace("_", ") Tj 1 g (i) Tj 0 g (") for row in rows)
    document = read(pdf("".join(line(row, y=700 - 14 * n) for n, row in enumerate(shown))))
    assert flat(document) == PROSE


def test_a_stamp_or_a_page_number_does_not_make_a_scan_text(pdf, refusal):
    stamp = "Scanned for the library of the college on a Monday, for private study only, page"
    assert "OCR" in refusal(pdf(SCAN + line("Draft"), SCAN + line("2", y=40)))
    assert "OCR" in refusal(pdf(*(SCAN + line(f"{stamp} {n}", y=30, size=8) for n in (1, 2))))


def test_a_partly_scanned_pdf_names_the_pages_that_were_not_read(pdf):
    (notice,) = read(pdf(block(PROSE), SCAN, SCAN, line("The end.", y=400), SCAN)).notices
    assert notice.kind == "unread-pages"
    assert notice.detail.startswith("Pages 2–3, 5 of 5")
