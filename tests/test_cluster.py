"""A real scheduler and two worker processes, on loopback."""

import json
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from distributed import Client

import plagdet
from plagdet.cluster import Cluster, working
from plagdet.reports.json import to_json

ESSAYS = Path(__file__).parents[1] / "corpora" / "class" / "essays"
DASK = [sys.executable, "-m", "dask"]


def findings(report):
    return json.loads(to_json(report))


@pytest.fixture
def cluster(tmp_path):
    """The address, workers and scheduler. They start where no path of ours means anything."""
    card, quiet = tmp_path / "scheduler.json", {"stderr": subprocess.DEVNULL, "cwd": tmp_path}
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    local += ["--scheduler-file", card]
    processes = [subprocess.Popen([*DASK, "scheduler", "--port", "0", *local], **quiet)]
    worker = [*DASK, "worker", "--no-nanny", "--nthreads", "1", *local]
    processes += [subprocess.Popen(worker, **quiet) for _ in range(2)]
    try:
        with Client(scheduler_file=card, timeout=60, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        yield json.loads(card.read_text())["address"], processes[1:], processes[0]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_work_runs_in_the_workers_and_gives_the_same_results(cluster, tmp_path):
    address, processes, _ = cluster

    def process_id(item):
        import os

        time.sleep(0.05)
        return os.getpid()

    with working(scheduler=address) as workers:
        assert set(workers.map(process_id, range(20))) == {process.pid for process in processes}

    with Client(address, set_as_default=False) as client:
        report = plagdet.scan(ESSAYS, scheduler=address)
        used = client.run(
            lambda: (
                {
                    "plagdet.reading.submissions.batch",
                    "onnxruntime",
                    "plagdet.detection.stages.matching",
                }
                <= {*sys.modules}
            )
        )
    assert any(used.values())
    assert report.flagged_pairs and findings(report) == findings(plagdet.scan(ESSAYS))

    here, there = (plagdet.Archive(tmp_path / name) for name in ("here.db", "there.db"))
    here.add(ESSAYS), there.add(ESSAYS, scheduler=address)
    essay = plagdet.reading.Batch(
        (plagdet.Document.from_text(report.pairs[0].suspect.text + " End."),)
    )
    ours, theirs = (to_json(plagdet.scan(essay, against=a.path)) for a in (here, there))
    assert '"flagged": true' in ours and ours == theirs.replace("there.db", "here.db")


def test_the_analysis_travels_once_for_all_its_steps(cluster, monkeypatch):
    sent, send = [], Cluster._on_every_worker
    monkeypatch.setattr(
        Cluster, "_on_every_worker", lambda self, value: sent.append(value) or send(self, value)
    )
    plagdet.scan(ESSAYS, scheduler=cluster[0])
    assert [type(value).__name__ for value in sent].count("Analysis") == 1


@pytest.mark.parametrize("stage", ["Reading for meaning", "Comparing"])
def test_a_worker_killed_in_the_middle_changes_nothing(cluster, stage):
    address, processes, _ = cluster

    def progress(now, done, total):
        if now == stage and done == min(1, total - 1):
            processes[0].kill()

    report = plagdet.scan(ESSAYS, scheduler=address, progress=progress)
    assert processes[0].poll() is not None
    assert findings(report) == findings(plagdet.scan(ESSAYS))


def test_a_worker_killed_as_the_texts_are_sent_changes_nothing(cluster, monkeypatch):
    address, processes, _ = cluster
    send = Cluster._on_every_worker

    def killing(self, value):
        if type(value).__name__ == "Collection":
            processes[0].kill()
        return send(self, value)

    monkeypatch.setattr(Cluster, "_on_every_worker", killing)
    report = plagdet.scan(ESSAYS, scheduler=address)
    assert processes[0].poll() is not None
    assert findings(report) == findings(plagdet.scan(ESSAYS))


def test_losing_every_worker_is_an_error_and_no_hang(cluster, monkeypatch):
    address, processes, _ = cluster
    monkeypatch.setattr("plagdet.cluster.SECONDS_WITHOUT_WORKERS", 1)

    def progress(now, done, total):
        if now == "Reading for meaning" and done:
            for process in processes:
                process.kill()

    with pytest.raises(plagdet.PlagdetError, match="workers"):
        plagdet.scan(ESSAYS, scheduler=address, progress=progress)


def test_losing_the_scheduler_gets_one_line(cluster):
    address, _, scheduler = cluster
    script = f"""
import os, signal, sys, plagdet
def progress(now, done, total):
    if now == "Reading for meaning" and done == 1:
        os.kill({scheduler.pid}, getattr(signal, "SIGKILL", signal.SIGTERM))
try:
    plagdet.scan({str(ESSAYS)!r}, scheduler={address!r}, progress=progress)
except plagdet.PlagdetError as error:
    sys.exit(str(error))
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120)
    assert result.stderr.count(b"\n") == 1 and b"lost its scheduler" in result.stderr


def test_a_scheduler_that_does_not_answer_gets_one_line():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        command = [sys.executable, "-m", "plagdet.cli", "scan", ESSAYS, "--scheduler", address]
        result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert result.returncode == 1 and result.stderr.count("\n") == 1 and address in result.stderr
