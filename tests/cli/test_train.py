import json
import shutil

import pytest
from typer.testing import CliRunner

from plagdet import PlagdetError
from plagdet.cli import app
from plagdet.corpora import PAIRS

ALL = "words,ngrams,synonyms,embeddings,contextual"
LABELLED = PAIRS.with_name("labelled.csv")


def plagdet(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def test_train_writes_a_model_for_compare_and_tests_it_beside_the_shipped_one(tmp_path):
    done = plagdet("train", LABELLED, "--features", ALL, "--out", tmp_path / "own.json")
    starts = [line.split()[0] for line in done.stdout.splitlines() if " of 14 " in line]
    assert done.exit_code == 0 and starts == ["shipped", "new"] and "this corpus" in done.stdout
    pair = PAIRS / "susp/1-verbatim.txt", PAIRS / "src/source-1.txt"
    found = json.loads(plagdet("compare", *pair, "--json", "--model", tmp_path / "own.json").stdout)
    assert found["flagged"] and found["settings"]["model"] == "own.json"


def test_train_says_when_nothing_could_be_held_out(tmp_path):
    done = plagdet(
        "train", PAIRS.with_name("class"), "--features", "words", "--out", tmp_path / "m"
    )
    assert done.exit_code == 0 and "too small to hold" in done.stdout


def test_a_failed_run_leaves_the_old_model_as_it_was(tmp_path):
    (model := tmp_path / "own.json").write_text("the old model")
    (corpus := tmp_path / "pairs.csv").write_text("suspect,source,label\na.txt,b.txt,yes\n")
    done = plagdet("train", corpus, "--out", model)
    assert isinstance(done.exception, PlagdetError) and "row 2" in str(done.exception)
    assert model.read_text() == "the old model" and len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("command", [("train", "--out"), ("ablate", "--html")])
def test_an_output_never_replaces_a_text_that_the_csv_names(tmp_path, command):
    samples = shutil.copytree(PAIRS.parent, tmp_path / "samples")
    before = (text := samples / "pairs/src/source-7.txt").read_bytes()
    done = plagdet(*command, text, samples / "labelled.csv")
    assert "one of the corpus's texts" in str(done.exception) and text.read_bytes() == before
