"""Retake the screenshots: start `plagdet ui`, then run `python docs/images/take.py ADDRESS`."""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

QUIET = "--disable-background-networking --disable-component-update --disable-sync --disable-quic"


def take(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    page.wait_for_timeout(1000)
    page.screenshot(path=Path(__file__).with_name(name))


with sync_playwright() as playwright:
    browser = playwright.chromium.launch(
        executable_path=shutil.which("chromium"), args=QUIET.split()
    )
    page = browser.new_page(viewport={"width": 1280, "height": 800}, device_scale_factor=1.5)
    page.goto(sys.argv[1])
    page.get_by_role("link", name="Check a class").click()
    page.get_by_role("button", name="Try a sample class").click()
    page.locator(".overview").wait_for()
    take(page, "class.png")
    page.locator("#submissions tr", has_text="bilal").first.click()
    page.locator(".submission").wait_for()
    take(page, "app.png")
