"""What a user does, in the words that the tests use."""

from pathlib import Path

from playwright.sync_api import expect

from plagdet.corpora import ESSAYS, PAIRS

FILES = Path(__file__).with_name("files")
SOURCE = (PAIRS / "src/source-1.txt").read_text("utf-8")
COPIERS = [ESSAYS / "amara.txt", ESSAYS / "leo.txt", ESSAYS / "hugo.txt"]
"""The first two share a passage."""


def press(page, name):
    page.get_by_role("button", name=name).click()


def visit(page, title):
    page.get_by_role("link", name=title, exact=False).first.click()
    expect(page.locator('[data-stale="false"] h1').or_(headline(page)).first).to_be_visible()


def unfold(page, label):
    page.get_by_test_id("stPopoverButton").filter(has_text=label).last.click()


def upload(page, label, *files):
    """Files are paths, or pairs of a name and bytes."""
    named = [(f.name, f.read_bytes()) if isinstance(f, Path) else f for f in files]
    field = page.get_by_test_id("stFileUploader").filter(has_text=label).locator("input")
    with page.expect_response(lambda response: "upload_file" in response.url):
        field.set_input_files(
            [{"name": n, "mimeType": "text/plain", "buffer": b} for n, b in named]
        )
    expect(page.get_by_test_id("stFileChip")).to_have_count(0)


def enter(page, label, text):
    page.get_by_role("textbox", name=label, exact=True).fill(text)
    page.keyboard.press("Enter")


def download(page, label, folder):
    unfold(page, "Download")
    path = saved(page, label, folder)
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("stPopoverBody")).to_be_hidden()
    return path


def saved(page, label, folder):
    with page.expect_download() as started:
        press(page, label)
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def headline(page):
    return page.locator(".headline h2")


def sample_class(page):
    visit(page, "Check a class")
    press(page, "Try a sample class")
    expect(headline(page)).to_contain_text("pairs to look at")


def small_class(page):
    visit(page, "Check a class")
    upload(page, "The submissions", *COPIERS)
    press(page, "Check the class")
    expect(headline(page)).to_have_text("1 pair to look at")


def close_review(page):
    unfold(page, "Start again")
    press(page, "Close the review")
    expect(headline(page)).to_have_count(0)
