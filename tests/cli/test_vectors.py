import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from plagdet import PlagdetError
from plagdet.cli import app
from plagdet.corpora import ESSAYS

ROYALS = "man 1 0 0\nwoman 1 1 0\nKing 1 0 1\nqueen 1 1 1\napple 0 0 -1\n"


def vectors(*arguments):
    return CliRunner().invoke(app, ["vectors", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def royals(tmp_path):
    (tmp_path / "royals.txt").write_text(ROYALS)
    return tmp_path / "royals.txt"


def test_vectors_trained_on_a_folder_are_written_as_text_and_evaluated(tmp_path):
    out = tmp_path / "class.txt"
    vectors("train", ESSAYS, "--method", "lsa", "--dimensions", 10, "--out", out)
    header, *rows = out.read_text("utf-8").splitlines()
    assert header == f"{len(rows)} 10"
    scores = json.loads(vectors("evaluate", out, "--json").stdout)
    assert [score["total"] for score in scores.values()] == [353, 999, 19_544]
    assert 0 < scores["simlex999"]["covered"] < 999


def test_neighbours_analogies_and_similarity_are_printed(royals):
    assert vectors("nearest", royals, "Queen", "--count", 1).stdout.split() == ["0.816", "woman"]
    answers = json.loads(vectors("analogy", royals, "man", "king", "woman", "--json").stdout)
    assert [answer["word"] for answer in answers] == ["queen", "apple"]
    assert vectors("similarity", royals, "man", "king", "--measure", "jaccard").stdout == "0.5000\n"


def test_own_ratings_are_scored_with_their_coverage(royals, tmp_path):
    mine = tmp_path / "mine.csv"
    mine.write_text("king,queen,9\nman,queen,5\nking,apple,1\nking,pear,1\n")
    assert "1.000  (3 of 4 covered)" in vectors("evaluate", royals, "--ratings", mine).stdout


def test_a_word_is_shown_in_the_pieces_that_were_learnt(tmp_path):
    vectors("subwords", ESSAYS, "--out", tmp_path / "pieces.json")
    assert vectors("split", tmp_path / "pieces.json", "The", "theж").stdout == "the\nthe ж\n"


def test_a_word_in_two_senses_is_far_from_equal():
    sentences = "The bat flew from its cave.", "He swung the bat at the ball."
    assert float(vectors("context", *sentences, "--word", "bat").stdout) < 0.2


def test_bad_input_writes_nothing(royals, tmp_path):
    (empty := tmp_path / "empty").mkdir()
    for text, out, cause in [
        (empty, tmp_path / "out", "no words"),
        (tmp_path / "missing", tmp_path / "out", "Check the path"),
        (royals, royals, "one of the inputs"),
    ]:
        with pytest.raises(PlagdetError, match=cause):
            vectors("train", text, "--method", "lsa", "--out", out)
    assert vectors("train", royals, "--method", "bert", "--out", tmp_path / "out").exit_code == 2
    assert vectors("evaluate", royals, "--measure", "euclid").exit_code == 2
    assert sorted(tmp_path.iterdir()) == [empty, royals] and royals.read_text() == ROYALS


def test_converted_vectors_are_used_without_the_training_libraries(royals, tmp_path):
    vectors("convert", royals, "--out", tmp_path / "royals")
    command = [sys.executable, "-X", "importtime", "-m", "plagdet.cli", "vectors", "nearest"]
    done = subprocess.run([*command, tmp_path / "royals", "man"], capture_output=True, check=True)
    assert b"woman" in done.stdout
    imported = {line.split()[-1].partition(b".")[0] for line in done.stderr.splitlines()}
    assert b"numpy" in imported and not imported & {b"gensim", b"sklearn", b"torch"}
