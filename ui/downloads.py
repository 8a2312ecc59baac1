"""What a review can be downloaded as."""

from collections.abc import Callable

import streamlit as st

from plagdet.reports.csv import students_csv, to_csv
from plagdet.reports.handouts import Handouts, file_name, zipped
from plagdet.reports.html import submission_html, to_html
from plagdet.reports.json import to_json
from plagdet.reports.wording import who
from plagdet.results import Report
from plagdet.review.roster import Student, is_lone_submission, roster
from plagdet.review.saved import save_review
from plagdet.ui.session import ReviewSession


def downloads(session: ReviewSession) -> None:
    """Streamlit holds on to these functions, so they reach the texts only through the session."""
    review, opened, student = session.review, session.opened, session.shown_student()

    def report() -> Report:
        return session.review.report

    if student:
        name = student.name

        def own() -> Student:
            return next(one for one in roster(report()) if one.name == name)

        _offer(
            "Report on this submission",
            "To read or print, with your notes and every source.",
            file_name(name),
            lambda: submission_html(report(), own()),
        )
        _offer(
            "Copy for its author",
            "Without your notes or other students’ names.",
            file_name(f"for {name}"),
            lambda: Handouts(report()).html(own()),
        )
    if opened is not None:
        pair = report().comparisons[opened]
        _offer(
            "Report on this pair",
            "To read or print. It holds nothing of anyone else.",
            file_name(who(pair.suspect), who(pair.source)),
            lambda: to_html(report().comparisons[opened], report()),
        )
    if not review.lone_pair and not is_lone_submission(report()):
        _offer(
            "Report on the class",
            "To read or print, with every flagged passage.",
            "class-report.html",
            lambda: to_html(report()),
        )
        _offer(
            "A report for each student",
            "A ZIP. Each is safe to hand to that student.",
            "reports.zip",
            lambda: zipped(report()),
        )
        _offer(
            "List of students",
            "CSV, with shares and notes.",
            "students.csv",
            lambda: students_csv(report()),
        )
    _offer("Spreadsheet", "CSV, with a row for each pair.", "pairs.csv", lambda: to_csv(report()))
    _offer(
        "JSON",
        "For other programs.",
        "results.json",
        lambda: to_json(session.review.result, report()),
    )
    _offer(
        "Save review",
        "To reopen later. It holds every text and name.",
        "review.plagdet",
        lambda: save_review(session.to_save()),
    )


def _offer(label: str, note: str, name: str, content: Callable[[], str | bytes]) -> None:
    def encoded() -> bytes:
        made = content()
        return made if isinstance(made, bytes) else made.encode(errors="replace")

    with st.container(gap="xxsmall", width=300):
        st.download_button(
            label,
            encoded,
            name,
            on_click="ignore",
            width="stretch",
        )
        st.caption(note)
