import csv
import socket
import zipfile
from dataclasses import replace
from urllib.parse import urlsplit

import pypdfium2
import pytest
from playwright.sync_api import expect

import plagdet
from plagdet.corpora import ESSAYS, PAIRS
from plagdet.results import Exclusion
from plagdet.review.decisions import Review
from plagdet.review.saved import save_review

from .steps import FILES, SOURCE, download, headline, press, sample_class, upload


def two_passages_far_apart(page):
    for label, parts in {
        "The text to check": ["susp/1-verbatim.txt", ESSAYS / "hugo.txt", "susp/3-synonyms.txt"],
        "The possible source": [
            "src/source-3.txt",
            "src/source-4.txt",
            "src/source-7.txt",
            "src/source-1.txt",
        ],
    }.items():
        text = "\n".join((PAIRS / part).read_text("utf-8") for part in parts)
        page.get_by_label(f"{label}, pasted").fill(text)
    press(page, "Compare")
    expect(headline(page)).to_contain_text("2 matching passages")


def test_a_docx_and_a_pdf_are_compared_reviewed_and_reported(page, tmp_path):
    upload(page, "The text to check", FILES / "plain.docx")
    upload(page, "The possible source", FILES / "across-pages.pdf")
    press(page, "Compare")
    expect(headline(page)).to_contain_text("matching passage to look at")
    page.locator(".text mark").first.click()
    press(page, "Dismiss")
    expect(page.locator(".coverage")).to_have_text(["0%", "0%"])

    report = download(page, "Report on this pair", tmp_path)
    press(page, "Count it again")
    expect(headline(page)).to_contain_text("matching passage to look at")

    page.goto(report.as_uri())
    expect(page.locator(".passage")).to_contain_text("Dismissed by the reviewer")
    expect(page.locator(".passage h4").last).to_contain_text("page")


def test_a_moodle_export_opens_at_its_top_pair_and_goes_back(page, tmp_path):
    page.get_by_role("link", name="Check a class").click()
    upload(page, "The submissions", FILES / "moodle.zip")
    press(page, "Check the class")
    expect(page.locator(".not-checked")).to_contain_text("Eli Stone")
    top = page.locator("#pairs tbody tr").first
    names = top.locator(".name").all_inner_texts()
    top.click()
    expect(page.locator(".pane .name")).to_have_text(names)
    expect(page.locator(".text mark").first).to_be_visible()
    saved_as = download(page, "Report on this pair", tmp_path).name
    assert all(name.replace(" ", "-") in saved_as for name in names)
    press(page, "Back to the class")
    expect(top.locator(".name")).to_have_text(names)


def test_choosing_a_passage_brings_its_partner_into_view(page):
    two_passages_far_apart(page)
    left, right = page.locator(".text").first, page.locator(".text").last
    partner = right.locator("mark", has_text="asphalt")
    expect(partner).not_to_be_in_viewport()
    left.locator("mark", has_text="tarmac").click()
    expect(partner).to_be_in_viewport()
    expect(partner.locator(".synonym-words", has_text="stay")).to_be_visible()
    press(page, "Previous")
    expect(partner).not_to_contain_class("chosen")
    expect(right.locator(".opener.chosen")).to_be_in_viewport()
    press(page, "Next")
    expect(partner).to_contain_class("chosen")


def test_next_goes_on_to_the_following_passage_after_a_dismissal(page):
    two_passages_far_apart(page)
    following = page.locator(".index button").nth(1).get_attribute("data-match")
    press(page, "Dismiss")
    expect(page.locator(".index .chosen")).to_contain_text("Dismissed")
    press(page, "Next")
    expect(page.locator(".index .chosen")).to_have_attribute("data-match", following)


def test_the_list_of_pairs_sorts_and_stays_sorted(page):
    sample_class(page)
    names = page.locator("#pairs tbody td:nth-child(2)")
    backwards = sorted(names.all_inner_texts(), reverse=True)
    page.locator("#pairs").get_by_role("button", name="One text").dblclick()
    expect(names).to_have_text(backwards)
    names.first.click()
    press(page, "Back to the class")
    expect(names).to_have_text(backwards)


def test_decisions_reach_the_exports_and_survive_saving(page, tmp_path):
    sample_class(page)
    page.locator("#pairs tr", has_text="amara").first.click()
    press(page, "It’s the assignment’s")
    expect(page.get_by_text("That pair has no match left")).to_be_visible()
    expect(page.locator(".overview")).to_contain_text("0 groups")
    page.get_by_text("Hide names").click()
    expect(page.locator(".overview")).not_to_contain_text("bilal")
    page.get_by_role("slider").press("ArrowLeft")
    page.get_by_role("slider").press("Home")
    expect(page.locator(".spread")).to_contain_text("threshold 0.20")
    before = page.locator(".overview").text_content()

    table = download(page, "Spreadsheet", tmp_path).read_text("utf-8-sig")
    rows = list(csv.DictReader(table.splitlines()))
    assert {(row["flagged"], row["a"][:7]) for row in rows} == {("true", "Student")}
    saved = download(page, "Save review", tmp_path)
    page.get_by_role("link", name="Reopen a review").click()
    upload(page, "Save review", saved)
    expect(page.locator(".overview")).to_have_text(before)


def test_markup_in_an_upload_stays_text(page):
    markup = "<img src=x onerror=alert(1)> **bold** ![a](x) :red[b]"
    upload(page, "The text to check", ("<b>**a**.txt", f"{SOURCE} {markup}".encode()))
    page.get_by_label("The possible source, pasted").fill(SOURCE)
    press(page, "Compare")
    expect(page.locator(".pane .name").first).to_have_text("<b>**a**.txt")
    expect(page.locator(".text").first).to_contain_text(markup)


def test_a_bad_upload_gets_its_cause_beside_its_name(page):
    press(page, "Compare")
    expect(page.locator(".problem")).to_contain_text("Two texts are needed")
    upload(page, "The text to check", ("**<i>a**.txt", b" "))
    press(page, "Compare")
    expect(page.locator(".problem")).to_contain_text("**<i>a**.txt: ")


def test_loose_files_are_checked_though_one_is_bad(page):
    page.get_by_role("link", name="Check a class").click()
    upload(page, "The submissions", ESSAYS / "amara.txt", ESSAYS / "leo.txt", ("blank.txt", b" "))
    press(page, "Check the class")
    expect(page.locator(".not-checked")).to_contain_text("blank.txt")
    expect(headline(page)).to_have_text("1 pair to look at")


def test_two_tabs_never_see_each_others_documents(page, app):
    press(page, "Word for word")
    expect(page.locator(".viewer")).to_contain_text("marsh")
    other = page.context.new_page()
    other.goto(app.url)
    press(other, "Synonyms swapped")
    expect(other.locator(".viewer")).to_contain_text("asphalt")
    page.get_by_text("Hide names").click()
    expect(page.locator(".viewer")).to_contain_text("Student 1")
    expect(page.locator(".viewer")).to_contain_text("marsh")
    expect(other.locator(".viewer")).not_to_contain_text("Student 1")


def test_the_app_writes_no_upload_to_disk_and_calls_nobody(page, app):
    before = app.audit.read_text()
    upload(page, "The text to check", ("large.txt", SOURCE.encode() + b" " * 3_000_000))
    page.get_by_label("The possible source, pasted").fill(SOURCE)
    press(page, "Compare")
    expect(headline(page)).to_contain_text("to look at")
    assert app.audit.read_text() == before


def test_the_app_takes_the_next_port_and_only_on_loopback(app):
    port = urlsplit(app.url).port
    assert port > app.taken_port
    try:
        socket.create_server(("127.0.0.2", 0)).close()
    except OSError:
        pytest.skip("This system has one loopback address.")
    socket.create_server(("127.0.0.2", port)).close()  # fails if the app holds every address


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_report_works_offline_and_prints_within_the_paper(page, tmp_path, paper):
    two_passages_far_apart(page)
    report = download(page, "Report on this pair", tmp_path)
    page.context.set_offline(True)
    page.goto(report.as_uri())
    press(page, "Next")
    expect(page.locator("output")).to_contain_text("2 of")

    sheets = pypdfium2.PdfDocument(page.pdf(format=paper))
    assert len(sheets) <= 3
    texts = [sheet.get_textpage() for sheet in sheets]
    printed = "".join(text.get_text_bounded() for text in texts)
    assert "Page 1 of" in printed and printed.count("waist") == 2
    assert all(hash_ in printed for hash_ in page.locator(".files code").all_inner_texts())


def test_the_report_fits_a_phone(page, tmp_path):
    sample_class(page)
    page.goto(download(page, "Report on the class", tmp_path).as_uri())
    page.set_viewport_size({"width": 400, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") == 400


def test_the_translated_sample_shows_its_paragraph_in_both_languages(page):
    press(page, "Translated")
    spanish, english = (page.locator(".text").nth(side).locator("mark") for side in (0, 1))
    expect(spanish).to_contain_text("Los tejados")
    expect(english).to_contain_text("Dark roofs")
    expect(page.locator(".text").first).to_have_attribute("lang", "es")


def reopen(page, review):
    page.get_by_role("link", name="Reopen a review").click()
    upload(page, "Save review", ("review.plagdet", save_review(review).encode()))


def test_the_assignment_may_be_several_files(page):
    words = SOURCE.split()
    halves = " ".join(words[: len(words) // 2]), " ".join(words[len(words) // 2 :])
    for label in ("The text to check", "The possible source"):
        page.get_by_label(f"{label}, pasted").fill(SOURCE)
    page.get_by_text("The assignment’s wording, and other options").click()
    for number, half in enumerate(halves):
        upload(page, "The assignment", (f"part-{number}.txt", half.encode()))
    press(page, "Compare")
    expect(headline(page)).to_have_text("No matching passage counts")


def test_marked_wording_is_undone_under_assignment(page):
    press(page, "Word for word")
    press(page, "It’s the assignment’s")
    expect(headline(page)).to_have_text("No matching passage counts")
    page.get_by_test_id("stPopoverButton").filter(has_text="Assignment").last.click()
    press(page, "Undo")
    expect(headline(page)).to_contain_text("to look at")


def test_a_review_of_another_model_opens_but_is_not_checked_again(page):
    pair = plagdet.compare(PAIRS / "susp/1-verbatim.txt", PAIRS / "src/source-1.txt")
    reopen(page, replace(Review.of(pair), weights_sha256="0" * 64))
    press(page, "It’s the assignment’s")
    expect(page.locator(".problem")).to_contain_text("other weights")
    expect(headline(page)).to_contain_text("to look at")


def test_an_excused_pair_opens_from_under_its_source(page):
    report = plagdet.scan(ESSAYS, features=["words"])
    pair = report.pairs[0]
    excluded = (Exclusion(m.suspect, m.source, "shared-source", "book.pdf") for m in pair.matches)
    pair = replace(pair, matches=(), excluded=tuple(excluded))
    reopen(page, Review.of(replace(report, comparisons=(pair,))))
    page.get_by_text("Both draw on book.pdf").click()
    page.locator("#excused button").click()
    expect(page.locator(".detail:visible")).to_contain_text("Both draw on book.pdf")
    press(page, "Back to the class")
    expect(page.locator("#excused button")).to_be_visible()


def test_a_passage_that_most_of_the_class_has_is_a_question_with_two_answers(page):
    names = ["bilal", "chen", "dmitri", "elena", "farah", "grace", "hugo", "imani", "keiko"]
    essays = [(f"{name}.txt", (ESSAYS / f"{name}.txt").read_bytes()) for name in names]
    leaked = [(name, text + b"\n\n" + SOURCE.encode()) for name, text in essays[:-1]]
    page.get_by_role("link", name="Check a class").click()
    upload(page, "The submissions", *leaked, essays[-1])
    press(page, "Check the class")
    expect(page.locator(".question")).to_contain_text(
        "Did you give them this? It is in 8 submissions."
    )
    before = page.locator(".overview").text_content()
    press(page, "No, count it as copying")
    expect(page.locator("#pairs .flagged")).to_have_count(28)
    press(page, "Stop counting them")
    expect(page.locator(".overview")).to_have_text(before)
    press(page, "Yes, I gave them this")
    expect(page.locator(".question")).to_have_count(0)
    expect(page.locator("#submissions")).not_to_contain_text("in question")


def test_students_are_found_read_in_turn_noted_and_marked_as_read(page, tmp_path):
    sample_class(page)
    rows, search = (
        page.locator("#submissions tbody tr:visible"),
        page.get_by_label("Find a student"),
    )
    search.press_sequentially("ra")
    expect(rows).to_have_count(3)
    names = rows.locator(".name").all_inner_texts()
    rows.first.click()
    expect(headline(page)).to_have_text(names[0])
    page.get_by_label("Note on this submission").press_sequentially("Circular reasons")
    page.locator(".summary").get_by_role("button", name="Save note").click()
    expect(page.locator(".summary")).to_contain_text("Saved")
    press(page, "Next student")
    expect(headline(page)).to_have_text(names[1])
    press(page, "Back to the class")
    expect(search).to_have_value("ra")
    expect(rows.locator(".read")).to_have_count(2)
    expect(rows.first).to_contain_text("Circular reasons")
    reports = zipfile.ZipFile(download(page, "A report for each student", tmp_path))
    assert len(reports.namelist()) == 12


def test_one_text_opens_on_its_sources_which_can_be_left_out(page):
    page.get_by_role("link", name="Check one text").click()
    press(page, "Try a sample text")
    share = page.locator(".coverage")
    before = share.inner_text()
    page.locator(".text mark.source-1").last.click()
    expect(page.locator(".detail:visible")).to_contain_text("in the same order")
    for decision, undoing in (("Dismiss", "Count it again"), ("Leave out this source", "Undo")):
        press(page, decision)
        expect(share).not_to_have_text(before)
        press(page, undoing)
        expect(share).to_have_text(before)
    expect(page.get_by_role("button", name="Back to the class")).to_have_count(0)


def test_a_reviewer_hides_more_than_the_known_names(page):
    press(page, "Word for word")
    page.get_by_text("Hide names").click()
    page.get_by_test_id("stPopoverButton").filter(has_text="Hide more").last.click()
    page.get_by_label("Other names or details to hide").press_sequentially("concrete wall")
    press(page, "Hide these too")
    expect(page.locator(".text").first).to_contain_text("XXXXXXXX XXXX")
