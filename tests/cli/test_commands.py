import csv
import json
import shutil
import signal
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from plagdet.corpora import ASSIGNMENT, ESSAYS, PAIRS
from plagdet.encoders.loading import load_encoder

COPY = PAIRS / "susp/1-verbatim.txt", PAIRS / "src/source-1.txt"


def python(*arguments):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def plagdet(*arguments):
    return python("-X", "utf8", "-m", "plagdet.cli", *arguments)


def imported(*arguments):
    log = python("-X", "importtime", "-m", "plagdet.cli", *arguments).stderr
    return {line.rsplit("|")[-1].strip() for line in log.splitlines()}


def test_help_imports_nothing_heavy():
    modules = imported("--help")
    assert "typer" in modules and not modules & {"numpy", "regex", "plagdet.api"}


def test_help_cuts_no_commands_summary_short():
    assert "..." not in plagdet("--help").stdout.partition("Commands:")[2]


def test_compare_imports_only_what_it_needs():
    modules = imported("compare", *COPY)
    assert "numpy" in modules and not modules & {"pandas", "jinja2", "streamlit", "sklearn"}


def test_compare_shows_the_copied_passage_and_exits_with_0():
    load_encoder()  # a download would be announced
    done = plagdet("compare", *COPY)
    assert (done.returncode, done.stderr) == (0, "")
    assert "1 matching passage" in done.stdout and done.stdout.count("ripple") == 2


def test_options_reach_the_detector():
    options = "--threshold 0.9 --features ngrams,words --count-quotes --count-references --jobs 1"
    done = plagdet("compare", *COPY, "--json", "--template", ASSIGNMENT, *options.split())
    settings = json.loads(done.stdout)["settings"]
    assert (settings["threshold"], settings["features"]) == (0.9, ["words", "ngrams"])
    assert settings["count_quotes"] and settings["count_references"] and settings["template"]


def test_templates_add_up_and_may_be_a_folder(tmp_path):
    words = COPY[0].read_text("utf-8").split()
    (tmp_path / "more").mkdir()
    for part, name in enumerate(["first.txt", "more/second.txt", "more/third.txt"]):
        third = words[part * len(words) // 3 : (part + 1) * len(words) // 3]
        (tmp_path / name).write_text(" ".join(third), "utf-8")
    given = "--template", tmp_path / "first.txt", "--template", tmp_path / "more"
    result = json.loads(plagdet("compare", *COPY, "--json", "--features", "words", *given).stdout)
    assert result["settings"]["template"] == "first.txt; second.txt; third.txt"
    assert not result["flagged"]
    for name in ("first.txt", "more/third.txt"):
        done = plagdet("scan", ESSAYS, *given, "--html", tmp_path / name)
        assert done.returncode == 1 and "one of the inputs" in done.stderr


def test_count_common_reaches_the_detector():
    done = plagdet("scan", ESSAYS, "--json", "--features", "words", "--count-common")
    assert json.loads(done.stdout)["settings"]["count_common"]


def test_scan_writes_every_output_and_can_hide_names(tmp_path):
    table, page = tmp_path / "pairs.csv", tmp_path / "report.html"
    done = plagdet("scan", ESSAYS, "--json", "--csv", table, "--html", page, "--anonymise")
    found = json.loads(done.stdout)
    rows = list(csv.DictReader(table.read_text("utf-8-sig").splitlines()))
    assert [row["a"] for row in rows] == [pair["a"] for pair in found["pairs"]]
    assert [len(group) for group in found["groups"]] == [3]
    for output in (done.stdout, table.read_text("utf-8"), page.read_text("utf-8")):
        assert "Student 0" in output and "amara" not in output


def test_scan_compares_with_sources_and_goes_on_past_a_bad_file(tmp_path):
    shutil.copy(COPY[0], tmp_path)
    shutil.copy(ESSAYS / "hugo.txt", tmp_path)
    (tmp_path / "empty.txt").touch()
    found = json.loads(plagdet("scan", tmp_path, "--against", COPY[1], "--json").stdout)
    assert [(p["a"], p["b"]) for p in found["pairs"] if p["flagged"]] == [
        tuple(p.name for p in COPY)
    ]
    assert [file["file"] for file in found["not_checked"]] == ["empty.txt"]


def test_align_writes_what_compare_reports(tmp_path):
    plagdet("align", PAIRS / "pairs", PAIRS / "src", PAIRS / "susp", tmp_path / "out")
    assert {p.name for p in (tmp_path / "out").iterdir()} == {p.name for p in PAIRS.glob("truth/*")}
    (feature,) = ElementTree.parse(tmp_path / "out/1-verbatim-source-1.xml").getroot()
    (passage,) = json.loads(plagdet("compare", *COPY, "--json").stdout)["passages"]
    assert int(feature.get("this_offset")) == passage["suspect"]["start"]


def test_a_job_that_cannot_run_gets_one_harmless_line_and_exits_with_1():
    done = plagdet("compare", "missing\n\x1b[2J.txt", COPY[1])
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "missing" in done.stderr and "\x1b" not in done.stderr


def test_an_output_that_cannot_be_written_is_found_before_any_reading(tmp_path):
    done = plagdet("scan", tmp_path / "missing", "--csv", tmp_path / "nowhere/pairs.csv")
    assert done.returncode == 1 and "Cannot write" in done.stderr


@pytest.mark.parametrize(
    "usage", ["--threshold=2", "--threshold=nan", "--threshold=0", "--features=magic", "--jobs=0"]
)
def test_wrong_usage_exits_with_2(usage):
    done = plagdet("compare", *COPY, usage)
    assert done.returncode == 2 and usage.split("=")[0] in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send one process a Ctrl-C")
def test_ctrl_c_does_not_wait_for_busy_threads():
    endless = """
import threading
from concurrent.futures import ThreadPoolExecutor
from plagdet.cli import app, main

@app.command()
def endless():
    with ThreadPoolExecutor() as pool:
        work = pool.submit(threading.Event().wait)
        print(flush=True)
        work.result()

main()
"""
    command = [sys.executable, "-c", endless, "endless"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            process.send_signal(signal.SIGINT)
            assert (process.wait(60), process.stderr.read()) == (130, b"")
        finally:
            process.kill()
