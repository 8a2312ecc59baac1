import sqlite3
from contextlib import closing

import pandas as pd
import pytest
from playwright.sync_api import expect

from plagdet import Archive, PlagdetError
from plagdet.archive import storage
from plagdet.corpora import ESSAYS

from .steps import close_review, upload, visit


def open_archive(page, path):
    page.get_by_role("link", name="Archive").click()
    page.get_by_role("textbox", name="The archive’s file").fill(f'"{path}"')  # as Windows copies it
    page.keyboard.press("Enter")


def test_work_is_archived_a_class_is_checked_against_it_and_it_is_erased(page, tmp_path):
    archive = Archive(tmp_path / "past.db")
    open_archive(page, archive.path)
    upload(page, "Past work", ESSAYS / "amara.txt", ESSAYS / "hugo.txt")
    page.get_by_label("A label for it").fill("<b>2025</b>")
    page.get_by_role("button", name="Add to the archive").click()
    expect(page.get_by_text("It holds 2 documents.")).to_be_visible()

    visit(page, "Check a class")
    page.get_by_text("Check against the archive too").click()
    expect(page.get_by_text("Translations of archived work are not")).to_be_visible()
    upload(page, "The submissions", ESSAYS / "leo.txt")
    page.get_by_role("button", name="Check the class").click()
    expect(page.locator(".headline h2")).to_have_text("leo")
    expect(page.locator(".sources")).to_contain_text("amara.txt archive: <b>2025</b>")
    close_review(page)

    visit(page, "Archive")
    page.get_by_role("tab", name="Contents").click()
    page.get_by_role("combobox", name="Document").click()
    page.get_by_role("option", name="amara.txt").click()
    page.get_by_test_id("stPopoverButton").filter(has_text="Erase 1 document").click()
    page.get_by_role("button", name="Erase for good").click()
    expect(page.get_by_text("1 document erased.")).to_be_visible()
    expect(page.get_by_role("button", name="Erase for good")).to_be_hidden()
    assert [(entry.name, entry.label) for entry in archive.entries()] == [
        ("hugo.txt", "<b>2025</b>")
    ]


def test_an_erasure_that_was_cut_short_is_finished(page, tmp_path, monkeypatch):
    monkeypatch.setattr(storage, "SECONDS_TO_WAIT", 0.1)
    archive = Archive(tmp_path / "past.db")
    archive.add(ESSAYS)
    with closing(sqlite3.connect(archive)) as reader, pytest.raises(PlagdetError, match="traces"):
        reader.executescript("BEGIN; SELECT count() FROM texts;")
        archive.remove(author="leo")
    open_archive(page, archive.path)
    page.get_by_role("button", name="Finish the erasure").click()
    expect(page.get_by_text("The erasure is finished.")).to_be_visible()
    assert not archive.holds_traces

    page.get_by_role("tab", name="Contents").click()
    page.get_by_text("The encoder").click()
    page.get_by_role("button", name="Re-index").click()
    expect(page.get_by_text("11 documents indexed.")).to_be_visible()


def test_a_file_that_is_no_archive_gets_a_message_and_no_form(page):
    open_archive(page, ESSAYS / "leo.txt")
    expect(page.locator(".problem")).to_contain_text("not a plagdet archive")
    expect(page.get_by_role("button", name="Add to the archive")).to_be_hidden()


def test_a_loose_file_is_erased_by_its_persons_name(page, tmp_path):
    archive = Archive(tmp_path / "past.db")
    archive.add([ESSAYS / "amara.txt", ESSAYS / "hugo.txt"])
    open_archive(page, archive.path)
    page.get_by_role("tab", name="Contents").click()
    page.get_by_role("combobox", name="Author").click()
    page.get_by_role("option", name="hugo").click()
    page.get_by_test_id("stPopoverButton").filter(has_text="Erase 1 document").click()
    page.get_by_role("button", name="Erase for good").click()
    expect(page.get_by_text("It holds 1 document.")).to_be_visible()


def test_a_tables_columns_can_be_chosen(page, tmp_path):
    essay = (ESSAYS / "amara.txt").read_text("utf-8")
    pd.DataFrame({"Who": ["Ada", "Ben"], "Why?": essay}).to_csv(table := tmp_path / "quiz.csv")
    page.get_by_role("link", name="Check a class").click()
    upload(page, "The submissions", table)
    page.get_by_text("Who wrote what").click()
    page.get_by_label("The column of students").fill("who")
    page.get_by_role("button", name="Check the class").click()
    expect(page.get_by_text("Authors are from “Who”. Answers are from “Why?”.")).to_be_visible()
