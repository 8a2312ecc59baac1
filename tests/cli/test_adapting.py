import json
import shutil
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from plagdet.cli import app
from plagdet.corpora import PAIRS
from plagdet.errors import PlagdetError

ESSAYS, SOURCES, LADDER = PAIRS.parent / "class/essays", PAIRS / "src", PAIRS.parent / "ladder"
TEXTS = ESSAYS, SOURCES, LADDER
JOBS = [("synthesize", *TEXTS), ("encoder", "pretrain", *TEXTS), ("encoder", "finetune", PAIRS)]


def plagdet(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def refusal(*arguments):
    error = plagdet(*arguments).exception
    assert isinstance(error, PlagdetError)
    return str(error)


def test_from_texts_to_a_detector_with_an_encoder_of_their_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made = plagdet("synthesize", *TEXTS, "--rewriters", "synonyms", "--pairs", 50, "--out", "ours")
    assert "lost meaning" in made.stdout and "machine-made" in made.stderr
    first = plagdet("encoder", "pretrain", *TEXTS, "--scratch", "--spans", "--steps=2", "--out=a")
    second = plagdet("encoder", "finetune", "ours", "--from", "a", "--steps", 2, "--out", "b")
    assert first.stdout.startswith("2 steps") and second.stdout.startswith("2 steps")
    fitted = plagdet("train", "ours", "--encoder=b", "--features=ngrams,contextual", "--out=m")
    assert "ours (machine-made)" in fitted.stdout
    pair = PAIRS / "susp/1-verbatim.txt", SOURCES / "source-1.txt"
    assert json.loads(plagdet("compare", *pair, "--model", "m", "--json").stdout)["flagged"]


def test_the_light_rewriters_never_import_pytorch(tmp_path):
    code = "import sys; sys.modules['torch'] = None; from plagdet.cli import main; main()"
    options = "--rewriters", "verbatim,synonyms", "--pairs", "30", "--out", tmp_path / "ours"
    subprocess.run([sys.executable, "-c", code, "synthesize", *TEXTS, *options], check=True)
    assert (tmp_path / "ours/machine-made.json").is_file()


@pytest.mark.parametrize("job", JOBS)
def test_a_missing_extra_gets_the_command_that_installs_it(job, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "accelerate", None)
    message = refusal(*job, "--out", tmp_path / "out")
    assert 'pip install ".[training]"' in message and not any(tmp_path.iterdir())
    assert ("--rewriters verbatim,synonyms" in message) == (job[0] == "synthesize")


@pytest.mark.parametrize("job", JOBS)
def test_a_model_that_is_not_there_gets_a_remedy(job, tmp_path):
    option = "--rewriters=masked=" if job[0] == "synthesize" else "--from="
    assert "give a folder" in refusal(*job, f"{option}./no/such/model", "--out", tmp_path / "out")
    (tmp_path / "empty").mkdir()
    assert "lacks config.json" in refusal(
        *job, f"{option}{tmp_path}/empty", "--out", tmp_path / "o"
    )


def test_without_the_stock_encoder_no_option_of_other_commands_is_suggested(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAGDET_ENCODER", "./no/such/model")
    message = refusal("synthesize", ESSAYS, "--rewriters=synonyms", "--out", tmp_path / "out")
    assert "set PLAGDET_ENCODER" in message and "--features" not in message


def test_a_model_that_could_not_be_exported_is_refused_at_the_start(tmp_path):
    options = "--from", "google-t5/t5-small", "--out", tmp_path / "out"
    assert "Start from a BERT" in refusal("encoder", "pretrain", *TEXTS, *options)


@pytest.mark.parametrize(
    ("job", "cause"),
    [
        (("synthesize", SOURCES / "source-1.txt"), "too little text"),
        (("encoder", "pretrain", SOURCES / "source-1.txt"), "too little text"),
        (("encoder", "finetune", PAIRS), "too few reworded sentences"),
        (("encoder", "finetune", ESSAYS), "is not a corpus"),
        (("synthesize", "missing.txt"), "missing.txt"),
    ],
)
def test_too_little_to_learn_from_is_refused(job, cause, tmp_path):
    assert cause in refusal(*job, "--out", tmp_path / "out") and not any(tmp_path.iterdir())


def test_the_output_never_lands_on_or_among_the_texts(tmp_path):
    texts = shutil.copytree(ESSAYS, tmp_path / "texts")
    for out in (texts, texts / "pairs", tmp_path):
        assert "overlaps the input" in refusal("synthesize", texts, "--out", out)
    assert "would be lost" in refusal("encoder", "pretrain", SOURCES, "--out", texts)
    assert "Cannot write" in refusal("synthesize", texts, "--out", tmp_path / "no/such")


@pytest.mark.parametrize(
    "options",
    [
        ("synthesize", ESSAYS, "--rewriters", "thesaurus"),
        ("synthesize", ESSAYS, "--rewriters", "synonyms=gpt2"),
        ("encoder", "pretrain", ESSAYS, "--scratch", "--from", "other"),
        ("encoder", "pretrain", ESSAYS, "--epochs", 1, "--steps", 1),
        ("encoder", "finetune", PAIRS, "--learning-rate", "nan"),
    ],
)
def test_wrong_usage_ends_with_status_2(options, tmp_path):
    assert plagdet(*options, "--out", tmp_path / "out").exit_code == 2
