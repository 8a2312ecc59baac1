import csv
import io

import pytest
from playwright.sync_api import expect

import plagdet
from plagdet.corpora import PAIRS
from plagdet.evaluation.subsets import ALL, ladder
from plagdet.training.corpora.loading import load_corpus


@pytest.fixture
def lab(page):
    page.get_by_role("link", name="Feature lab").click()
    expect(page.get_by_role("heading", name="With words")).to_be_visible()
    return page


def upload(lab, rows):
    text = io.StringIO()
    csv.writer(text).writerows([("suspect", "source", "label", "kind"), *rows])
    lab.get_by_role("tab", name="A corpus").click()
    file = {"name": "ours.csv", "mimeType": "text/csv", "buffer": text.getvalue().encode()}
    with lab.expect_response(lambda response: "upload_file" in response.url):
        lab.locator("input[type=file]").set_input_files(file)
    lab.get_by_role("button", name="Run the ablation").click()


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


def test_the_sample_corpus_gives_a_chart_and_the_pairs_that_a_rung_wins(lab):
    lab.get_by_role("tab", name="A corpus").click()
    lab.get_by_role("button", name="Run the ablation").click()
    expect(lab.locator(".ladder").first.locator(".bar")).to_have_count(5)
    lab.locator("summary", has_text="+ contextual").click()
    expect(lab.locator("details[open]")).to_contain_text("Won")


def test_an_uploaded_corpus_is_ablated_and_its_labels_stay_text(lab):
    cases = load_corpus(PAIRS)
    upload(lab, [(*(d.text for d in c.documents), bool(c.copies), "<i>ours</i>") for c in cases])
    expect(lab.get_by_text("6 copied pairs and 2 honest")).to_be_visible()
    expect(lab.get_by_role("columnheader", name="<i>ours</i>")).to_be_visible()


def test_a_bad_upload_names_its_row(lab):
    upload(lab, [("a.txt", "b.txt", "yes", "")])
    expect(lab.get_by_role("alert")).to_contain_text("ours.csv, row 2: a.txt")
