import csv
import json
import shutil

from typer.testing import CliRunner

from plagdet.cli import app
from plagdet.corpora import CLASS, PAIRS

LEXICAL = "--subsets", "words", "--subsets", "words,ngrams"


def ablate(*arguments):
    return CliRunner().invoke(app, ["ablate", *map(str, arguments)])


def test_json_spreadsheet_and_chart_give_the_same_figures(tmp_path):
    files = "--csv", tmp_path / "rows.csv", "--html", tmp_path / "chart.html"
    done = ablate(PAIRS, *LEXICAL, "--folds", 2, "--textbook", "--json", *files)
    rows = json.loads(done.stdout, parse_constant=int)["rows"]
    cells = list(csv.DictReader((tmp_path / "rows.csv").read_text("utf-8-sig").splitlines()))
    assert [row["features"] for row in rows] == ["words", "words,ngrams", "textbook"]
    assert [float(row["f1"]) for row in cells] == [round(row["f1"], 4) for row in rows]
    assert rows[2]["pan"] is None and cells[2]["pan"] == ""
    assert f"{rows[1]['pan']:.3f} [" in (tmp_path / "chart.html").read_text("utf-8")


def test_a_users_labels_stay_text_in_every_output(tmp_path):
    corpus, kind = shutil.copytree(CLASS, tmp_path / "=1+1"), "<b>[/x]"
    listing = corpus / "copies.csv"
    listing.write_text(listing.read_text().replace("verbatim", kind))
    files = "--csv", tmp_path / "rows.csv", "--html", tmp_path / "chart.html"
    done = ablate(PAIRS, "--test", corpus, *LEXICAL, *files)
    assert kind in done.stdout and "+ ngrams" in done.stdout
    assert "\n'=1+1," in (tmp_path / "rows.csv").read_text("utf-8")
    page = (tmp_path / "chart.html").read_text("utf-8")
    assert "&lt;b&gt;" in page and kind not in page


def test_an_unknown_subset_is_wrong_usage():
    done = ablate(PAIRS, "--subsets", "wrods")
    assert done.exit_code == 2 and "left-out" in done.stderr
