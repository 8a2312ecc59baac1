"""A review from another day, or from a tab that was closed."""

from html import escape
from time import localtime, strftime

import streamlit as st

from plagdet.reports.wording import count
from plagdet.review.saved import open_review
from plagdet.ui import address, fields, job_views
from plagdet.ui.forms import Form
from plagdet.ui.jobs import Job
from plagdet.ui.messages import PRIVACY
from plagdet.ui.reviewing import refusal, review_task, show_review
from plagdet.ui.session import ReviewSession
from plagdet.ui.workspace import open_reviews


def reopen_page() -> None:
    task = review_task("reopen")
    if task.result:
        show_review(task)
        return
    with st.container(key="form"):
        st.title("Reopen a review", anchor=False)
        st.write("Carry on where you stopped, with your decisions as you left them.")
        with st.container(border=True, key="drop"):
            files = fields.files("The file from “Save review”", task.form, "saved", several=False)
        if files:
            given = task.form.copy()
            task.form.remove("saved", files)
            job_views.start(task, "Opening the review", _opened, given)
        refusal(task, task.form)
        st.caption(PRIVACY)
        _still_open()


def _opened(form: Form, job: Job) -> ReviewSession:
    (file,) = form.values.pop("saved")
    return ReviewSession.of(open_review(file.content, file.name), Form())


def _still_open() -> None:
    tokens, links = address.tokens_of_browser(), []
    for workspace, page in reversed(open_reviews()):
        if workspace.token in tokens and (session := workspace.tasks[page].result):
            report = session.review.checked
            size = count(len(report.documents + report.sources), "text")
            shown = strftime("%A at %H:%M", localtime(workspace.used))
            target = escape(f"/{page.removeprefix('compare')}?{address.TOKEN}={workspace.token}")
            links.append(f'<li><a href="{target}">{size}, last shown on {shown}</a></li>')
    if links:
        st.subheader("Still open", anchor=False)
        st.html(f'<ul class="still-open">{"".join(links)}</ul>')
