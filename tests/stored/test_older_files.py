"""Files that a release wrote, and that every later one must open. Never make them again."""

import json
from pathlib import Path

import pytest

import plagdet
from plagdet import api
from plagdet.detection.model import load_model
from plagdet.embeddings import load_vectors
from plagdet.reports.html import to_html
from plagdet.review.saved import open_review, save_review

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


@pytest.mark.parametrize(("hidden", "first"), [(False, "assignment.txt"), (True, "(name hidden)")])
def test_wording_marked_in_version_1_excuses_what_it_did_then_and_can_be_undone(hidden, first):
    saved = json.loads((FILES / "review-1.plagdet").read_bytes())
    marked = saved["documents"][0]["text"][:500]
    saved["review"]["assignment"], saved["hide_names"] = [marked], hidden
    review = open_review(json.dumps(saved).encode(), "review")
    assert len(review.report.flagged_pairs) == 8
    assert review.report.settings.template == f"{first}; Wording marked by the reviewer"
    assert to_html(open_review(save_review(review).encode(), "r").report) == to_html(review.report)
    assert len(review.unmarking(marked, None).report.flagged_pairs) == 12


def test_a_review_of_version_1_can_be_checked_again():
    review = open_review((FILES / "review-1.plagdet").read_bytes(), "review")
    with api.detecting(jobs=1) as detector:
        report = review.marking(review.report.documents[0].text[-60:], detector).report
    assert report.flagged_pairs and report.not_checked == review.report.not_checked
    assert any(m.reason == "dismissed" for pair in report.comparisons for m in pair.excluded)


def test_a_review_of_version_2_opens_with_its_checks_and_decisions():
    review = open_review((FILES / "review-2.plagdet").read_bytes(), "review")
    report = review.report
    assert (review.assignment, report.settings.threshold) == (("Gooseberries ripen late",), 0.6)
    assert (report.set_reading, report.earlier_work) == ("given", ("2025/essay.txt",))
    assert report.templates[0].text == "Describe a night at the lighthouse."
    assert [pair.passages[0].credit for pair in report.flagged_pairs] == ["none", "cited"]
    assert [(m.reason, m.origin) for pair in report.comparisons for m in pair.excluded] == [
        ("shared-source", "book.txt"),
        ("dismissed", None),
        ("cited", None),
    ]
    assert [(common.in_doubt, common.counted) for common in report.common] == [(True, True)]
    earlier = review.counting_common(False, None).report
    assert len(earlier.flagged_pairs) == 1 and "At 0.5, 5 of 2,000" in to_html(earlier)


def test_a_review_of_version_3_opens_with_its_notes_and_left_out_sources():
    review = open_review((FILES / "review-3.plagdet").read_bytes(), "review")
    assert (review.also_hidden, review.read_students) == (("Quill",), ("Ada",))
    assert review.report.notes == {"Ada": "Seen on Friday"}
    assert review.report.labels == {"old.txt": "2025"}
    (pair,) = review.report.dismissed_pairs
    assert [(m.reason, m.note) for m in pair.excluded] == [("left-out", "Her own work")]
    (passage,) = review.leaving_out([0], False).report.pairs[0].passages
    assert (passage.ladder, passage.slips) == ({"words": 0.9}, ("hamer",))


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


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_stored_model_still_finds_a_copy_and_clears_a_stranger(version):
    pairs = Path(__file__).parents[2] / "corpora" / "pairs"
    copy, model = pairs / "susp" / "4-reworded.txt", FILES / f"model-{version}.json"
    assert plagdet.compare(copy, pairs / "src" / "source-4.txt", model=model).flagged
    assert not plagdet.compare(copy, pairs / "src" / "source-1.txt", model=model).flagged


def test_a_stored_model_keeps_its_false_alarms_and_an_older_one_has_none():
    assert load_model(FILES / "model-1.json").false_alarms == ()
    (rate,) = load_model(FILES / "model-2.json").false_alarms
    assert (rate.kind, rate.pairs, rate.flagged) == ("lone-pair", 1000, (9, 4))
