"""The documentation's examples work, and its reference is complete."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
from typer.main import get_command
from typer.testing import CliRunner

import plagdet
from plagdet.cli import app
from plagdet.reports.json import to_json
from plagdet.results import Row

ROOT = Path(__file__).parent.parent
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "corpora/README.md"]
}
SAMPLES = {
    "corpora": "corpora",
    "books": "corpora/class/essays",
    "essays": "corpora/class/essays",
    "ours.csv": None,
    "moodle-2025.zip": "tests/reading/files/moodle.zip",
    "moodle-2026.zip": "tests/reading/files/canvas.zip",
}
"""What stands in for the files that examples name. A block that names one is run."""
BLOCK = re.compile(r"^```sh\n(?s:.*?)^```|(?<=\n\n)(?:    .*\n)+", re.M)
COMMAND = re.compile(r"(?:^ *|\.venv/bin/)plagdet (.*)", re.M)
OPTION = re.compile(r"(?<![\w-])--[a-z][a-z-]*")


def commands(group, path=()):
    for name, command in group.commands.items():
        yield (*path, name), command
        if hasattr(command, "commands"):
            yield from commands(command, (*path, name))


OPTIONS = {
    path: {name for option in command.params for name in [*option.opts, *option.secondary_opts]}
    for path, command in commands(get_command(app))
}


def blocks(page):
    """The arguments of each block's plagdet commands."""
    found = (COMMAND.findall(block.replace("\\\n", "")) for block in BLOCK.findall(PAGES[page]))
    return [[shlex.split(line, comments=True) for line in lines] for lines in found if lines]


def can_run(arguments):
    has_placeholder = any(re.match(r"\[|[A-Z_]{2,}\b(?!\w)", word) for word in arguments)
    return not has_placeholder and {"ui", "--scheduler", "--gpu"}.isdisjoint(arguments)


def runnable(page):
    return [
        arguments
        for block in blocks(page)
        if any(word.split("/")[0] in SAMPLES for arguments in block for word in arguments)
        for arguments in filter(can_run, block)
    ]


@pytest.fixture
def among_samples(tmp_path, monkeypatch):
    for name, original in SAMPLES.items():
        if original:
            copy = shutil.copytree if (ROOT / original).is_dir() else shutil.copy
            copy(ROOT / original, tmp_path / name)
    labelled = (ROOT / "corpora/labelled.csv").read_text("utf-8")
    (tmp_path / "ours.csv").write_text(re.sub(r"[^,\n]+\.txt", r"corpora/\g<0>", labelled), "utf-8")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if "```python" in text])
def test_the_python_examples_run(page, among_samples):
    names = {}
    for example in re.findall(r"```python\n(.*?)```", PAGES[page], re.S):
        exec(example, names)


@pytest.mark.parametrize("page", [page for page in PAGES if runnable(page)])
def test_the_shell_examples_run(page, among_samples):
    for arguments in runnable(page):
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        assert result.exit_code == 0, (arguments, result.output)


def test_every_example_names_a_command_and_options_that_exist():
    examples = [arguments for page in PAGES for block in blocks(page) for arguments in block]
    assert len(examples) > 40 and len(runnable("README.md")) > 0
    for arguments in examples:
        path = tuple(arguments[: 2 if arguments[0] in {p[0] for p in OPTIONS if p[1:]} else 1])
        assert set(OPTION.findall(" ".join(arguments))) <= OPTIONS[path], arguments


def test_every_command_and_option_is_documented():
    text = "\n".join(PAGES.values())
    assert [path for path in OPTIONS if path[-1] not in PAGES["docs/commands.md"]] == []
    options = {name for names in OPTIONS.values() for name in names if name.startswith("--")}
    assert options - set(OPTION.findall(text)) == {"--browser"}  # the default


def test_every_field_of_the_json_and_the_csv_is_documented():
    fields = set(Row._fields)
    report = plagdet.scan(ROOT / "corpora/class/essays")
    json.loads(to_json(report), object_hook=fields.update)
    fields -= {*report.settings.features, *(document.name for document in report.documents)}
    assert fields - set(re.findall(r"`(\w+)`", PAGES["docs/commands.md"])) == set()


def test_links_lead_to_a_page_and_a_heading_that_exist():
    broken = []
    for page, text in PAGES.items():
        for file, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            target = (ROOT / page).parent / file if file else ROOT / page
            if not target.exists() or (heading and heading not in anchors(target)):
                broken.append((page, file, heading))
    assert broken == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}
