"""The controls above a review."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from plagdet.reports.false_alarms import false_alarms
from plagdet.reports.wording import one_line
from plagdet.results import LOWEST_THRESHOLD
from plagdet.ui import address
from plagdet.ui.downloads import downloads
from plagdet.ui.session import ReviewSession

BACK, EDIT = ":material/arrow_back:", ":material/edit:"

Move = Callable[[Callable[[], None]], None]
"""Takes a step in the review, and puts the new place in the address."""


def toolbar(
    session: ReviewSession, move: Move, close: Callable[[], None], can_change: bool
) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="toolbar"):
        if session.address is None:
            with st.popover("Start again", icon=":material/restart_alt:"):
                st.write("This closes the review. Save it first if you want to keep it.")
                st.button("Close the review", on_click=close)
            if can_change:
                inputs = ({address.PLACE: session.inputs_address},)
                change = st.query_params.update
                st.button("Change the inputs", icon=EDIT, on_click=change, args=inputs)
        elif session.student is not None and session.opened is not None:
            st.button("Back to the submission", icon=BACK, on_click=move, args=(session.back,))
        else:
            st.button("Back to the class", icon=BACK, on_click=move, args=(session.back,))
            _neighbours(session, move)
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


def _neighbours(session: ReviewSession, move: Move) -> None:
    noun = "student" if session.opened is None else "pair"
    for label, step in ((f"Previous {noun}", -1), (f"Next {noun}", 1)):
        place = session.neighbour(step)
        st.button(label, on_click=move, args=(partial(session.go, place),), disabled=place is None)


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
