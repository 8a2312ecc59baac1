"""The wheel, as a user gets it: no extras, the newest libraries, and no checkout in reach.

It makes a new environment, so it runs only by name: `pytest tests/ui/check_wheel.py`.
"""

import json
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from plagdet.corpora import ESSAYS

ROOT = Path(__file__).parents[2]
FILES = ROOT / "tests/reading/files"
INSTALLED_AS = {"plagdet": "plagdet", "ui": "plagdet/ui", "corpora": "plagdet/corpora"}


def run(*command, **options):
    return subprocess.run(command, stdout=subprocess.PIPE, check=True, **options).stdout.decode()


def project_files(*folders):
    """The working tree, less what git ignores."""
    listed = run("git", "ls-files", "-z", "-co", "--exclude-standard", *folders, cwd=ROOT)
    return [name for name in listed.split("\0") if (ROOT / name).is_file()]


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    """From a copy, since setuptools would trust the file list that an earlier build left."""
    source, built = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("built")
    for name in project_files():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ROOT / name, source / name)
    run(sys.executable, "-m", "build", source, "--outdir", built)
    return next(built.glob("*.whl"))


@pytest.fixture(scope="session")
def python(wheel, tmp_path_factory):
    folder, builder = tmp_path_factory.mktemp("environment"), venv.EnvBuilder()
    builder.create(folder)
    python = builder.ensure_directories(folder).env_exe
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-compile", wheel)
    return python


@pytest.fixture
def plagdet(python, tmp_path):
    program = shutil.which("plagdet", path=Path(python).parent)
    return lambda *arguments, **options: run(program, *arguments, cwd=tmp_path, **options)


def test_the_wheel_holds_every_file_of_the_package_and_no_other(wheel):
    wanted = {
        name.replace(folder, place, 1)
        for folder, place in INSTALLED_AS.items()
        for name in project_files(folder)
        if not name.endswith(".gitattributes")
    }
    with ZipFile(wheel) as zipped:
        assert {name for name in zipped.namelist() if ".dist-info/" not in name} == wanted


def test_every_format_is_read_and_a_class_is_scanned_and_archived(plagdet, tmp_path):
    check_main_job(plagdet, tmp_path)


def check_main_job(plagdet, tmp_path):
    (tmp_path / "class").mkdir()
    for name in ["notes.md", "page.html", "paper.tex", "windows-1252.txt", *FILES.glob("rich.*")]:
        shutil.copy(FILES / name, tmp_path / "class")
    found = json.loads(plagdet("scan", "class", "--json", "--csv", "a.csv", "--html", "a.html"))
    assert found["not_checked"] == [] and found["groups"]

    plagdet("archive", "add", "past.db", ESSAYS / "grace.txt")
    found = json.loads(plagdet("scan", ESSAYS / "jonas.txt", "--against", "past.db", "--json"))
    assert [pair["flagged"] for pair in found["pairs"]] == [True]
    assert "reworded" in plagdet("compare", ESSAYS / "jonas.txt", ESSAYS / "grace.txt").lower()


def test_word_vectors_are_trained_and_what_needs_gensim_says_how_to_get_it(plagdet, tmp_path):
    plagdet("vectors", "train", ESSAYS, "--method", "lsa", "--dimensions", "10", "--out", "v.npz")
    assert plagdet("vectors", "nearest", "v.npz", "school").strip()
    plagdet("vectors", "convert", "v.npz", "--out", "v.bin")
    assert plagdet("vectors", "nearest", "v.bin", "school").strip()
    for arguments in [
        ("train", ESSAYS, "--method", "skipgram", "--out", "w.npz"),
        ("evaluate", "v.npz"),
    ]:
        with pytest.raises(subprocess.CalledProcessError) as failure:
            plagdet("vectors", *arguments, stderr=subprocess.PIPE)
        (line,) = failure.value.stderr.decode().splitlines()
        assert failure.value.returncode == 1 and "-m plagdet.embeddings.install_gensim" in line


@pytest.mark.parametrize(
    ("extra", "arguments"),
    [
        ("cluster", ["scan", ESSAYS, "--scheduler", "inproc://nowhere"]),
        ("encoders", ["scan", ESSAYS, "--gpu"]),
        ("training", ["synthesize", ESSAYS, "--out", "pairs"]),
        ("training", ["encoder", "pretrain", ESSAYS, "--out", "encoder"]),
    ],
)
def test_a_command_that_needs_an_extra_names_it_in_one_line(plagdet, extra, arguments):
    with pytest.raises(subprocess.CalledProcessError) as failure:
        plagdet(*arguments, stderr=subprocess.PIPE)
    (line,) = failure.value.stderr.decode().splitlines()
    assert failure.value.returncode == 1 and f"[{extra}]" in line


def test_every_page_of_the_app_shows_its_samples(page):
    for link, click, shown in [
        ("Compare two texts", "Translated", "mark.translated"),
        ("Check a class", "Try a sample class", "#pairs"),
        ("Archive", None, "text=The archive’s file"),
        ("Reopen a review", None, "text=Carry on where you stopped"),
        ("Feature lab", None, "text=With words"),
        ("Embeddings", None, "text=Built-in vectors"),
    ]:
        page.get_by_role("link", name=link).click()
        if click:
            page.get_by_role("button", name=click).click()
        expect(page.locator(shown).first).to_be_visible()
        expect(page.get_by_test_id("stApp")).to_have_attribute(
            "data-test-script-state", "notRunning"
        )
        assert page.get_by_test_id("stException").count() == 0


def test_the_main_job_runs_on_the_lowest_versions(python, plagdet, tmp_path, monkeypatch):
    """Last, since it downgrades the environment: that is quicker than making another."""
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    lowest = [need.partition(",")[0].replace(">=", "==") for need in needs]
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-compile", *lowest)
    monkeypatch.setenv("HF_HOME", str(tmp_path / "cache"))  # so that the hub has to download
    check_main_job(plagdet, tmp_path)
