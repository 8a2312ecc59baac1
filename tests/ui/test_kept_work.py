"""Jobs, inputs and reviews belong to the server, so nothing that a browser does loses them."""

import re

import pytest
from playwright.sync_api import expect

from plagdet import Archive
from plagdet.corpora import ESSAYS, PAIRS, TRANSLATED

from .steps import (
    COPIERS,
    SOURCE,
    close_review,
    enter,
    headline,
    press,
    small_class,
    unfold,
    upload,
    visit,
)


def jobs(page):
    return page.locator(".st-key-jobs")


@pytest.fixture
def archive(page, tmp_path):
    visit(page, "Archive")
    enter(page, "The archive’s file", str(tmp_path / "past.db"))
    return Archive(tmp_path / "past.db")


def test_a_double_click_adds_forty_essays_once(page, archive):
    essays = [(f"{n}.txt", f"Essay {n}. {SOURCE[:200]}".encode()) for n in range(40)]
    upload(page, "Past work", *essays)
    page.get_by_role("button", name="Add to the archive").dblclick(delay=60)
    expect(page.locator(".message")).to_have_text(["40 documents added, 0 already there."])
    assert len(archive.entries()) == 40


def test_an_add_goes_on_behind_other_pages_and_says_what_it_stored_if_cancelled(page, app, archive):
    app.ask("hold('Indexing', 2)")
    upload(page, "Past work", *COPIERS)
    press(page, "Add to the archive")
    visit(page, "Compare two texts")
    expect(jobs(page)).to_contain_text("Indexing · 67%")
    press(page, "Cancel")
    page.get_by_role("link", name="Adding to the archive: cancelled").click()
    expect(page.get_by_text("It stored 2 documents (amara.txt, hugo.txt)")).to_be_visible()
    app.ask("release()")
    press(page, "Add to the archive")
    expect(page.locator(".done")).to_have_text("1 document added, 2 already there.")


def test_a_scan_outlasts_another_page_and_a_reload(page, app):
    app.ask("hold('Reading for meaning')")
    visit(page, "Check a class")
    upload(page, "The submissions", *COPIERS)
    press(page, "Check the class")
    visit(page, "Archive")
    expect(page).to_have_url(re.compile("/archive"))
    page.reload()
    expect(jobs(page)).to_contain_text("Reading for meaning")
    app.ask("release()")
    page.get_by_role("link", name="Checking the class: finished").click()
    expect(headline(page)).to_have_text("1 pair to look at")


def test_a_review_outlasts_a_reload_a_lost_connection_and_its_tab(page, app):
    sockets = []
    page.route_web_socket(
        re.compile("stream"), lambda s: sockets.append((s, s.connect_to_server()))
    )
    page.reload()
    small_class(page)
    page.locator("#pairs tr.flagged").click()
    press(page, "Dismiss")
    expect(page.locator(".index")).to_contain_text("Dismissed")
    page.reload()
    expect(page.locator(".index")).to_contain_text("Dismissed")
    assert "amara" not in page.url

    app.ask("forget_tabs()")
    with page.expect_response(re.compile("host-config")):
        for end in sockets[-1]:
            end.close()
    app.wait_until("knows_a_tab()", page)
    press(page, "Count it again")
    expect(headline(page)).to_contain_text("to look at")

    page.goto(f"{app.url}/class?w=guessed")
    expect(page.locator(".message")).to_contain_text("is gone")
    visit(page, "Reopen a review")
    page.get_by_role("link", name="3 texts").click()
    expect(headline(page)).to_have_text("1 pair to look at")


def test_back_goes_from_a_pair_to_the_list_and_from_there_to_the_page_before(page):
    small_class(page)
    page.locator("#pairs tr.flagged").click()
    expect(page.locator(".viewer")).to_be_visible()
    page.go_back()
    expect(page.locator("#pairs")).to_be_visible()
    page.go_forward()
    expect(page.locator(".viewer")).to_be_visible()
    page.go_back()
    expect(page.locator("#pairs")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("heading", name="Compare two texts")).to_be_visible()


def test_a_form_is_as_it_was_left_after_a_page_a_sample_and_a_reload(page, archive):
    visit(page, "Compare two texts")
    upload(page, "The text to check", ESSAYS / "leo.txt")
    pasted = page.get_by_label("The possible source, pasted")
    pasted.fill("Typed just before leaving")
    visit(page, "Archive")
    expect(page.get_by_label("The archive’s file")).to_have_value(str(archive.path))
    visit(page, "Compare two texts")
    press(page, "Word for word")
    close_review(page)
    page.reload()
    expect(pasted).to_have_value("Typed just before leaving")
    expect(page.get_by_test_id("stText")).to_have_text("leo.txt")


def test_typing_reaches_the_server_though_the_box_is_never_left(page, app):
    pasted = page.get_by_label("The text to check, pasted")
    pasted.press_sequentially("Half a thought")
    app.wait_until("'Half a thought' in repr(workspace._workspaces)", page)
    page.reload()
    expect(pasted).to_have_value("Half a thought")


def test_a_side_shows_its_file_or_its_pasted_text_but_never_both(page):
    pasted = page.get_by_label("The text to check, pasted")
    pasted.fill("Pasted first")
    pasted.blur()
    upload(page, "The text to check", ESSAYS / "leo.txt")
    expect(pasted).to_have_count(0)
    press(page, "Remove")
    expect(pasted).to_have_value("Pasted first")


def test_a_late_essay_keeps_the_decisions_and_is_all_that_is_encoded(page, app):
    small_class(page)
    page.locator("#pairs tr.flagged").click()
    page.get_by_label("Note on this match").first.fill("Worked together")
    press(page, "Dismiss")
    press(page, "Save note")
    expect(page.get_by_role("button", name="Saved")).to_be_visible()
    press(page, "Back to the class")
    press(page, "Change the inputs")
    app.ask("encoded.clear()")
    late = (ESSAYS / "hugo.txt").read_bytes() + b"\n\nThis one came in late."
    upload(page, "The submissions", ("late.txt", late))
    press(page, "Check again")
    expect(page.locator("#pairs tr.flagged")).to_contain_text("late")
    assert app.ask("encoded") == ["this one came in late"]
    page.locator("#set-aside tbody tr", has_text="Dismissed").click()
    expect(page.get_by_label("Note on this match").first).to_have_value("Worked together")


def test_a_file_of_the_same_name_replaces_the_first_unless_both_are_wanted(page):
    visit(page, "Check a class")
    upload(page, "The submissions", ("essay.txt", b"One"))
    upload(page, "The submissions", ("essay.txt", b"Another"))
    expect(page.locator(".message")).to_contain_text("Replaced")
    press(page, "Keep both")
    expect(page.get_by_test_id("stText")).to_have_text(["essay.txt", "essay.txt"])


def test_an_error_goes_with_its_cause_and_names_no_option(page):
    visit(page, "Check a class")
    press(page, "Check the class")
    expect(page.get_by_role("alert")).to_contain_text("nothing to check")
    upload(page, "The submissions", ("quiz.csv", b"Name,Mark\nAda,1\nBen,2\n"))
    expect(page.get_by_role("alert")).to_have_count(0)
    press(page, "Check the class")
    expect(page.get_by_role("alert")).to_contain_text("under “Who wrote what")
    expect(page.get_by_role("alert")).not_to_contain_text("--")


def test_the_large_download_shows_on_every_page_even_from_the_lab(page, app):
    app.ask("hold('470 MB', 1)")
    visit(page, "Feature lab")
    page.get_by_text("Your own").click()
    upload(page, "The text to check", TRANSLATED / "suspect.txt")
    upload(page, "The possible source", TRANSLATED / "source.txt")
    expect(jobs(page)).to_contain_text("(470 MB) · 25%")
    visit(page, "Archive")
    expect(jobs(page)).to_contain_text("(470 MB) · 25%")
    press(page, "Cancel")
    expect(jobs(page)).to_contain_text("cancelled")


def test_closing_a_review_lets_go_of_its_texts(page, app):
    upload(page, "The text to check", ("mine.txt", f"{SOURCE} Zymurgy.".encode()))
    upload(page, "The possible source", PAIRS / "src/source-1.txt")
    press(page, "Compare")
    expect(headline(page)).to_contain_text("to look at")
    page.reload()
    expect(headline(page)).to_contain_text("to look at")
    held = "texts_with('Zymurgy'), sentences_with('zymurgy')"
    assert min(app.ask(held)) > 0
    close_review(page)
    assert app.ask(held) == (0, 0)
    assert app.ask("runtime.get_instance()._uploaded_file_mgr._file_count") == 0


def test_one_review_too_many_is_refused_until_another_is_closed(page, app):
    app.ask("setattr(workspace, 'MOST_REVIEWS', 1)")
    press(page, "Word for word")
    expect(headline(page)).to_contain_text("to look at")
    page.goto(app.url)
    press(page, "Reworded")
    expect(page.get_by_role("alert")).to_contain_text("at most")
    unfold(page, "Close the oldest review")
    press(page, "Close it")
    expect(page.get_by_role("alert")).to_have_count(0)
    press(page, "Reworded")
    expect(headline(page)).to_contain_text("to look at")
