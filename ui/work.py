"""What the pages share while they take files and run the detector."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from html import escape
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import add_script_run_ctx, get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from plagdet import api
from plagdet.errors import PlagdetError
from plagdet.progress import Progress, silent
from plagdet.reading import Batch, read, read_uploads
from plagdet.reading.submissions.layout import GUESSED, Authors, Layout
from plagdet.results import Comparison, Report
from plagdet.review.decisions import Review
from plagdet.review.rechecking import weights_sha256
from plagdet.text.document import Document

OPTIONS: dict[str, Any] = {}
"""The detector's options, as `plagdet ui` was given them."""

PRIVACY = ":material/lock: Everything stays on this computer. Nothing is saved unless you save it."
OTHER_LANGUAGES = (
    ":material/translate: Other languages and translations are checked too."
    " The first such text downloads a second language model, of 470 MB."
)
SECONDS_BETWEEN_UPDATES = 0.25


def problem(message: object) -> None:
    """st.error would read a file's name as Markdown."""
    st.html(f'<p class="problem" role="alert">{escape(str(message))}</p>')


@contextmanager
def working() -> Iterator[Progress]:
    """A progress bar, and the cause in its place if the work cannot be done."""
    place, tab, shown = st.empty(), get_script_run_ctx(), time.monotonic()

    def progress(stage: str, done: int, total: int) -> None:
        nonlocal shown
        if done == 0 or time.monotonic() - shown > SECONDS_BETWEEN_UPDATES:
            if get_script_run_ctx(suppress_warning=True) is not tab:
                add_script_run_ctx(ctx=tab)  # a download reports from a thread of its own
            shown = time.monotonic()
            place.progress(min(done / max(total, 1), 1.0), stage)

    try:
        yield progress
    except PlagdetError as error:
        with place:
            problem(error)
    else:
        place.empty()


class TextInput:
    """A place to drop a file or to paste its text."""

    def __init__(self, label: str, height: int = 150) -> None:
        self.label = label
        self.file: UploadedFile | None = st.file_uploader(label, key=f"file-{label}")
        self.pasted = _paste_box(label, height)

    def document(self, progress: Progress = silent) -> Document | None:
        if self.file:
            return read(self.file.getvalue(), self.file.name, progress=progress)
        return Document.from_text(self.pasted, self.label) if self.pasted.strip() else None


class AssignmentInput:
    """A place to drop the assignment's files, and to paste more of its wording."""

    def __init__(self, label: str) -> None:
        self.files = st.file_uploader(label, accept_multiple_files=True, key=f"files-{label}")
        self.pasted = _paste_box(label, 80)

    def documents(self) -> tuple[Document, ...]:
        pasted = [Document.from_text(self.pasted, "Pasted wording")] if self.pasted.strip() else []
        return *(read(file.getvalue(), file.name) for file in self.files), *pasted


def _paste_box(label: str, height: int) -> str:
    return st.text_area(
        f"{label}, pasted",
        height=height,
        placeholder="No file? Paste the text here.",
        label_visibility="collapsed",
    )


def new_review(result: Comparison | Report, templates: tuple[Document, ...] = ()) -> Review:
    """It notes the app's model, so that no other checks its texts again."""
    model = api.model_from(OPTIONS.get("model"))
    return replace(Review.of(result, templates), weights_sha256=weights_sha256(model))


def uploaded(files: list[UploadedFile], progress: Progress, layout: Layout = GUESSED) -> Batch:
    return read_uploads([(file.name, file.getvalue()) for file in files], progress, layout)


def layout_options(key: str) -> Layout:
    choices: dict[str, Authors | None] = {
        "Work it out": None,
        "Each file is one student’s": "files",
        "Each folder is one student’s": "folders",
    }
    with st.expander("Who wrote what, and a table’s columns"):
        authors = choices[st.radio("Authors", choices, horizontal=True, key=f"{key}-authors")]
        st.caption("For a quiz or a form as one table, give a column’s heading or its number.")
        found = "Found by itself if left empty"
        column = st.text_input("The column of students", placeholder=found, key=f"{key}-who")
        columns = st.text_area(
            "Columns of answers, one a line", placeholder=found, key=f"{key}-what"
        )
    return Layout.of(authors, column.strip(), filter(str.strip, columns.splitlines()))


def fairness_options() -> dict[str, Any]:
    return OPTIONS | {
        "count_quotes": st.checkbox("Count cited quotations too"),
        "count_references": st.checkbox("Count reference lists too"),
    }


def submit(label: str, note: str = PRIVACY) -> bool:
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        submitted = st.form_submit_button(label, type="primary", width=180)
        st.caption(note)
    return submitted
