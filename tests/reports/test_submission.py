"""One student's report, and the record of a review."""

import csv
import io
import json
import zipfile
from dataclasses import replace

import pytest
from lxml import html
from typer.testing import CliRunner

from plagdet.cli import app
from plagdet.corpora import PAIRS
from plagdet.errors import PlagdetError
from plagdet.reports.csv import students_csv, to_csv
from plagdet.reports.evidence import in_same_order
from plagdet.reports.handouts import handouts, zipped
from plagdet.reports.html import class_view, submission_html, submission_view, to_html
from plagdet.reports.json import to_json
from plagdet.review.decisions import Review
from plagdet.review.roster import roster
from plagdet.review.saved import open_review, save_review
from plagdet.text.document import Document


def student(report, name):
    return next(found for found in roster(report) if found.name == name)


def text_of(page):
    return " ".join(html.fromstring(page).text_content().split())


def test_a_word_goes_to_one_source_and_the_others_are_listed_under_it(report):
    for found in json.loads(to_json(report.at(0.3)))["submissions"]:
        assert sum(s["share"] for s in found["sources"]) == pytest.approx(found["coverage"])
    ben = student(report, "Ben Oduya")
    assert [source.name for source in ben.submission.sources] == ["Ada Núñez/essay.txt"]
    assert "Also in: Cleo Park" in text_of(submission_view(report, ben))


def test_evidence_is_counts_a_place_and_the_ladder(report):
    pair = report.comparisons[1]
    passage = replace(pair.matches[0], ladder={"words": 0.4, "ngrams": 0.9}, slips=("hamer",))
    report = replace(report, comparisons=(replace(pair, matches=(passage,)),))
    page = text_of(submission_html(report, student(report, "Ada Núñez")))
    assert "14 of 14 words are the same and in the same order; 1 other classmate shares" in page
    for shown in ("Shared words alone0.40", "“hamer”", "paragraph 2", "page 2"):
        assert shown in page
    assert "ngrams" not in page and "+2.5" not in page
    assert in_same_order("abcdef", "badcfe") == 3


def test_everyone_who_handed_in_has_a_row_but_an_unread_source_has_none(report):
    (row,) = html.fromstring(class_view(report)).xpath("//tr[contains(., 'Fay Tran')]")
    assert "not checked" in row.text_content() and "%" not in row.text_content()
    assert len(roster(replace(report, unread_sources=("Fay Tran/essay.pdf",)))) == 5


def test_a_draft_and_a_final_are_one_copy_and_two_people_no_group(report):
    final = report.comparisons[2]
    draft = replace(final, source=replace(final.source, name="Cleo Park/old.txt"))
    documents = (*report.documents, draft.source)
    report = replace(report, documents=documents, comparisons=(final, draft))
    assert not report.groups and "1 pair to look at" in class_view(report)
    assert len(student(report, "Ben Oduya").submission.sources) == 1


def test_a_students_report_has_others_only_unnamed_and_by_their_passages(report):
    pages = dict(handouts(replace(report, notes={"Ben Oduya": "Private remark"})))
    page = pages["report-Ben-Oduya.html"]
    assert len(pages) == 6 and "Another student 1" in page and "his very own" in page
    for kept_back in ("Ada", "Cleo", "Fay", "Marmalade", "paraffin", "Private remark"):
        assert kept_back not in page
    assert report.documents[0].sha256 not in page
    assert "Oduya" not in pages["report-Ada-Núñez.html"]


def test_names_stay_text_in_pages_and_file_names(twins):
    hostile = '../"><blink onclick=x>a'
    report = twins(hostile, hostile)
    archive = zipfile.ZipFile(io.BytesIO(zipped(report)))
    assert archive.namelist() == ["report-blink-onclick-x-a.html"]
    noted = replace(report, notes={hostile: f"</textarea>{hostile}"})
    for page in (archive.read(archive.namelist()[0]), submission_view(noted, roster(noted)[0])):
        assert not html.fromstring(page).xpath("//blink | //*[@onclick]")


def test_notes_and_left_out_sources_are_in_every_record_and_can_be_undone(report):
    review, passage = Review.of(report), report.comparisons[2].matches[0]
    review = review.noting(review.match(2, passage.suspect, passage.source), "Ask Cleo why")
    review = review.leaving_out([2]).noting_student("Ben Oduya", "Seen on Friday")
    review = open_review(save_review(review).encode(), "review")
    for view in (to_html, to_json, to_csv):
        assert "Ask Cleo why" in view(review.report) and "Seen on Friday" in view(review.report)
        assert "Cleo" not in view(review.hiding_names().report)
    last = list(csv.DictReader(io.StringIO(to_csv(review.report))))[-1]
    assert (last["flagged"], last["excluded"], last["dismissed"]) == ("false", "left-out", "1")
    assert "Seen on Friday" in students_csv(review.report)
    assert review.leaving_out([2], False).report.comparisons[2].flagged


@pytest.mark.parametrize(
    ("wording", "reason"), [("the bell", "too short"), ("not one essay has these words", "none of")]
)
def test_wording_that_cannot_act_is_refused(report, wording, reason):
    with pytest.raises(PlagdetError, match=reason):
        Review.of(report).marking(wording, None)


@pytest.mark.parametrize(
    "files",
    [
        {"stonewill_1_2_essay.txt": "stonewill", "oduyabenedict_3_4_a.txt": "oduyabenedict"},
        {"Will Stone - Essay.txt": None, "Essay 2 - Benedict Oduya.txt": None},
    ],
)
def test_every_form_of_a_name_is_hidden_but_no_ordinary_word(report, files):
    heading = "Stone 1\nWill T. Stone\nDr. Imogen Vasquez\nID: 20481234\nw.stone@school.example\n\n"
    prose = "Will the Stone Age end? A stone will last for longer than any of us can hope to see."
    texts = f"{heading}{prose} I thank Benedict and Zed.", f"{prose} I asked Will about it."
    documents = tuple(
        replace(Document.from_text(text, name), author=author)
        for text, (name, author) in zip(texts, files.items(), strict=True)
    )
    report = replace(report, documents=documents, comparisons=(), common=(), not_checked=())
    hidden = Review.of(report).hiding_also(["Zed"]).hiding_names().report
    assert {document.text for document in hidden.documents} == {
        "XXXXX 1\nXXXX X. XXXXX\nDr. XXXXXX XXXXXXX\nID: XXXXXXXX\nX.XXXXX@XXXXXX.XXXXXXX\n\n"
        f"{prose} I thank XXXXXXXX and XXX.",
        f"{prose} I asked XXXX about it.",
    }
    assert "1 e-mail address, 1 student number" in to_html(hidden)


def test_one_file_against_sources_is_no_class(tmp_path):
    scan = ["scan", PAIRS / "susp/1-verbatim.txt", "--against", PAIRS / "src", "--jobs", 1]
    outputs = ["--html", tmp_path / "a.html", "--html-dir", tmp_path / "each"]
    printed = CliRunner().invoke(app, [*map(str, scan + outputs), "--features=words,ngrams"]).stdout
    (handout,) = (tmp_path / "each").iterdir()
    pages = (html.parse(path).find("body") for path in (tmp_path / "a.html", handout))
    for shown in (
        printed,
        *(" ".join(page.xpath(".//*[not(self::script)]/text()")) for page in pages),
    ):
        assert "source-1.txt" in shown and "class" not in shown and " pair" not in shown
