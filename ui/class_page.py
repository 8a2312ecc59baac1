"""A whole class."""

from collections.abc import Sequence

import streamlit as st

from plagdet import api
from plagdet.corpora import ASSIGNMENT, ESSAYS
from plagdet.errors import PlagdetError
from plagdet.inputs import File
from plagdet.review.decisions import Review
from plagdet.ui import work
from plagdet.ui.reviewing import reviewed


@reviewed
def class_page() -> Review | None:
    st.title("Check a class", anchor=False)
    st.write("Every submission is compared with every other, against what is usual in this class.")
    st.caption("To check it against archived years as well, start from the Archive page.")
    review = class_form()
    with work.working() as progress:
        if st.button("Try a sample class"):
            review = work.new_review(
                api.scan(ESSAYS, template=ASSIGNMENT, progress=progress, **work.OPTIONS)
            )
    st.caption(work.OTHER_LANGUAGES)
    return review


def class_form(archives: Sequence[File] = ()) -> Review | None:
    with st.form("class", border=False):
        with st.container(border=True, key="drop"):
            files = st.file_uploader(
                "The submissions: your course system’s ZIP, the files, or a quiz as one table",
                accept_multiple_files=True,
                key="submissions",
            )
        layout = work.layout_options("class")
        left, right = st.columns(2, border=True)
        with left:
            assignment = work.AssignmentInput("The assignment, if you have it")
        with right:
            sources = st.file_uploader(
                "Set readings, other sources or an earlier class, if you have them",
                accept_multiple_files=True,
                key="sources",
            )
            options = work.fairness_options()
        submitted = work.submit("Check the class")
    with work.working() as progress:
        if submitted:
            if not files:
                raise PlagdetError("There is nothing to check yet. Drop the submissions above.")
            template, batch = assignment.documents(), work.uploaded(files, progress, layout)
            against = [*archives, work.uploaded(sources, progress)] if sources else archives
            try:
                report = api.scan(
                    batch, against=against, template=template, progress=progress, **options
                )
            except PlagdetError:
                for file in batch.not_checked:  # they may be why too little is left to compare
                    work.problem(f"{file.file}: {file.reason}")
                raise
            return work.new_review(report)
    return None
