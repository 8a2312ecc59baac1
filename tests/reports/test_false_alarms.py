from dataclasses import replace

import pytest

from plagdet.reports.false_alarms import NOT_MEASURED, false_alarms
from plagdet.reports.html import to_html
from plagdet.results import FalseAlarms

RATES = (
    FalseAlarms("lone-pair", 500, (0.5, 0.7), (9, 4)),
    FalseAlarms("one-prompt", 30_000, (0.5, 0.7), (6, 3)),
    FalseAlarms("own-subjects", 1_000, (0.5, 0.7), (2, 1)),
    FalseAlarms("reading-given", 20_000, (0.5, 0.7), (30, 10)),
    FalseAlarms("reading-missing", 20_000, (0.5, 0.7), (60, 25)),
)


def measured(result, rates=RATES, **settings):
    return replace(result, settings=replace(result.settings, false_alarms=rates, **settings))


@pytest.mark.parametrize(
    ("set_reading", "said"),
    [
        ("given", "At 0.7, 10 of 20,000"),
        ("missing", "At 0.7, 25 of 20,000"),
        (None, "At 0.7, from 3 of 30,000 to 25 of 20,000"),
    ],
)
def test_a_class_gets_the_rate_of_its_kind_or_else_the_range(report, set_reading, said):
    report = replace(measured(report), set_reading=set_reading)
    assert said in to_html(report) and said in to_html(measured(report.pairs[0]), report)


def test_a_lone_pair_gets_its_own_rate_at_no_stricter_threshold(report):
    assert false_alarms(measured(report.pairs[0])).startswith("At 0.7, 4 of 500")
    assert false_alarms(measured(report.pairs[0]).at(0.69)).startswith("At 0.5, 9 of 500")


def test_no_rate_is_quoted_for_what_was_not_measured(report):
    for result in (
        report,
        measured(report).at(0.4),
        measured(report, count_quotes=True),
        measured(report.pairs[0], RATES[1:]),
        replace(measured(report, RATES[:3]), set_reading="given"),
    ):
        assert false_alarms(result) == NOT_MEASURED
