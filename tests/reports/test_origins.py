"""What every view says of credit, of shared sources and of text that much of the class has."""

import io
import json
from dataclasses import replace

import pytest
from lxml import html
from rich.console import Console

from plagdet.reports import terminal
from plagdet.reports.csv import to_csv
from plagdet.reports.html import class_view, pair_view, to_html
from plagdet.reports.json import to_json
from plagdet.reports.repeats import MOST_REPEATS
from plagdet.results import CommonText, Comparison, Exclusion, Passage, Report
from plagdet.review.decisions import Review
from plagdet.text.document import Document
from plagdet.text.span import Span

READING = "Ms Vane's reading.txt"


def views(result):
    """The text of the terminal, the app and the report."""
    screen = io.StringIO()
    terminal.show(result, Console(file=screen, width=300, color_system=None))
    app = pair_view(result) if isinstance(result, Comparison) else class_view(result)
    pages = (html.fromstring(page).text_content() for page in (app, to_html(result)))
    return [screen.getvalue(), *pages]


def excused(pair, reason, origin=None):
    (match,) = pair.matches
    exclusion = Exclusion(match.suspect, match.source, reason, origin)
    return replace(pair, matches=(), excluded=(exclusion,))


def whole(one, other, settings):
    spans = (Span(0, len(document.text)) for document in (one, other))
    return Comparison(one, other, (Passage(*spans, "verbatim", 0.99, {}),), (), settings)


@pytest.fixture
def seminar(report):
    """Ada and Dev draw on the reading, Ben and Cleo on another text, and Eli paraphrases it."""
    reading = Document.from_text("The keeper's day began at dusk", READING)
    near, flagged, other = report.comparisons
    comparisons = (
        excused(near, "shared-source", READING),
        flagged,
        excused(other, "shared-source"),
        excused(whole(report.documents[-1], reading, report.settings), "cited"),
    )
    return replace(report, sources=(reading,), comparisons=comparisons)


@pytest.mark.parametrize(
    ("credit", "label"),
    [("quoted", "In quotation marks, but not cited"), ("cited", "Cited, but not in quotation")],
)
def test_a_passage_with_some_credit_is_labelled(report, credit, label):
    pair = report.pairs[0]
    assert not any(label in view for view in views(pair) + views(report))
    pair = replace(pair, matches=(replace(pair.matches[0], credit=credit),))
    report = replace(report, comparisons=(pair,))
    assert all(label in view and "teaching" in view for view in views(pair))
    assert all(label in view for view in views(report))
    assert json.loads(to_json(pair))["passages"][0]["credit"] == credit
    assert f",{credit},quoted" in to_csv(report)


@pytest.mark.parametrize(
    ("reason", "origin", "said"),
    [
        ("cited", None, "Cited paraphrase"),
        ("standard", None, "Standard wording"),
        ("shared-source", None, "Shared source"),
        ("shared-source", READING, READING),
    ],
)
def test_an_excluded_match_says_why(report, reason, origin, said):
    pair = excused(report.pairs[0], reason, origin)
    assert all(said in view for view in views(pair))
    (match,) = json.loads(to_json(pair))["excluded"]
    assert (match["reason"], match["origin"]) == (reason, origin)


def test_excused_pairs_are_listed_by_source_and_not_as_pairs(seminar):
    fields = json.loads(to_json(seminar))
    assert len(fields["pairs"]) == 1
    assert [(e["reason"], e["origin"], e["pairs"][0]["a"][:3]) for e in fields["excused"]] == [
        ("shared-source", None, "Ben"),
        ("shared-source", READING, "Ada"),
        ("cited", READING, "Eli"),
        ("quoted", None, "Ada"),
    ]
    for said in (f"Both draw on {READING}", "a text that was not given", "Cited paraphrases of"):
        assert all(said in view for view in views(seminar))
    opened = html.fromstring(class_view(seminar)).xpath("//*[@id='excused']//@data-value")
    assert opened == ["2", "0", "3", "1"]


def test_two_essays_that_are_mostly_the_same_quotations_get_a_line(report):
    line = "mostly the same quotations"
    assert not any(line in view for view in views(report))
    pair = excused(report.comparisons[2], "quoted")
    report = replace(report, comparisons=(pair,))
    assert all(line in view for view in views(pair) + views(report))
    assert len(json.loads(to_json(report))["mostly_quoted"]) == 1


@pytest.mark.parametrize("set_reading", [None, "given", "missing"])
def test_a_missing_reading_is_asked_for_at_the_top(report, set_reading):
    report = replace(report, set_reading=set_reading)
    for view in views(report):
        assert ("surer result" in view.partition("Probability")[0]) == (set_reading == "missing")
    assert ("surer result" in to_html(report.pairs[0], report)) == (set_reading == "missing")
    assert json.loads(to_json(report))["set_reading"] == set_reading


@pytest.mark.parametrize("counted", [False, True])
def test_a_passage_in_doubt_is_a_question_at_the_top(report, counted):
    report = replace(report, common=(replace(report.common[0], in_doubt=True, counted=counted),))
    printed, app, page = views(report)
    for view in (printed, app, page):
        assert view.index("Did you give them this?") < view.index("Probability")
        assert "flags nobody" not in view
        assert ("Has the passage in question" in view) == (not counted)
    assert ("--count-common" in printed) == ("count it as copying" in app) == (not counted)
    assert ("No match: Eli" in printed) == counted
    assert json.loads(to_json(report))["submissions"][-1]["in_doubt"] == (not counted)


def test_hidden_names_cover_origins_templates_earlier_work_and_questions(seminar):
    names = tuple(document.name for document in seminar.documents)
    report = replace(
        seminar,
        common=(CommonText("As Ben Oduya says", names, in_doubt=True), CommonText("By Ada", names)),
        templates=(Document.from_text("Ask Cleo Park", "Mr Quill's task.txt"),),
        earlier_work=(READING,),
    )
    hidden = Review.of(report).hiding_names().report
    pages = [*views(hidden), to_json(hidden), repr(hidden)]
    pages += [view for pair in hidden.comparisons for view in views(pair)]
    for name in ("Vane", "Oduya", "Cleo", "Quill", "Ada", "Stone"):
        assert not [page for page in pages if name in page]
    assert all("Both draw on Source 1" in view for view in views(hidden))


def test_markup_in_a_question_or_an_origin_stays_text(seminar):
    hostile = '"><blink onclick=x>a[/nope]\x1b'
    report = replace(
        seminar,
        common=(CommonText(hostile, (seminar.documents[0].name,), in_doubt=True),),
        comparisons=(excused(seminar.pairs[0], "shared-source", hostile),),
    )
    for page in (class_view(report), to_html(report), pair_view(report.comparisons[0])):
        assert not html.fromstring(page).xpath("//blink | //*[@onclick]")
    assert "\x1b" not in views(report)[0] + views(report.comparisons[0])[0]


def test_a_group_is_drawn_without_the_source_that_its_members_match(report):
    source = Document.from_text("The keeper's day began at dusk", READING)
    lifted = whole(report.documents[0], source, report.settings)
    report = replace(report, sources=(source,), comparisons=(*report.comparisons, lifted))
    assert len(html.fromstring(to_html(report)).xpath("//svg[@class='graph']/circle")) == 3


def test_a_text_that_hundreds_share_is_printed_a_few_times_and_other_pairs_still_are(report):
    text = " ".join(f"word{number}" for number in range(60))
    essays = [Document.from_text(text, f"{number:03}.txt") for number in range(300)]
    pairs = [whole(essays[n], essays[n - k], report.settings) for n in range(300) for k in (1, 2)]
    documents, comparisons = (*essays, *report.documents), (*pairs, *report.comparisons)
    large = Report(documents, (), (), comparisons, (), report.settings)
    page = html.fromstring(to_html(large))
    assert len(page.xpath("//section[@class='pair']")) == MOST_REPEATS + 2
    assert f"{600 - MOST_REPEATS} flagged pairs are left out" in page.text_content()
    assert {link[1:] for link in page.xpath("//a/@href")} <= set(page.xpath("//@id"))
    assert "402 more" in views(large)[0] and "299.txt" in views(large)[0]
