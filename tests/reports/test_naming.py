"""Views call a course system's files by their authors."""

import io
from dataclasses import replace

import pytest
from lxml import html
from rich.console import Console

import plagdet
from plagdet.corpora import ESSAYS
from plagdet.reading import read_uploads
from plagdet.reports import terminal
from plagdet.reports.html import class_view, pair_view, to_html
from plagdet.reports.naming import short_names, unread
from plagdet.review.decisions import Review

LAYOUTS = [
    "{name}_{id}_assignsubmission_file/{file}",
    "{name}_{id}_assignsubmission_file_{file}",
    "{id}-9 - {name} - Oct 1, 2026 903 PM - {file}",
    "Essay 2_{name}_attempt_2026-10-01-09-15-02_{file}",
    "{name}/{file}",
]
FILES = [
    ("Ada", "essay.txt", "amara"),
    ("Ben", "draft.txt", "hugo"),
    ("Ben", "final.txt", "leo"),
    ("Cleo", "cover.txt", "keiko"),
    ("Cleo", "essay.pdf", None),
]


def scanned(layout, files=FILES):
    uploads = [
        (
            layout.format(name=name, id=ord(name[0]), file=file),
            (ESSAYS / f"{essay}.txt").read_bytes() if essay else b"",
        )
        for name, file, essay in files
    ]
    return plagdet.scan(read_uploads(uploads), features=["words", "ngrams"])


def printed(result):
    console = Console(file=io.StringIO(), width=80)
    terminal.show(result, console)
    return console.file.getvalue()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_pair_is_one_line_of_80_columns_and_names_a_file_only_among_several(layout):
    rows = [line.split() for line in printed(scanned(layout)).splitlines()]
    assert any(row[1:5] == ["Ada", "Ben", "(final.txt)", "1"] for row in rows)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("hidden", [False, True])
def test_an_author_with_an_unread_file_is_not_shown_as_clear(layout, hidden):
    report = Review.of(scanned(layout)).hiding_names(hidden).report
    (cleo,) = (s.author for s in report.submissions if not s.closest)
    assert [name for name, _ in unread(report)] == [(cleo, "File 1" if hidden else "essay.pdf")]
    assert f"No match: {cleo} (1 file not checked)" in printed(report)
    (caveat,) = html.fromstring(class_view(report)).xpath("//*[@class='caveat']/..")
    assert caveat.text_content() == f"{cleo}1 file not checked"


def test_a_student_whose_only_file_is_unread_is_named_or_hidden_like_the_others():
    report = scanned(LAYOUTS[0], [*FILES, ("Maya Patel", "scan.pdf", None)])
    assert "Maya Patel (scan.pdf)" in printed(report)
    thanks = replace(report.documents[0], text="With thanks to Maya Patel")
    report = replace(report, documents=(thanks,), comparisons=())
    hidden = Review.of(report).hiding_names().report
    assert hidden.documents[0].text == "With thanks to XXXX XXXXX" and "Maya" not in printed(hidden)


def test_no_two_files_get_one_short_name():
    twice = [("Ben", "a/essay.txt", "hugo"), ("Ben", "b/essay.txt", "leo"), FILES[0]]
    assert len(set(short_names(scanned(LAYOUTS[0], twice)).values())) == 3


def test_two_files_of_one_name_are_told_apart(twins):
    (pair,) = twins("essay.docx", "some text").pairs
    for view in (printed(pair), pair_view(pair), to_html(pair)):
        assert "the text to check" in view and "the possible source" in view
