"""The real app, in a real browser."""

import ast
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
PROBE = Path(__file__).with_name("probe.py")

expect.set_options(timeout=PATIENCE_MS)


@dataclass
class App:
    url: str
    taken_port: int
    audit: Path
    server: subprocess.Popen

    def ask(self, expression):
        """Its value inside the server, among the names of `probe.py`."""
        print(expression, file=self.server.stdin, flush=True)
        return ast.literal_eval(next(line for line in self.server.stdout if line[0] == "=")[2:])

    def wait_until(self, expression, page):
        for _ in range(PATIENCE_MS // 100):
            if self.ask(expression) is True:
                return
            page.wait_for_timeout(100)
        pytest.fail(f"Never true: {expression}")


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
            [python, "-B", "-P", PROBE, "ui", "--no-browser", "--port", str(port)],
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as server:
            try:
                found = (re.search(r"http://[\d.:]+", line) for line in server.stdout)
                yield App(next(filter(None, found))[0], port, folder / "audit.log", server)
            finally:
                server.kill()


@pytest.fixture
def page(browser, app):
    """A tab on the app. The test fails if a script throws or anything is asked of another host."""
    faults = []
    assert app.ask("reset()") is None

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
