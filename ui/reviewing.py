"""A page that ends in a review: its form, then the result, and the form again to change it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from time import localtime, strftime

import streamlit as st

from plagdet.reports import html
from plagdet.review.decisions import Review
from plagdet.ui import address, job_views
from plagdet.ui.forms import Form
from plagdet.ui.html_view import html_view
from plagdet.ui.jobs import Job
from plagdet.ui.messages import OTHER_LANGUAGES, message
from plagdet.ui.session import ReviewSession
from plagdet.ui.toolbar import BACK, toolbar
from plagdet.ui.workspace import Task, is_full, open_reviews

UNCHECKED = "The inputs have changed since this check. Choose “Change the inputs” to check again."


@dataclass(frozen=True)
class CheckPage:
    name: str
    title: str
    lead: str
    inputs: Callable[[Form], None]
    button: str
    job_title: str
    check: Callable[[Form, Job], Review]
    samples: Mapping[str, Callable[[], Form]] = field(default_factory=dict)
    """A sample has a form of its own, so the user's stays as it was."""

    def draw(self) -> None:
        task = review_task(self.name)
        session: ReviewSession | None = task.result
        if session and st.query_params.get(address.PLACE) != session.inputs_address:
            show_review(task, can_change=True)
            return
        form = session.form if session else task.form
        with st.container(key="form"):
            st.title(self.title, anchor=False)
            if session:
                session.catch_up()
                st.write("Add, swap or remove anything, and check again. Your decisions stay.")
                st.button("Back to the review", icon=BACK, on_click=_leave_inputs)
            else:
                st.write(self.lead)
            self.inputs(form)
            if job_views.submit(task, "Check again" if session else self.button):
                self._start(task, form)
            refusal(task, form)
            if not session:
                self._samples(task)
            st.caption(OTHER_LANGUAGES)

    def _samples(self, task: Task) -> None:
        with st.container(horizontal=True, vertical_alignment="center"):
            if len(self.samples) > 1:
                st.markdown("Or try a sample:", width="content")
            for label, sample in self.samples.items():
                if st.button(label, disabled=task.is_running):
                    self._start(task, sample())

    def _start(self, task: Task, form: Form) -> None:
        def work(given: Form, job: Job) -> ReviewSession:
            review, earlier = self.check(given, job), task.result
            return earlier.succeeded_by(review, job) if earlier else ReviewSession.of(review, form)

        job_views.start(task, self.job_title, work, form)


def review_task(name: str) -> Task:
    task = address.workspace().tasks[name]
    task.is_review = True
    return task


def refusal(task: Task, form: Form) -> None:
    """Why there is no review yet. One left in another browser must not block the app for good."""
    job_views.outcome(task, form)
    if task.job and task.job.ending == "failed" and task.result is None and is_full():
        workspace, name = open_reviews()[0]
        since = strftime("%A at %H:%M", localtime(workspace.used))
        with st.popover("Close the oldest review"):
            st.write(f"It was last shown on {since}. Whatever is not saved from it is lost.")
            if st.button("Close it", f"close-{workspace.token}-{name}"):
                workspace.tasks[name].close_review()
                task.forget_outcome()
                job_views.redraw()


def _leave_inputs() -> None:
    st.query_params.pop(address.PLACE, None)


def show_review(task: Task, can_change: bool = False) -> None:
    session: ReviewSession = task.result
    if session.waiting:
        task.start("Checking again", lambda _, job: session.check_again(job), session.form)
    session.catch_up()
    # The address says what is open, so that Back, Forward and reloading work.
    if not session.visit(st.query_params.get(address.PLACE)):
        st.toast("That pair has no match left, so it was closed.")

    def move(step: Callable[[], None]) -> None:
        task.forget_outcome()
        step()
        if (place := session.address) is None:
            st.query_params.pop(address.PLACE, None)
        elif place != st.query_params.get(address.PLACE):
            st.query_params[address.PLACE] = place

    toolbar(session, move, task.close_review, can_change)
    with st.container(key="outcome"):
        job_views.outcome(task, session.form)
        if can_change and task.result_of != session.form and not task.is_running:
            message(UNCHECKED, "note")
    key = f"view-{session.key}"
    html_view(
        key=key,
        # A pair keeps its place on the page though a new check gives it another number.
        data={"html": _view(session), "place": f"{session.key}/{hash(session.place)}"},
        on_click_change=lambda: move(partial(session.act, *st.session_state[key]["click"])),
    )


def _view(session: ReviewSession) -> str:
    review, report = session.review, session.review.report
    if session.opened is not None:
        return html.pair_view(report.comparisons[session.opened], report)
    if student := session.shown_student():
        return html.submission_view(report, student)
    read = {
        review.shown_author(p) if isinstance(p, str) else review.index_of(p) for p in session.read
    }
    return html.class_view(report, review.changes.count_common, read)
