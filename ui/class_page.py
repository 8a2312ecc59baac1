"""A whole class."""

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from plagdet import api
from plagdet.corpora import ASSIGNMENT, ESSAYS
from plagdet.errors import PlagdetError
from plagdet.progress import Progress
from plagdet.reading import Batch, read_uploads
from plagdet.reports.review import Review
from plagdet.ui import work
from plagdet.ui.reviewing import reviewed


@reviewed
def class_page() -> Review | None:
    st.title("Check a class", anchor=False)
    st.write("Every submission is compared with every other, against what is usual in this class.")
    with st.form("class", border=False):
        with st.container(border=True, key="drop"):
            files = st.file_uploader(
                "The submissions: the ZIP from Moodle, Canvas or Blackboard, or the files",
                accept_multiple_files=True,
                key="submissions",
            )
        left, right = st.columns(2, border=True)
        with left:
            assignment = work.TextInput("The assignment, if you have it", height=80)
        with right:
            sources = st.file_uploader(
                "Sources or an earlier class, if you have them",
                accept_multiple_files=True,
                key="sources",
            )
            options = work.fairness_options()
        submitted = work.submit("Check the class")
    with work.working() as progress:
        if sample := st.button("Try a sample class"):
            report = api.scan(ESSAYS, template=ASSIGNMENT, progress=progress, **options)
        elif submitted:
            if not files:
                raise PlagdetError("There is nothing to check yet. Drop the submissions above.")
            template, batch = assignment.document(), _read(files, progress)
            against = [_read(sources, progress)] if sources else []
            try:
                report = api.scan(
                    batch, against=against, template=template, progress=progress, **options
                )
            except PlagdetError:
                for file in batch.not_checked:  # they may be why too little is left to compare
                    work.problem(f"{file.file}: {file.reason}")
                raise
        return Review.of(report) if sample or submitted else None
    return None


def _read(files: list[UploadedFile], progress: Progress) -> Batch:
    return read_uploads([(file.name, file.getvalue()) for file in files], progress)
