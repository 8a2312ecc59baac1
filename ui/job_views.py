"""Jobs as pages show them: the button, the progress, and how they ended."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from plagdet.ui.forms import Form
from plagdet.ui.jobs import Job
from plagdet.ui.messages import PRIVACY, message
from plagdet.ui.workspace import Task, Workspace

SECONDS_BETWEEN_UPDATES = 0.5
EARLIER_RUN = "This is an earlier run. The inputs or settings have changed since."


def submit(task: Task, label: str, note: str = PRIVACY) -> bool:
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        pressed = st.button(
            label, f"submit-{label}", type="primary", width=180, disabled=task.is_running
        )
        st.caption(note)
    return pressed


def start(
    task: Task, title: str, work: Callable[[Form, Job], Any], form: Form | None = None
) -> None:
    task.start(title, work, form)
    redraw()


def redraw() -> None:
    # Drawing lets a waiting click on another page go first, which st.rerun would overwrite.
    st.empty()
    st.rerun()


def outcome(task: Task, form: Form | None = None) -> None:
    """The last job's messages, until the inputs that they are about change."""
    form, job = form or task.form, task.job
    with st.container():
        if job and job.ending:
            task.seen_with = task.seen_with or form.copy()
            if task.seen_with != form:
                task.forget_outcome()
                return
            for text, kind in job.messages:
                message(text, kind)


def mark_if_earlier(task: Task) -> None:
    with st.container():
        if task.result_of != task.form:
            message(EARLIER_RUN, "note")


def job_bar(
    workspace: Workspace, ended: set[Job], pages: Mapping[str, StreamlitPage], page: str
) -> None:
    """`ended` are the jobs that were over before this page was drawn."""
    is_busy = any(task.is_running for task in workspace.tasks.values())

    @st.fragment(run_every=SECONDS_BETWEEN_UPDATES if is_busy else None)
    def bar() -> None:
        if workspace.ended_jobs - ended:
            redraw()
        for name, task in list(workspace.tasks.items()):
            own_page = name.partition("/")[0]
            if task.job and not task.job.ending:
                _running(task.job, name)
            elif task.job and task.seen_with is None and own_page != page:
                label = f"{task.job.title}: {task.job.ending}. Show"
                st.page_link(pages[own_page], label=label, icon=":material/arrow_forward:")
            elif (
                task.seen_with and own_page != page
            ):  # it was read, and its cause may be mended on this page
                task.forget_outcome()

    bar()


def _running(job: Job, name: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        stage = "Stopping" if job.is_cancelled else f"{job.stage} · {job.share:.0%}"
        st.progress(job.share, f"**{job.title}**  \n{stage}")
        st.button("Cancel", f"cancel-{name}", on_click=job.cancel, disabled=job.is_cancelled)
