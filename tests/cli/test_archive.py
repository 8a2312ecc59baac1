import json
import subprocess
import sys
from pathlib import Path

import pytest

from plagdet.corpora import ESSAYS

MOODLE = Path(__file__).parent.parent / "reading/files/moodle.zip"


def plagdet(*arguments):
    command = [sys.executable, "-X", "utf8", "-m", "plagdet.cli", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def test_work_is_added_listed_scanned_against_and_erased(tmp_path):
    archive = tmp_path / "past.db"
    added = plagdet("archive", "add", archive, MOODLE, "--label", "Bio\x1b[2J 2025", "--jobs", 1)
    assert added.stdout == "6 documents added, 0 already there, 1 not added.\n"
    assert "Eli Stone" in added.stderr
    plagdet("archive", "add", archive, ESSAYS / "amara.txt", "--author", "Amara")

    listed = plagdet("archive", "list", archive).stdout
    assert "Cleo Park" in listed and listed.endswith("7 documents.\n") and "\x1b" not in listed
    scanned = plagdet("scan", ESSAYS / "leo.txt", "--against", archive, "--json")
    flagged = [pair["b"] for pair in json.loads(scanned.stdout)["pairs"] if pair["flagged"]]
    assert flagged == ["amara.txt"]

    removed = plagdet("archive", "remove", archive, "--author", "Cleo Park")
    assert removed.stdout.endswith("2 documents erased.\n")
    assert plagdet("archive", "reindex", archive).stdout.startswith("5 documents indexed")
    entries = json.loads(plagdet("archive", "list", archive, "--json").stdout)["entries"]
    assert len(entries) == 5 and b"Cleo" not in archive.read_bytes()
    assert list(tmp_path.iterdir()) == [archive]


@pytest.mark.parametrize("options", [[], ["--label", " "]])
def test_erasing_without_a_target_is_wrong_usage(tmp_path, options):
    assert plagdet("archive", "remove", tmp_path / "a.db", *options).returncode == 2


def test_a_missing_archive_is_one_line_and_is_not_made(tmp_path):
    result = plagdet("archive", "list", tmp_path / "a.db")
    assert result.returncode == 1 and result.stderr.count("\n") == 1
    assert not any(tmp_path.iterdir())
