"""The real app, in a real browser."""

import re
import shutil
import socket
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

QUIET = "--disable-background-networking --disable-component-update --disable-sync --disable-quic"
PATIENCE_MS = 60_000
CARELESS_CONFIG = "[browser]\ngatherUsageStats = true\n[server]\naddress = '127.0.0.2'\n"
# The command line, noting each file that it opens to write and each other host that it looks up.
AUDITED = """
import os, sys
log = open("audit.log", "w", buffering=1)

def note(event, details):
    writes = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
    if writes and not isinstance(details[0], int):
        print(details, file=log)
    if event == "socket.getaddrinfo" and details[0] != "127.0.0.1":
        print(details, file=log)

sys.addaudithook(note)
from plagdet.cli import main
main()
"""

expect.set_options(timeout=PATIENCE_MS)


@dataclass
class App:
    url: str
    taken_port: int
    audit: Path


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("The browser tests need chromium on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET.split())


@pytest.fixture(scope="session")
def python():
    """The interpreter whose plagdet is tested."""
    return sys.executable


@pytest.fixture(scope="session")
def app(browser, python, tmp_path_factory):
    """Started on a port that is taken, in a folder whose Streamlit settings are not private."""
    folder = tmp_path_factory.mktemp("folder")
    (folder / ".streamlit").mkdir()
    (folder / ".streamlit/config.toml").write_text(CARELESS_CONFIG)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with subprocess.Popen(
            [python, "-B", "-c", AUDITED, "ui", "--no-browser", "--port", str(port)],
            cwd=folder,
            stdout=subprocess.PIPE,
            text=True,
        ) as server:
            try:
                found = (re.search(r"http://[\d.:]+", line) for line in server.stdout)
                yield App(next(filter(None, found))[0], port, folder / "audit.log")
            finally:
                server.kill()


@pytest.fixture
def page(browser, app):
    """A tab on the app. The test fails if a script throws or anything is asked of another host."""
    faults = []

    def keep_local(route):
        faults.append(route.request.url)
        route.abort()

    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), keep_local)
        context.on("weberror", lambda error: faults.append(error.error))
        page = context.new_page()
        page.goto(app.url)
        yield page
        assert not faults
        assert page.get_by_test_id("stException").count() == 0
