"""What a review can be downloaded as."""

import re
from collections.abc import Callable

import streamlit as st

from plagdet.reports.csv import to_csv
from plagdet.reports.html import to_html
from plagdet.reports.json import to_json
from plagdet.reports.wording import who
from plagdet.results import Comparison
from plagdet.review.decisions import Review
from plagdet.review.saved import save_review

LONGEST_NAME = 30


def downloads(review: Review, opened: int | None) -> None:
    report = review.report
    if opened is not None:
        pair = report.comparisons[opened]
        _offer(
            "Report on this pair",
            "To read or print. It holds nothing of anyone else.",
            _file_name(pair),
            lambda: to_html(pair, report),
        )
    if not review.lone_pair:
        _offer(
            "Report on the class",
            "To read or print, with every flagged passage.",
            "class-report.html",
            lambda: to_html(report),
        )
    _offer("Spreadsheet", "CSV, with a row for each pair.", "pairs.csv", lambda: to_csv(report))
    _offer("JSON", "For other programs.", "results.json", lambda: to_json(review.result))
    _offer(
        "Save review",
        "To reopen later. It holds every text and name.",
        "review.plagdet",
        lambda: save_review(review),
    )


def _file_name(pair: Comparison) -> str:
    """With both names, so that one student's report is not sent to another."""
    names = " and ".join(who(document)[:LONGEST_NAME] for document in (pair.suspect, pair.source))
    return re.sub(r'[\x00-\x20"*./:<>?\\|\ud800-\udfff]+', "-", f"report {names}") + ".html"


def _offer(label: str, note: str, name: str, content: Callable[[], str]) -> None:
    with st.container(gap="xxsmall", width=300):
        st.download_button(
            label,
            lambda: content().encode(errors="replace"),
            name,
            on_click="ignore",
            width="stretch",
        )
        st.caption(note)
