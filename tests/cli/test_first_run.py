"""The first run downloads a model: here from a stand-in hub that serves the real one's files."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from plagdet.corpora import PAIRS
from plagdet.encoders.download import model_file
from plagdet.encoders.loading import load_encoder

COPY = PAIRS / "susp/1-verbatim.txt", PAIRS / "src/source-1.txt"
SPANISH = (
    "El primer faro del arrecife se terminó en el invierno de un año difícil, y sus guardianes no "
    "esperaban que siguiera en pie. Cada tarde el más viejo de ellos limpiaba los espejos y "
    "anotaba el tiempo en un cuaderno que todavía se conserva en el puerto."
)


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        model, _, revision_and_file = self.path[1:].partition("/resolve/")
        self.content = model_file(model, revision_and_file.partition("/")[2]).read_bytes()
        self.send_response(200)
        self.send_header("X-Repo-Commit", "0" * 40)
        self.send_header("ETag", hashlib.sha256(self.content).hexdigest())
        self.send_header("Content-Length", len(self.content))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.content)


@pytest.fixture
def hub():
    load_encoder()
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_log_gets_one_line_for_the_download_and_none_from_the_next_run(hub, tmp_path):
    settings = {k: v for k, v in os.environ.items() if not k.startswith(("HF_", "PLAGDET_"))}
    settings |= {"HF_HOME": str(tmp_path), "HF_ENDPOINT": hub, "NO_PROXY": "127.0.0.1"}
    command = [sys.executable, "-m", "plagdet.cli", "compare", *COPY, "--json"]
    first, second = (
        subprocess.run(command, env=settings, capture_output=True, text=True, check=True)
        for _ in range(2)
    )
    assert first.stderr == "Downloading the model for English, once (23 MB)\n"
    assert (second.stderr, second.stdout) == ("", first.stdout)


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
