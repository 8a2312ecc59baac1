import pytest

from plagdet.reading import read
from plagdet.text.number_tables import number_tables
from plagdet.text.quotations import cited_quotations
from plagdet.text.references import reference_lists

RICH = ["rich.docx", "rich.odt", "rich.rtf", "rich.doc", "rich.pdf"]
WHITE = '<w:color w:val="FFFFFF"/>'


def words(document):
    return " ".join(document.words.keys)


def kinds(document):
    return [notice.kind for notice in document.notices]


def quotations(document):
    return [" ".join(document[span].split()) for span in cited_quotations(document)]


def run(text, formatting=""):
    return f"<w:r><w:rPr>{formatting}</w:rPr><w:t>{text}</w:t></w:r>"


@pytest.fixture(scope="module")
def passage(files):
    source = words(read(files / "source.txt"))
    return source[source.index("the first lighthouse") : source.index("unnecessary")]


@pytest.mark.parametrize(
    "name",
    [
        "utf16.txt",
        "windows-1252.txt",
        "utf8-bom-crlf.txt",
        "text-box.docx",
        "tracked-insertion.docx",
        "white-letters-for-spaces.docx",
        "columns-hyphens-ligatures.pdf",
        "across-pages.pdf",
        "page.html",
        "notes.md",
        "paper.tex",
    ],
)
def test_every_format_gives_the_same_words_once(files, passage, name):
    assert words(read(files / name)).count(passage) == 1


def test_plain_text_keeps_its_line_ends_and_loses_its_byte_order_mark():
    assert read("\ufeffOne café.\r\n\r\nTwo.\r\n".encode()).text == "One café.\r\n\r\nTwo.\r\n"


@pytest.mark.parametrize("name", [*RICH, "page.html", "paper.tex"])
def test_a_wrong_extension_does_not_matter(files, name):
    assert read((files / name).read_bytes(), "essay.txt").text == read(files / name).text


@pytest.mark.parametrize("name", RICH)
def test_tables_lists_notes_and_insertions_are_read_and_comments_are_not(files, name):
    document = read(files / name)
    for seen in ("share the same jar", "maple goes below", "varnish takes", "with one knuckle"):
        assert seen in words(document)
    assert "COMMENT" not in document.text


@pytest.mark.parametrize("name", ["rich.docx", "rich.odt", "rich.rtf"])
def test_text_boxes_are_read_once_and_deletions_are_not(files, name):
    text = read(files / name).text
    assert text.count("A violin needs") == 1
    assert "because wild yeast" in text


def test_struck_out_rtf_text_is_still_seen():
    assert read(rb"{\rtf1 Kept {\strike struck} {\deleted gone }text.}").text == "Kept struck text."


@pytest.mark.parametrize("name", RICH)
def test_footnoted_and_block_quotations_are_recognised(files, name):
    footnoted, block = quotations(read(files / name))
    assert footnoted.startswith("“a cold kitchen")
    assert block.startswith("The first lighthouse") and block.endswith("(Abara 12)")


@pytest.mark.parametrize("name", RICH)
def test_white_text_on_a_dark_ground_is_seen(files, name):
    document = read(files / name)
    assert "Chess openings" in document.text and "Spruce goes on top" in document.text
    assert kinds(document) == []


@pytest.mark.parametrize("suffix", ["docx", "odt", "pdf", "html"])
def test_white_tiny_and_concealed_text_is_left_out_and_reported(files, suffix):
    document = read(files / f"disguised.{suffix}")
    assert (
        "each evening the senior keeper filtered the paraffin he polished the reflectors "
        "and recorded the weather in a register"
    ) in words(document)
    assert kinds(document) == ["hidden-text"]
    assert "paraffin" not in "".join(quotations(document))


@pytest.mark.parametrize("hiding", [WHITE, "<w:vanish/>", '<w:sz w:val="2"/>'])
@pytest.mark.parametrize(
    ("marked", "seen"),
    [
        ("the|senior|keeper|filtered|it.|Then", "the senior keeper filtered it then"),
        ("the senior|keeper", "the senior keeper"),
        ("the wea|ther", "the weather"),
    ],
)
def test_hidden_letters_are_spaces_between_words_and_nothing_inside_one(docx, hiding, marked, seen):
    body = run("x", hiding).join(map(run, marked.split("|")))
    assert words(read(docx(f"<w:p>{body}</w:p>"))) == seen


def test_white_text_in_a_shaded_table_style_is_seen(docx):
    table = '<w:tbl><w:tblPr><w:tblStyle w:val="DarkList"/></w:tblPr><w:tr><w:tc><w:p>{}</w:p>'
    document = read(docx(table.format(run("Heading", WHITE)) + "</w:tc></w:tr></w:tbl>"))
    assert (document.text, kinds(document)) == ("Heading", [])


@pytest.mark.parametrize(
    ("page", "seen"),
    [
        ("<style>.a{color:#fff} p b{display:none}</style><p>one <i class=a>x</i> <b>y</b>", "one"),
        ("<p>one <font color=WHITE>x</font> <span hidden>y</span>", "one"),
        ("<p>one <i style='color: rgba(0, 0, 0, 0)'>x</i> <i style='font-size:0'>y</i>", "one"),
        ("<body bgcolor=navy><p style='color:white'>one two", "one two"),
        ("<style>@media print{p{display:none}} a:?{color:red}</style><p>one two", "one two"),
        ("<p>one <del>x</del><ins>two</ins><!-- y --><script>z</script>", "one two"),
        ("<p>one " + "<span>" * 3000 + "two", "one two"),
    ],
    ids=range(7),
)
def test_html_is_read_as_a_browser_shows_it(page, seen):
    document = read(page.encode(), "page.html")
    assert document.text == seen
    assert kinds(document) == (["hidden-text"] if seen == "one" else [])


def test_markdown_quotations_and_footnotes_are_recognised():
    source = "My own words come first.\n\n> Borrowed words.[^a]\n\nThen mine.\n\n[^a]: Abara."
    document = read(source.encode(), "essay.md")
    assert quotations(document) == ["Borrowed words."]
    assert document.text.endswith("Then mine.\n\nAbara.")


def test_latex_is_read_as_it_is_typeset(tmp_path):
    (tmp_path / "other.tex").write_text("Included text")
    (tmp_path / "essay.tex").write_text(
        r"""\documentclass{article}\title{Unseen}\begin{document}\section{The reef}
        It was ``a na\"ive hope''~\citep[p.~3]{abara} of \href{http://example.org}{keepers}%
        \footnote{A \emph{note}.} alone. % a comment

        \input{other}\begin{quote}Borrowed words. \cite{abara}\end{quote}
        \begin{thebibliography}{9}\bibitem{abara} N. Abara, \emph{Reefs}. Leeds, 2014.
        \end{thebibliography}\end{document}"""
    )
    document = read(tmp_path / "essay.tex")
    assert document.text.split("\n\n") == [
        "The reef",
        "It was “a naïve hope” of keepers alone.",
        "Borrowed words.",
        "References",
        "N. Abara, Reefs. Leeds, 2014.",
        "A note.",
    ]
    assert quotations(document) == ["“a naïve hope”", "Borrowed words."]
    assert len(reference_lists(document)) == 1


def test_the_pattern_of_an_odt_bibliography_is_not_text(zipped):
    entry = "Abara, N. (2014). Coastal Industry. Northgate Press."
    body = (
        "<bibliography><bibliography-source><index-title-template>Sources</index-title-template>"
        "<index-entry-span>: </index-entry-span></bibliography-source>"
        f"<index-body><p>Bibliography</p><p>{entry}</p></index-body></bibliography>"
    )
    members = {
        "mimetype": "application/vnd.oasis.opendocument.text",
        "META-INF/manifest.xml": "<manifest/>",
        "styles.xml": "<styles/>",
        "content.xml": f"<content><body><text>{body}</text></body></content>",
    }
    document = read(zipped(members), "essay.odt")
    assert [document[span] for span in reference_lists(document)] == [f"Bibliography\n\n{entry}"]


def test_a_table_of_numbers_is_found_in_a_pdf(pdf):
    rows = [
        ("Sample", "Before", "After"),
        *((name, "12.5", "11.0") for name in ("Tap", "Sea", "Rain")),
    ]
    cells = [
        f"BT /F 10 Tf {60 + 150 * column} {660 - 16 * line} Td ({cell}) Tj ET"
        for line, row in enumerate(rows)
        for column, cell in enumerate(row)
    ]
    prose = "BT /F 10 Tf 60 700 Td (We weighed each slice of potato before and after.) Tj ET"
    document = read(pdf("\n".join([prose, *cells])), "lab.pdf")
    (table,) = number_tables(document)
    assert sorted(document[table].split()) == sorted(cell for row in rows for cell in row)
