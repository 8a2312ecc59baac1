import csv
import io
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plagdet.errors import UnreadableError
from plagdet.reading import read_uploads
from plagdet.reading.submissions.layout import Layout

WHY = "Why do tides rise twice a day?"
ANSWERS = [
    'The moon pulls the near side, and the "far" side lags behind.',
    "Two bulges of water travel round the earth; each is a tide.",
    "Because the earth turns under both bulges,\nonce in a day.",
]
NAMES = ["Ada Núñez", "María de los Ángeles Oduya Park", "王小明"]
ROWS = [["Name", WHY], *map(list, zip(NAMES, ANSWERS, strict=True))]


def saved(rows, delimiter=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode(encoding)


def read(rows, name="quiz.csv", **layout):
    raw = rows if isinstance(rows, bytes) else saved(rows)
    return read_uploads([(name, raw)], layout=Layout(**layout))


def answers(batch):
    return {d.author: {question: d[span] for question, span in d.answers} for d in batch.documents}


@pytest.fixture(scope="module")
def workbook(zipped):
    def sheet(rows):
        cell = "<table:table-cell office:value-type='string'><text:p>{}</text:p></table:table-cell>"
        lines = (f"<table:table-row>{''.join(map(cell.format, r))}</table:table-row>" for r in rows)
        return f"<table:table table:name='Of {len(rows)}'>{''.join(lines)}</table:table>"

    spaces = " ".join(
        f"xmlns:{n}='urn:oasis:names:tc:opendocument:xmlns:{n}:1.0'"
        for n in ("office", "table", "text")
    )
    body = (
        f"<office:body><office:spreadsheet>{sheet([['Notes']])}{sheet(ROWS)}</office:spreadsheet>"
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}>{body}</office:body>"
            "</office:document-content>",
        }
    )


def test_a_table_is_read_however_it_was_saved(workbook, zipped):
    expected = {name: {WHY: answer} for name, answer in ROWS[1:]}
    for name, raw in [
        ("a.csv", saved(ROWS)),
        ("a.csv", saved([["Quiz 3"], [], *ROWS, ROWS[0]], ";", "utf-8-sig")),
        ("a.csv", saved([["About you", "Part 1"], *ROWS])),
        ("a.tsv", saved(ROWS, "\t", "utf-16")),
        ("a.csv.zip", zipped({"a.csv": saved(ROWS)})),
        ("a.ods", workbook),
    ]:
        assert answers(read(raw, name)) == expected


@pytest.mark.parametrize(
    ("headings", "cells", "question"),
    [
        (["Timestamp", "Email Address", "Your name", "?"], ["{n}:00", "{n}@x.org", "S {n}"], "?"),
        (
            ["ID", "Email", "Name", "Name2", "Points - ?", "?"],
            ["{n}", "anonymous", "", "S {n}", "1"],
            "?",
        ),
        (
            ["name", "id", "section", "17: ?"],
            ["S {n}", "{n}", "The one on Monday at nine {n}"],
            "17: ?",
        ),
        (["Surname", "First name", "Question 1", "Response 1"], ["{n}", "S", WHY], WHY),
    ],
    ids=["Google", "Microsoft", "Canvas", "Moodle"],
)
def test_each_systems_columns_are_found(headings, cells, question):
    rows = [[*(cell.format(n=n) for cell in cells), text] for n, text in enumerate(ANSWERS)]
    found = answers(read([headings, *rows]))
    assert found == {f"S {n}": {question: text} for n, text in enumerate(ANSWERS)}


def test_a_choice_among_long_options_is_left_out_unless_it_is_asked_for():
    rows = [["Who", "Pick", "Say"], *([f"S{n}", ANSWERS[n % 2], f"{WHY} {n}"] for n in range(8))]
    (notice,) = read(rows).notices
    assert notice.detail.endswith("from “Who”. Answers are from “Say”. Not checked: “Pick”.")
    assert answers(read(rows, author_column="1", columns=("pi",)))["S0"] == {"Pick": ANSWERS[0]}


def test_attempts_are_one_authors_only_where_an_account_says_so():
    rows = [["Name", "Email", WHY], *(["Ada", "ada@x.org", text] for text in ANSWERS[:2])]
    assert len({(d.author, d.work) for d in read(rows).documents}) == 1
    assert len({(d.author, d.work) for d in read([row[::2] for row in rows]).documents}) == 2


def test_a_row_that_is_empty_or_too_wide_is_not_checked():
    batch = read([*ROWS, ["Dev", "-"], ["Eli", "Well", "the moon"]])
    assert sorted(row.file for row in batch.not_checked) == ["quiz.csv, row 5", "quiz.csv, row 6"]
    assert len(read(b"Name,Why\nAda,a,b,c,d\nBen,a,b,c,d\n", columns=("2",)).not_checked) == 2


@pytest.mark.parametrize(
    ("rows", "layout", "cause"),
    [
        ([["Name", "Mark"], ["Ada", "7"]], {}, "The columns are 1 “Name”, 2 “Mark”"),
        (ROWS, {"columns": ("How",)}, "No one column is called “How”"),
        ([["ada@x.org", ANSWERS[0]], ["ben@x.org", ANSWERS[1]]], {}, "no headings"),
        (b'Name,Why\nAda,"The moon\nBen,The sun\n', {}, "not closed"),
        (b"PK\x03\x04", {}, "damaged"),
    ],
)
def test_a_table_that_cannot_be_used_gets_the_cause(rows, layout, cause):
    with pytest.raises(UnreadableError, match=cause):
        read(rows, **layout)


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(data=st.data())
def test_a_damaged_table_is_read_or_refused(workbook, data):
    raw = data.draw(st.sampled_from([saved(ROWS), workbook]))
    start, length = data.draw(st.integers(0, len(raw))), data.draw(st.integers(0, 200))
    with suppress(UnreadableError):
        read(raw[:start] + data.draw(st.binary(max_size=8)) + raw[start + length :])
