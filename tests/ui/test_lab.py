import csv
import io
import re
from html import escape
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

import plagdet
from plagdet.corpora import ESSAYS, PAIRS, TRANSLATED
from plagdet.evaluation.subsets import ALL, ladder
from plagdet.training.corpora.loading import load_corpus

from . import steps
from .steps import SOURCE, press, saved, visit


@pytest.fixture
def lab(page):
    page.get_by_role("link", name="Feature lab").click()
    expect(page.get_by_role("heading", name="With words")).to_be_visible()
    return page


def upload(lab, rows):
    text = io.StringIO()
    csv.writer(text).writerows([("suspect", "source", "label", "kind"), *rows])
    lab.get_by_role("tab", name="A corpus").click()
    steps.upload(lab, "A CSV", ("ours.csv", text.getvalue().encode()))
    press(lab, "Run the ablation")


def write_workbook(path, rows):
    cell = '<c t="inlineStr"><is><t>{}</t></is></c>'.format
    cells = "".join(f"<row>{''.join(cell(escape(text)) for text in row)}</row>" for row in rows)
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = f'<Relationships><Relationship Id="a" Type="{kind}/{{}}" Target="{{}}"/></Relationships>'
    with ZipFile(path, "w") as book:
        book.writestr("_rels/.rels", link.format("officeDocument", "xl/workbook.xml"))
        book.writestr("xl/_rels/workbook.xml.rels", link.format("worksheet", "worksheets/a.xml"))
        sheets = '<sheets><sheet name="Pairs" sheetId="1" r:id="a"/></sheets>'
        book.writestr("xl/workbook.xml", f'<workbook xmlns:r="{kind}">{sheets}</workbook>')
        book.writestr(
            "xl/worksheets/a.xml", f"<worksheet><sheetData>{cells}</sheetData></worksheet>"
        )


@pytest.mark.parametrize("name", ALL)
def test_each_sample_defeats_the_rungs_below_its_own_and_is_caught_by_that(name):
    pair = [PAIRS.with_name("ladder") / f"{name}-{side}.txt" for side in ("suspect", "source")]
    flags = [plagdet.compare(*pair, features=rung).flagged for rung in ladder(ALL)]
    assert flags.index(True) == ALL.index(name)


def test_unticking_a_feature_set_loses_the_passage_that_needs_it(lab):
    lab.get_by_text("Sentences rebuilt").click()
    passage = lab.locator("mark.reworded").filter(has_text="drowsy")
    expect(passage).to_be_visible()
    lab.get_by_test_id("stCheckbox").get_by_text("contextual").click()
    expect(lab.get_by_role("heading", name="embeddings: not flagged")).to_be_visible()
    expect(passage).to_have_count(0, timeout=5000)


def test_the_sample_corpus_is_ablated_behind_another_page_and_then_marked_as_earlier(
    lab, app, tmp_path
):
    lab.get_by_role("tab", name="A corpus").click()
    steps.upload(lab, "A CSV", saved(lab, "Download an example", tmp_path))
    app.ask("hold('Testing')")
    press(lab, "Run the ablation")
    visit(lab, "Archive")
    expect(lab.locator(".st-key-jobs")).to_contain_text("Testing")
    app.ask("release()")
    lab.get_by_role("link", name="Running the ablation: finished").click()
    expect(lab.locator(".ladder").first.locator(".bar")).to_have_count(5)
    lab.locator("summary", has_text="+ contextual").click()
    expect(lab.locator("details[open]")).to_contain_text("Won")
    expect(lab.get_by_text("an earlier run")).to_have_count(0)
    lab.get_by_text("Each set alone").click()
    expect(lab.get_by_text("an earlier run")).to_be_visible()


def test_an_uploaded_corpus_is_ablated_and_its_labels_stay_text(lab):
    cases = load_corpus(PAIRS)
    upload(lab, [(*(d.text for d in c.documents), bool(c.copies), "<i>ours</i>") for c in cases])
    expect(lab.get_by_text("6 copied pairs and 2 honest")).to_be_visible()
    expect(lab.get_by_role("columnheader", name="<i>ours</i>")).to_be_visible()


def test_a_bad_upload_names_its_row(lab):
    upload(lab, [("a.txt", "b.txt", "yes", "")])
    expect(lab.get_by_role("alert")).to_contain_text("ours.csv, row 2: a.txt")


def test_four_answers_to_one_source_in_a_workbook_get_figures_but_no_empty_interval(lab, tmp_path):
    honest = [(ESSAYS / name).read_text("utf-8")[:600] for name in ("hugo.txt", "chen.txt")]
    answers = [SOURCE[:600], SOURCE[300:900], *honest]
    rows = zip(answers, [SOURCE] * 4, ["yes", "yes", "no", "no"], strict=True)
    write_workbook(path := tmp_path / "answers.xlsx", [("answer", "source", "label"), *rows])
    lab.get_by_role("tab", name="A corpus").click()
    steps.upload(lab, "A CSV", path)
    press(lab, "Run the ablation")
    expect(lab.get_by_text("2 copied pairs and 2 honest")).to_be_visible()
    expect(lab.get_by_text("answers were held out in turn")).to_be_visible()
    expect(lab.locator(".lab")).not_to_contain_text(re.compile(r"\[(\S+), \1\]|nan"))


def test_the_rungs_are_named_by_the_sets_that_served(lab):
    lab.get_by_text("Your own").click()
    for label in ("The text to check", "The possible source"):
        steps.upload(lab, label, TRANSLATED / "suspect.txt")
    expect(lab.locator(".lab")).to_contain_text("Spanish")
    expect(lab.locator(".tiles")).not_to_contain_text("synonyms")
