"""A result under review: its toolbar and its view."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path

import streamlit as st

from plagdet.reports import html
from plagdet.reports.false_alarms import false_alarms
from plagdet.reports.wording import one_line
from plagdet.results import LOWEST_THRESHOLD
from plagdet.review.decisions import Review
from plagdet.review.roster import is_lone_submission
from plagdet.ui import work
from plagdet.ui.downloads import downloads
from plagdet.ui.session import ReviewSession

BACK = ":material/arrow_back:"

html_view = st.components.v2.component(
    "plagdet_view",
    html='<div class="plagdet"></div>',
    css=html.view_style(),
    js=html.asset("views.js") + (Path(__file__).parent / "templates/view.js").read_text("utf-8"),
)


def reviewed(form: Callable[[], Review | None]) -> Callable[[], None]:
    """A page that shows its form until that gives a review, and the review from then on."""

    @wraps(form)
    def page() -> None:
        # Session state belongs to one tab. A cache would be shared between them.
        if session := st.session_state.get(form.__name__):
            was_open = session.opened is not None
            with work.working() as progress:
                session.check_again(progress)
            if was_open and session.opened is None:
                st.toast("That pair has no match left, so it was closed.")
            _toolbar(session, start_again=lambda: st.session_state.update({form.__name__: None}))
            _show(session)
            return
        with st.container(key="form"):
            review = form()
        if review:
            st.session_state[form.__name__] = ReviewSession.of(review)
            st.rerun()

    return page


def _show(session: ReviewSession) -> None:
    report, key = session.review.report, f"view-{session.key}"
    review = session.review
    if session.opened is not None:
        page = html.pair_view(report.comparisons[session.opened], report)
    elif student := session.shown_student():
        page = html.submission_view(report, student)
    else:
        read = {
            review.shown_author(p) if isinstance(p, str) else review.index_of(p)
            for p in session.read
        }
        page = html.class_view(report, review.changes.count_common, read)
    # A pair keeps its place on the page though a new check gives it another number.
    place = hash(session.place)
    html_view(
        key=key,
        data={"html": page, "place": f"{session.key}/{place}"},
        on_click_change=lambda: session.act(*st.session_state[key]["click"]),
    )


def _toolbar(session: ReviewSession, start_again: Callable[[], None]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="toolbar"):
        lone = session.review.lone_pair or is_lone_submission(session.review.checked)
        if session.student is not None and session.opened is not None:
            st.button("Back to the submission", icon=BACK, on_click=session.close)
        elif session.place is not None and not lone:
            st.button("Back to the class", icon=BACK, on_click=session.close)
            _neighbours(session)
        else:
            with st.popover("Start again", icon=":material/restart_alt:"):
                st.write("This closes the review. Save it first if you want to keep it.")
                st.button("Close the review", on_click=start_again)
        _threshold(session)
        report = session.review.report
        shown = report if session.opened is None else report.comparisons[session.opened]
        with st.container(width="stretch", key="rate"):  # so that it wraps
            st.caption(false_alarms(shown, report))
        hide = st.toggle("Hide names", session.review.hides_names, key=f"hide-{session.key}")
        if hide != session.review.hides_names:
            session.review = session.review.hiding_names(hide)
        if hide:
            with st.popover("Hide more"):
                _hide_more(session)
        with st.popover("Assignment", icon=":material/assignment:"):
            _assignment(session)
        with st.popover("Download", icon=":material/download:", type="primary"):
            downloads(session)


def _neighbours(session: ReviewSession) -> None:
    noun = "student" if session.opened is None else "pair"
    for label, step in ((f"Previous {noun}", -1), (f"Next {noun}", 1)):
        place = session.neighbour(step)
        st.button(label, on_click=session.go, args=(place,), disabled=place is None)


def _hide_more(session: ReviewSession) -> None:
    key = f"hidden-{session.key}"

    def apply() -> None:
        session.review = session.review.hiding_also(st.session_state[key].splitlines())

    with st.form(f"form-{key}", border=False, width=360):
        added = "\n".join(session.review.also_hidden)
        st.text_area("Other names or details to hide, one on each line", added, key=key)
        st.form_submit_button("Hide these too", on_click=apply)


def _threshold(session: ReviewSession) -> None:
    threshold = st.slider(
        "Threshold",
        LOWEST_THRESHOLD,
        1.0,
        session.review.threshold,
        step=0.01,
        key=f"threshold-{session.key}",
        label_visibility="collapsed",
        format="threshold %.2f",
        width=200,
    )
    if threshold != session.review.threshold:
        session.review = session.review.at(threshold)


def _assignment(session: ReviewSession) -> None:
    key = f"wording-{session.key}"
    with st.form(f"form-{key}", clear_on_submit=True, border=False, width=420):
        st.text_area(
            "Wording that the authors were given, a sentence or more."
            " The texts are checked again, and it stops counting in all of them.",
            key=key,
        )
        st.form_submit_button(
            "Mark as the assignment’s", on_click=lambda: session.mark(st.session_state[key])
        )
    marked = session.review.assignment
    # The report's copies of these texts are without names while those are hidden.
    for number, shown in enumerate(session.review.report.marked_wording):
        with st.container(horizontal=True, vertical_alignment="center", width=420):
            st.text(one_line(shown)[:110] + "…" * (len(shown) > 110), width="stretch")
            st.button("Undo", key=f"undo-{number}", on_click=session.unmark, args=(marked[number],))
