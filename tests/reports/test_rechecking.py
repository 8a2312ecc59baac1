"""Decisions that check the texts again, with the real detector."""

import json
from dataclasses import replace

import pytest

import plagdet
from plagdet import api
from plagdet.corpora import ASSIGNMENT, ESSAYS, PAIRS
from plagdet.errors import PlagdetError
from plagdet.reading import NotChecked
from plagdet.reports.html import to_html
from plagdet.reports.json import to_json
from plagdet.review.decisions import Review
from plagdet.review.rechecking import MARKED, weights_sha256
from plagdet.review.saved import open_review, save_review
from plagdet.text.document import Document, Notice
from plagdet.text.span import Span

QUICK = {"features": ["words", "ngrams"], "jobs": 1}
COPY = PAIRS / "susp/1-verbatim.txt", PAIRS / "src/source-1.txt"
UNRELATED = " ".join((ESSAYS / "hugo.txt").read_text("utf-8").split()[:7])


@pytest.fixture
def detector():
    with api.detecting(jobs=1) as detector:
        yield detector


@pytest.fixture(scope="module")
def review():
    return Review.of(plagdet.scan(ESSAYS, template=ASSIGNMENT, **QUICK))


def copied(pair):
    return pair.suspect[pair.passages[0].suspect]


@pytest.mark.parametrize("share", [0.3, 0.95, 1])
def test_marking_in_a_lone_pair_gives_what_a_template_gives(detector, share):
    templates = (plagdet.read(ASSIGNMENT),)
    pair = plagdet.compare(*COPY, template=templates, **QUICK)
    words = copied(pair).split()
    text = " ".join(words[: round(share * len(words))])
    given = plagdet.compare(*COPY, template=[*templates, Document.from_text(text, MARKED)], **QUICK)
    assert to_json(Review.of(pair, templates).marking(text, detector).result) == to_json(given)
    assert given.flagged == (share < 0.5)


def test_marking_in_a_class_gives_what_a_template_gives(review, detector):
    text = copied(review.report.pairs[0])
    given = plagdet.scan(ESSAYS, template=[ASSIGNMENT, Document.from_text(text, MARKED)], **QUICK)
    marked = review.marking(text, detector).report
    assert to_json(marked) == to_json(replace(given, marked_wording=(text,)))
    assert len(given.flagged_pairs) < len(review.report.flagged_pairs)


def test_undoing_gives_back_the_earlier_result_without_a_check(review, detector):
    text = copied(review.report.pairs[0])
    once = review.marking(UNRELATED, detector)
    twice = open_review(save_review(once.marking(text, detector)).encode(), "review")
    assert to_json(twice.unmarking(text, None).report) == to_json(once.report)
    assert to_json(once.unmarking(UNRELATED, None).report) == to_json(review.report)
    counting = review.counting_common(True, detector)
    assert counting.report.settings.count_common
    assert to_json(counting.counting_common(False, None).report) == to_json(review.report)


def test_a_new_check_keeps_unread_files_notices_the_threshold_and_hidden_names(detector):
    report = plagdet.scan(ESSAYS, **QUICK)
    noted = replace(report.documents[0], notices=(Notice("already-archived", "Since May."),))
    report = replace(
        report,
        documents=(noted, *report.documents[1:]),
        not_checked=(NotChecked("zoe.pdf", "It is locked."),),
    )
    again = Review.of(report).at(0.9).hiding_names().marking(UNRELATED, detector).report
    assert (len(again.not_checked), again.settings.threshold) == (1, 0.9)
    assert "Since May." in to_json(again) and "amara" not in to_json(again)


def test_a_dismissal_outlives_a_check_that_moves_the_ends_of_its_match(detector):
    review = Review.of(plagdet.compare(*COPY, **QUICK))
    (passage,) = review.result.passages
    review = review.dismissing(review.match(0, passage.suspect, passage.source))
    again = review.marking(" ".join(copied(review.scanned.pairs[0]).split()[:20]), detector)
    (moved,) = (match for match in again.result.excluded if match.reason == "dismissed")
    assert not again.result.flagged and moved.suspect != passage.suspect
    assert again.restoring(again.match(0, moved.suspect, moved.source)).result.flagged


def test_a_dismissal_does_not_reach_another_match_of_its_pair(review):
    pair = review.report.pairs[0]
    elsewhere = review.match(review.report.comparisons.index(pair), Span(0, 1), Span(0, 1))
    assert to_json(review.dismissing(elsewhere).report) == to_json(review.report)


def test_a_saved_review_holds_the_new_check_and_each_text_once(review, detector):
    marked = review.marking(copied(review.report.pairs[0]), detector)
    saved = save_review(marked)
    assert to_html(open_review(saved.encode(), "review").report) == to_html(marked.report)
    assert len(json.loads(saved)["texts"]) == len(review.report.documents) + 2


def test_another_model_is_refused(review, detector):
    renamed = replace(detector, model=replace(detector.model, name="ours.json"))
    with pytest.raises(PlagdetError, match=r"ours\.json is in use"):
        review.marking(UNRELATED, renamed)
    with pytest.raises(PlagdetError, match="other weights"):
        replace(review, weights_sha256="0" * 64).marking(UNRELATED, detector)
    known = replace(review, weights_sha256=weights_sha256(api.model_from(None)))
    assert known.marking(UNRELATED, detector).assignment == (UNRELATED,)


def test_a_second_check_encodes_no_sentence_again(detector):
    stages = []
    resources = replace(detector.resources, progress=lambda stage, *_: stages.append(stage))
    detector = replace(detector, resources=resources)
    review = Review.of(plagdet.compare(*COPY)).marking(COPY[0].read_text("utf-8")[:60], detector)
    assert "Reading for meaning" in stages
    stages.clear()
    review.counting_common(True, detector)
    assert "Reading for meaning" not in stages
