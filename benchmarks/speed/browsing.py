"""The jobs in the app, in a real browser. Each returns how much the page then shows."""

import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from benchmarks.speed.measuring import Failure, Stopwatch

if TYPE_CHECKING:
    from playwright.sync_api import Page

QUIET = "--disable-background-networking --disable-component-update --disable-sync --disable-quic"
PATIENCE_SECONDS = 900
FAULTS = ".problem, [data-testid=stException]"
HEADLINE = ".headline h2"


@contextmanager
def browser_tab() -> Iterator[Page]:
    from playwright.sync_api import Error, sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    try:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium, args=QUIET.split())
            yield browser.new_page(viewport={"width": 1280, "height": 800})
    except Error as error:
        raise Failure(error.message) from error


def compare(page: Page, folder: Path, timed: Stopwatch) -> int:
    suspect, source = sorted((folder / "texts").iterdir())
    with timed:
        _upload(page, "The text to check", suspect)
        _upload(page, "The possible source", source)
        _press(page, "Compare")
        shown(page, HEADLINE)
    return _headline_count(page)


def scan(page: Page, folder: Path, timed: Stopwatch) -> int:
    fields = {"The submissions": folder / "texts", "Set readings": folder / "sources"}
    zips = {
        label: shutil.make_archive(str(texts), "zip", texts)
        for label, texts in fields.items()
        if texts.exists()
    }
    _go(page, "Check a class", "Try a sample class")
    with timed:
        for label, file in zips.items():
            _upload(page, label, Path(file))
        _press(page, "Check the class")
        shown(page, HEADLINE)
    return _headline_count(page)


def open_pair(page: Page, folder: Path, timed: Stopwatch) -> int:
    flagged = scan(page, folder, Stopwatch())
    with timed:
        page.locator("#pairs tbody tr").first.click()
        shown(page, ".text mark")
    return flagged


def move_threshold(page: Page, folder: Path, timed: Stopwatch) -> int:
    scan(page, folder, Stopwatch())
    with timed:
        page.get_by_role("slider").press("Home")
        shown(page, ".spread:has-text('threshold 0.20')")
    return _headline_count(page)


def report(page: Page, folder: Path, timed: Stopwatch) -> int:
    scan(page, folder, Stopwatch())
    file = _download(page, "Report on the class", folder, timed)
    return file.read_text("utf-8").count('class="card passage')


def reopen(page: Page, folder: Path, timed: Stopwatch) -> int:
    scan(page, folder, Stopwatch())
    file = _download(page, "Save review", folder, Stopwatch())
    page.reload()
    _go(page, "Reopen a review", "Carry on where you stopped")
    with timed:
        _upload(page, "Save review", file)
        shown(page, HEADLINE)
    return _headline_count(page)


def ladder(page: Page, folder: Path, timed: Stopwatch) -> int:
    with timed:
        page.get_by_role("link", name="Feature lab").click()
        return shown(page, ".plagdet mark")


def ablate(page: Page, folder: Path, timed: Stopwatch) -> int:
    ladder(page, folder, Stopwatch())
    page.get_by_role("tab", name="A corpus").click()
    with timed:
        _upload(page, "A CSV or XLSX", folder / "labelled.csv")
        _press(page, "Run the ablation")
        shown(page, ".ladder .bar")
    return number(r"(\d+) copied pairs", page.get_by_text("copied pairs").first.inner_text())


def nearest(page: Page, folder: Path, timed: Stopwatch) -> int:
    with timed:
        page.get_by_role("link", name="Embeddings").click()
        return shown(page, "[role=tabpanel]:visible progress")


def shown(page: Page, selector: str) -> int:
    """Wait for elements, and count them. Playwright's own waiting looks only twice a second."""
    start, wanted = time.monotonic(), page.locator(selector)
    while not wanted.or_(page.locator(FAULTS)).count():
        if (waited := time.monotonic() - start) > PATIENCE_SECONDS:
            raise Failure(f"The app never showed {selector}.")
        time.sleep(0.02 + waited / 100)
    if not (count := wanted.count()):
        raise Failure(page.locator(FAULTS).first.inner_text())
    return count


def number(pattern: str, text: str) -> int:
    """The number that the pattern captures, or 0."""
    match = re.search(pattern, text)
    return int(match[1].replace(",", "")) if match else 0


def _headline_count(page: Page) -> int:
    return number(r"^([\d,]+) ", page.locator(HEADLINE).inner_text())


def _go(page: Page, link: str, words_there: str) -> None:
    page.get_by_role("link", name=link).click()
    page.get_by_text(words_there).wait_for()
    page.locator("input[type=file]").first.wait_for(state="attached")


def _press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name).click()


def _upload(page: Page, label: str, file: Path) -> None:
    field = page.get_by_test_id("stFileUploader").filter(has_text=label).locator("input")
    with page.expect_response(lambda response: "upload_file" in response.url):
        field.set_input_files(file)


def _download(page: Page, label: str, folder: Path, timed: Stopwatch) -> Path:
    page.get_by_test_id("stPopoverButton").filter(has_text="Download").click()
    page.get_by_role("button", name=label).hover()  # once the menu has come to rest
    with timed:
        with page.expect_download() as started:
            _press(page, label)
        started.value.save_as(file := folder / started.value.suggested_filename)
    return file
