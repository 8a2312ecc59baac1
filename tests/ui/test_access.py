"""The app by keyboard alone, and its contrast."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from .steps import COPIERS, download, headline, press, sample_class, upload, visit

FAINT_TEXTS = Path(__file__).with_name("contrast.js").read_text("utf-8")


def tab_to(page, target, key="Tab"):
    expect(target).to_be_visible()
    for _ in range(60):
        if target.evaluate("element => element.matches(':focus')"):
            return
        page.keyboard.press(key)
    pytest.fail(f"{key} does not reach {target}")


def operate(page, name, key="Tab"):
    tab_to(page, page.get_by_role("button", name=name).first, key)
    page.keyboard.press("Enter")


def test_a_class_is_checked_reviewed_and_saved_without_a_mouse(page):
    # Playwright does not wait for the browser to start catching file dialogs, so it starts early.
    page.on("filechooser", lambda _: None)
    tab_to(page, page.get_by_role("link", name="Check a class"))
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Check a class")).to_be_focused()
    tab_to(page, page.get_by_role("button", name="Upload", exact=True).first)
    with page.expect_file_chooser() as chooser:
        page.keyboard.press("Enter")
    chooser.value.set_files(COPIERS)
    expect(page.get_by_test_id("stText")).to_have_count(3)
    expect(page.locator(".st-key-files-submissions :focus")).to_have_count(1)
    operate(page, "Check the class")
    expect(headline(page)).to_be_focused()

    students = page.locator("#submissions tbody tr")
    tab_to(page, students.first)
    page.keyboard.press("ArrowDown")
    expect(students.nth(1)).to_be_focused()
    page.keyboard.press("End")
    expect(students.last).to_be_focused()
    tab_to(page, pair := page.locator("#pairs tr.flagged"))
    page.keyboard.press("Space")
    expect(headline(page)).to_contain_text("matching passage")
    expect(headline(page)).to_be_focused()
    operate(page, "Dismiss")
    expect(page.get_by_role("button", name="Count it again")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Dismiss", exact=True)).to_be_focused()
    operate(page, "Back to the class", "Shift+Tab")
    expect(pair).to_be_focused()

    operate(page, "Download", "Shift+Tab")
    with page.expect_download():
        operate(page, "Save review")


def test_a_result_and_its_report_cancel_none_of_the_browsers_keys(page, tmp_path):
    press(page, "A bit of everything")
    report = download(page, "Report on this pair", tmp_path)
    for address in (page.url, report.as_uri()):
        page.goto(address)
        page.locator(".text").first.focus()
        page.evaluate("seen = []; addEventListener('keydown', event => seen.push(event), true)")
        for key in ("PageDown", "Control+c", "Control+f", "Tab"):
            page.keyboard.press(key)
        assert page.evaluate("seen.map(event => event.defaultPrevented)") == [False] * 6


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_all_text_has_the_contrast_that_wcag_aa_asks_for(page, tmp_path, theme):
    faint = []

    def look(shown):
        expect(page.locator(shown).first).to_be_visible()
        page.mouse.move(0, 0)
        page.wait_for_function("!document.querySelector('[data-stale=true]')")
        faint.extend(page.evaluate(FAINT_TEXTS))

    page.emulate_media(color_scheme=theme)
    page.reload()
    upload(page, "The text to check", COPIERS[0])
    press(page, "Compare")
    look(".problem")
    press(page, "A bit of everything")
    look(".viewer")
    sample_class(page)
    look(".overview")
    report = download(page, "Report on the class", tmp_path)
    page.locator("#submissions tbody tr").first.click()
    look(".submission")
    for title, shown in [
        ("Archive", "text=Past work"),
        ("Feature lab", ".lab"),
        ("Embeddings", ".cosines"),
    ]:
        visit(page, title)
        look(shown)
    page.goto(report.as_uri())
    look(".overview")
    assert not faint, "\n".join(sorted(set(faint)))
