import random
from dataclasses import replace

import pytest
from lxml import html

from plagdet.errors import UnreadableError
from plagdet.features.thesaurus import are_synonyms
from plagdet.reading import read
from plagdet.reports.charts import spread
from plagdet.reports.findings import findings, pieces
from plagdet.reports.html import class_view, pair_view, to_html
from plagdet.reports.likeness import likeness
from plagdet.results import SIDES, Exclusion, Report
from plagdet.review.decisions import Review
from plagdet.text.span import Span


def test_words_in_a_passage_are_identical_synonyms_or_reworded():
    one = ["the", "large", "house", "stood", "on", "a", "windy", "hill"]
    other = ["the", "big", "house", "stood", "on", "a", "green", "hill"]
    expected = ["same", "synonym", "same", "same", "same", "same", "reworded", "same"]
    assert likeness(one, other, are_synonyms) == (expected, expected)


def test_moved_clauses_are_still_identical():
    first, second = ["we", "left", "early"], ["since", "rain", "fell", "all", "day", "long"]
    assert set(likeness(first + second, second + first, are_synonyms)[0]) == {"same"}


@pytest.mark.parametrize("seed", range(30))
def test_marking_never_changes_a_text_however_matches_overlap(report, seed):
    rng, pair = random.Random(seed), report.pairs[0]

    def anywhere():
        return {s: Span(*sorted(rng.sample(range(len(getattr(pair, s).text)), 2))) for s in SIDES}

    matches = [replace(pair.matches[0], probability=rng.random(), **anywhere()) for _ in range(4)]
    pair = replace(
        pair, matches=tuple(matches), excluded=(Exclusion(reason="common", **anywhere()),)
    )
    found = findings(pair)
    for side in SIDES:
        document = getattr(pair, side)
        cut = [(p, "".join(text for _, text in p.runs)) for p in pieces(document, side, found)]
        assert "".join(text for _, text in cut) == document.text
        for finding in found:
            marked = "".join(text for piece, text in cut if finding in piece.findings)
            assert marked == document[finding.span(side)]


def test_markup_in_a_text_or_a_name_stays_text(twins):
    hostile = '"><blink onclick=x>a<blink> &amp; {{ 7*7 }}'
    report = twins(hostile, hostile)
    (pair,) = report.pairs
    for page in (to_html(report), to_html(pair), class_view(report), pair_view(pair)):
        tree = html.fromstring(page)
        assert not tree.xpath("//blink | //*[@onclick]")
        assert hostile in tree.text_content()


def test_a_pairs_report_holds_what_a_hearing_needs(report):
    pair = report.pairs[0]
    text = html.fromstring(to_html(pair)).text_content()
    for needed in (pair.suspect.sha256, pair.source.sha256, "page 2", "Cited quotation"):
        assert needed in text
    for needed in ("Hidden text", "who copied whom", "plagdet 0.", "Threshold"):
        assert needed in text


def test_a_pairs_report_holds_nothing_of_other_students(report):
    page = to_html(report.pairs[0], report)
    assert not [word for word in ("Cleo", "Marmalade", "Dev ", "Eli ", "Fay") if word in page]


def test_a_class_report_shows_the_text_of_what_was_dismissed(report):
    near = report.comparisons[0].matches[0]
    review = Review.of(report)
    page = to_html(review.dismissing(review.match(0, near.suspect, near.source)).report)
    assert "Dismissed by the reviewer" in page and "paraffin" in page


def test_every_pair_is_in_one_bar_of_the_chart(report):
    bars = [bar for bar in spread(report) if bar.pairs]
    assert [(bar.flagged, bar.near_misses) for bar in bars] == [(0, 1), (1, 0), (1, 0)]
    for bar, probability in zip(bars, (0.5, 0.8, 0.99), strict=True):
        assert bar.low - 1e-9 <= probability <= bar.high + 1e-9


def test_a_scan_of_two_files_is_not_called_a_class(report):
    assert "Within a class" in to_html(report)
    pair = report.pairs[0]
    assert "Within a class" in to_html(pair, report)
    assert "As a lone pair" in to_html(Report.of(pair))
    assert "As a lone pair" in to_html(pair, Report.of(pair))


@pytest.mark.parametrize(
    ("page_starts", "shown"),
    [((0,), "A flat-bottomed boat came in.\n\n灯塔很高。"), ((), None)],
)
def test_a_pdfs_lines_flow_and_a_text_files_stay(twins, page_starts, shown):
    text = "A flat-\nbottomed boat\ncame in.\n\n灯塔\n很高。"
    (pair,) = twins("essay", text).pairs
    pair = replace(pair, suspect=replace(pair.suspect, page_starts=page_starts))
    (mark, _) = html.fromstring(pair_view(pair)).xpath("//div[contains(@class, 'text')]/mark")
    assert mark.text_content() == (shown or text)


def test_a_report_that_was_left_among_the_essays_is_not_taken_for_one(report):
    for result in (report, report.pairs[0]):
        with pytest.raises(UnreadableError, match="plagdet wrote"):
            read(to_html(result).encode(), "report.html")
