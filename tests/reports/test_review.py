import json
import random
from dataclasses import replace

import pytest

from plagdet.errors import UnreadableError
from plagdet.reports.csv import to_csv
from plagdet.reports.html import class_view, pair_view, to_html
from plagdet.reports.json import to_json
from plagdet.review.decisions import Review
from plagdet.review.saved import VERSION, open_review, save_review


@pytest.fixture
def review(report):
    return Review.of(report)


@pytest.fixture
def strongest(review):
    passage = review.report.comparisons[1].passages[0]
    return review.match(1, passage.suspect, passage.source)


def test_a_dismissed_match_stops_counting_but_stays_on_record(review, strongest):
    report = review.dismissing(strongest).report
    pair = report.comparisons[1]
    assert (pair.flagged, pair.coverage("suspect"), report.groups) == (False, 0, ())
    assert [match.reason for match in pair.excluded] == ["quoted", "dismissed"]
    assert report.comparisons[2].flagged


def test_every_decision_can_be_undone(review, strongest):
    for undone in (
        review.dismissing(strongest).restoring(strongest),
        review.hiding_names().hiding_names(False),
        review.at(0.3).at(0.7),
    ):
        assert to_json(undone.report) == to_json(review.report)


def test_hidden_names_are_in_no_output(review):
    report = review.hiding_names().report
    pages = [to_json(report), to_csv(report), to_html(report), class_view(report)]
    pages += [view(pair) for pair in report.pairs for view in (to_html, pair_view)]
    for name in ("Ada", "Núñez", "Oduya", "Cleo", "Stone", "Fay", "Quill", "essay.txt"):
        assert not [page for page in pages if name in page]


def test_hiding_names_changes_no_figure_and_no_other_word(review):
    def figures(report):
        return [(s.coverage, s.probability, len(s.documents)) for s in report.submissions]

    hidden = review.hiding_names().report
    assert sorted(figures(hidden)) == sorted(figures(review.report))
    assert hidden.pairs[0].suspect.text.startswith("By XXX XXXXX, with thanks to XXX XXXXX\n\na c")


def test_a_name_is_hidden_though_the_course_system_ran_it_together(report):
    ada = replace(report.documents[0], author="núñezada")
    hidden = Review.of(replace(report, documents=(ada,), comparisons=(), common=())).hiding_names()
    assert hidden.report.documents[0].text.startswith("By XXX XXXXX,")


def test_a_title_as_a_file_name_hides_no_ordinary_word(report):
    text = "The lamp is lit by night."
    titled = replace(report.documents[0], name="The lamp.txt", author="The lamp", text=text)
    hidden = Review.of(replace(report, documents=(titled,), comparisons=(), common=()))
    assert hidden.hiding_names().report.documents[0].text == text


def test_a_saved_review_reopens_as_it_was(review, strongest):
    review = review.dismissing(strongest).at(0.45)
    for saved in (review, review.hiding_names(), Review.of(review.scanned.pairs[0])):
        reopened = open_review(save_review(saved).encode(), "review")
        assert to_html(reopened.result) == to_html(saved.result)
    assert open_review(save_review(review).encode(), "r").restoring(strongest).report.groups


def test_a_review_from_a_newer_version_says_so(review):
    newer = json.loads(save_review(review)) | {"version": VERSION + 1}
    with pytest.raises(UnreadableError, match="newer"):
        open_review(json.dumps(newer).encode(), "review")


@pytest.mark.parametrize("content", [b"", b"\xff\x00", b"[]", b"{}", b"[" * 100_000])
def test_other_files_are_refused_as_reviews(content):
    with pytest.raises(UnreadableError, match="not a saved review"):
        open_review(content, "review")


def test_a_review_with_half_of_a_footnotes_place_is_refused(review):
    saved = json.loads(save_review(review))
    saved["documents"][0]["note_pages"] = [[1]]
    with pytest.raises(UnreadableError, match="damaged"):
        open_review(json.dumps(saved).encode(), "review")


def test_a_damaged_review_is_refused_or_shown_but_never_crashes(review, strongest):
    text, rng = save_review(review.dismissing(strongest)), random.Random(0)
    refused = 0
    for _ in range(300):
        saved = holder = json.loads(text)
        while True:
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (isinstance(holder[key], dict | list) and holder[key]) or rng.random() < 0.1:
                break
            holder = holder[key] if rng.random() < 0.9 else saved
        holder[key] = rng.choice([None, -1, 10**6, 10**400, 0.5, "x", "", [], {}, [[1]], True])
        try:
            report = open_review(json.dumps(saved).encode(), "review").hiding_names().report
        except UnreadableError:
            refused += 1
        else:
            to_html(report), to_json(report), [pair_view(pair) for pair in report.comparisons]
    assert refused > 150


@pytest.mark.parametrize(
    ("file", "author"),
    [
        ("nunezada_1_2_essay.txt", "nunezada"),
        ("ada_nunez.txt", "ada_nunez"),
        ("Ada Núñez - Essay 2.txt", "Ada Núñez - Essay 2"),
    ],
)
def test_a_name_is_hidden_without_its_accents_or_beside_a_title(report, file, author):
    ada = replace(report.documents[0], name=file, author=author)
    hidden = Review.of(replace(report, documents=(ada,), comparisons=(), common=())).hiding_names()
    assert hidden.report.documents[0].text.startswith("By XXX XXXXX, with thanks")
