"""The first run downloads a model: here from a stand-in hub that serves the real one's files."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import StreamRequestHandler

import pytest

from plagdet.corpora import PAIRS
from plagdet.encoders.download import model_file
from plagdet.encoders.export import ONNX_FILE
from plagdet.encoders.loading import load_encoder
from plagdet.encoders.pins import DEFAULT_AS_ONNX, REVISIONS

COPY = PAIRS / "susp/1-verbatim.txt", PAIRS / "src/source-1.txt"
PINNED = REVISIONS[DEFAULT_AS_ONNX]
DOWNLOADING = "Downloading the model for English, once (23 MB)\n"
SPANISH = (
    "El primer faro del arrecife se terminó en el invierno de un año difícil, y sus guardianes no "
    "esperaban que siguiera en pie. Cada tarde el más viejo de ellos limpiaba los espejos y "
    "anotaba el tiempo en un cuaderno que todavía se conserva en el puerto."
)


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        model, _, revision_and_file = self.path[1:].partition("/resolve/")
        revision, _, file = revision_and_file.partition("/")
        if revision not in self.server.commits or not file:
            self.send_error(404)
            return
        self.content = self.server.alter(model_file(model, file).read_bytes())
        self.send_response(200)
        self.send_header("X-Repo-Commit", self.server.commits[revision])
        self.send_header("ETag", hashlib.sha256(self.content).hexdigest())
        self.send_header("Content-Length", len(self.content))
        self.end_headers()

    def do_GET(self):
        self.content = b""
        self.do_HEAD()
        self.wfile.write(self.content)


class Socks(StreamRequestHandler):
    """A SOCKS 5 proxy that plays the hub itself, whichever address it is asked for."""

    def handle(self):
        self.rfile.read(self.rfile.read(2)[1])
        self.wfile.write(b"\5\0")
        self.rfile.read(10)
        self.wfile.write(b"\5\0\0\1" + bytes(6))
        Hub(self.request, self.client_address, self.server)


@pytest.fixture
def hub():
    load_encoder()
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.commits, server.alter = {PINNED: PINNED}, bytes
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def compare(hub, tmp_path):
    """Runs the command with a cache of its own."""
    settings = {k: v for k, v in os.environ.items() if not re.match("(?i)HF_|PLAGDET_|.*PROXY", k)}
    settings |= {"HF_HOME": str(tmp_path), "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}"}
    settings |= {"HF_HUB_DISABLE_XET": "1"}
    command = [sys.executable, "-m", "plagdet.cli", "compare", *COPY, "--json"]
    return lambda **more: subprocess.run(
        command, env=settings | more, capture_output=True, text=True
    )


def refusal(done):
    (line,) = done.stderr.removeprefix(DOWNLOADING).splitlines()
    assert done.returncode == 1
    return line


def test_a_log_gets_one_line_for_the_download_and_none_from_the_next_run(compare):
    first, second = compare(), compare(HF_HUB_OFFLINE="1")
    assert (first.returncode, first.stderr) == (0, DOWNLOADING)
    assert (second.stderr, second.stdout) == ("", first.stdout)


def test_a_mirror_of_the_main_branch_will_do_if_it_has_the_same_bytes(hub, compare):
    hub.commits, hub.alter = {"main": "0" * 40}, lambda content: content + b" "
    assert "tokenizer.json has the wrong checksum" in refusal(compare())
    hub.commits, hub.alter = {"main": "1" * 40}, bytes
    assert compare().returncode == 0
    assert compare(HF_HUB_OFFLINE="1").returncode == 0


def test_damaged_files_are_replaced_or_else_named(compare, tmp_path):
    expected = compare().stdout
    one, other = filter(Path.is_file, tmp_path.glob("assets/plagdet/*"))
    for derived in (one, other):
        os.truncate(derived, 0)
    assert compare(HF_HUB_OFFLINE="1").stdout == expected

    (network,) = tmp_path.glob("hub/*/snapshots/*/onnx/*")
    os.truncate(network.parent.with_name("tokenizer.json"), 1000)
    with network.open("r+b") as file:  # it would still load
        file.seek(5_000_000)
        file.write(bytes(1000))
    assert "tokenizer.json is damaged" in refusal(compare(HF_HUB_OFFLINE="1"))
    assert compare().stdout == expected
    assert network.read_bytes() == model_file(DEFAULT_AS_ONNX, ONNX_FILE).read_bytes()


def test_a_checked_file_is_not_read_again(monkeypatch):
    load_encoder()
    monkeypatch.delattr(hashlib, "file_digest")
    load_encoder()


def test_a_cache_that_cannot_be_written_is_named(compare, tmp_path):
    (tmp_path / "file").touch()
    line = refusal(compare(HF_HOME=str(tmp_path / "file")))
    assert "cannot be written" in line and "HF_HOME" in line and "internet" not in line
    assert compare(HF_ASSETS_CACHE=str(tmp_path / "file")).returncode == 0


def test_the_download_goes_through_a_socks_proxy_and_a_bad_one_is_named(hub, compare):
    pytest.importorskip("socksio")
    hub.RequestHandlerClass, address = Socks, f"127.0.0.1:{hub.server_port}"
    line = refusal(compare(ALL_PROXY=f"socks://me:secret@{address}"))
    assert "ALL_PROXY" in line and "socks5://" in line and "secret" not in line
    assert compare(ALL_PROXY=f"socks5://{address}").returncode == 0


def test_offline_an_essay_in_another_language_is_not_checked_and_the_rest_are(tmp_path):
    load_encoder()
    english = model_file("Xenova/all-MiniLM-L6-v2", "tokenizer.json").parent
    settings = {k: v for k, v in os.environ.items() if not k.startswith(("HF_", "PLAGDET_"))}
    settings |= {"HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1", "PLAGDET_ENCODER": str(english)}
    (essays := tmp_path / "essays").mkdir()
    for file in COPY:
        shutil.copy(file, essays)
    (essays / "faro.txt").write_text(SPANISH, "utf-8")
    command = [sys.executable, "-m", "plagdet.cli", "scan", essays, "--json"]
    report = json.loads(subprocess.check_output(command, env=settings))
    (unread,) = report["not_checked"]
    assert unread["file"] == "faro.txt" and "Spanish" in unread["reason"]
    assert [pair["flagged"] for pair in report["pairs"]] == [True]
