"""Files that a release wrote, and that every later one must open. Never make them again."""

from pathlib import Path

import pytest

import plagdet
from plagdet.embeddings import load_vectors
from plagdet.reports.html import to_html
from plagdet.review.saved import open_review

FILES = Path(__file__).with_name("files")


def test_a_review_of_version_1_opens_with_its_texts_findings_and_decisions():
    review = open_review((FILES / "review-1.plagdet").read_bytes(), "review")
    report = review.report
    assert (report.settings.threshold, report.settings.template) == (0.45, "assignment.txt")
    assert review.assignment == ("Answer in your own words and cite every source",)
    assert len(report.flagged_pairs) == 12
    assert len(review.restoring(*review.dismissed).report.flagged_pairs) == 13

    pairs = {(pair.suspect.author, pair.source.name): pair for pair in report.comparisons}
    assert [e.reason for e in pairs["Ada Núñez", "across-pages.pdf"].excluded] == ["dismissed"]
    assert pairs["Ben Oduya", "block-quotation.docx"].passages[0].quoted_by == "source"
    pair = pairs["Ben Oduya", "across-pages.pdf"]
    (passage,) = pair.passages
    assert pair.source[passage.source].startswith("The first lighthouse on the reef")
    assert (passage.kind, pair.source.page(passage.source.start)) == ("verbatim", 2)
    assert [notice.kind for notice in report.sources[0].notices] == ["hidden-text"]

    page = to_html(report)
    assert "Eli Stone" in page and "I declare that this is my own work" in page


@pytest.mark.parametrize(
    ("name", "method"), [("dense", "lsa"), ("sparse", "pmi"), ("letter-runs", "fasttext")]
)
def test_vectors_of_version_1_open(name, method):
    vectors = load_vectors(FILES / f"{name}-1.npz")
    assert (vectors.method, vectors.is_sparse) == (method, name == "sparse")
    assert {word: vectors[word].tolist() for word in vectors.words} == {
        "paris": [1, 2],
        "café": [-3, 0.5],
        "東京": [0, 4],
    }


def test_what_is_worked_out_from_stored_vectors_stays_the_same():
    """A model that was fitted with them depends on it."""
    assert load_vectors(FILES / "letter-runs-1.npz")["cafés"] == pytest.approx([44 / 9, 53 / 9])
    projected = load_vectors(FILES / "sparse-1.npz").dense(["paris"])
    assert projected[0, :3] == pytest.approx([-0.02906191, -0.08718573, 0.08718573])


def test_a_model_of_version_1_still_finds_a_copy_and_clears_a_stranger():
    pairs = Path(__file__).parents[2] / "corpora" / "pairs"
    copy, model = pairs / "susp" / "4-reworded.txt", FILES / "model-1.json"
    assert plagdet.compare(copy, pairs / "src" / "source-4.txt", model=model).flagged
    assert not plagdet.compare(copy, pairs / "src" / "source-1.txt", model=model).flagged
