"""One text against its possible sources."""

import streamlit as st

from plagdet.corpora import PAIRS
from plagdet.ui import checks, fields
from plagdet.ui.archive_page import archive_option
from plagdet.ui.forms import Form, uploads
from plagdet.ui.reviewing import CheckPage


def _inputs(form: Form) -> None:
    left, right = st.columns(2, border=True)
    with left:
        fields.text_or_file(checks.ONE_TEXT, form, "suspect")
    with right:
        fields.files("The sources: files or a ZIP", form, "sources")
        archive_option(form)
        fields.fairness_options(form)


def _sample() -> Form:
    sources = sorted((PAIRS / "src").iterdir())
    return Form({"suspect": uploads(PAIRS / "susp/6-mixed.txt"), "sources": uploads(*sources)})


text_page = CheckPage(
    name="text",
    title="Check one text",
    lead="See how much of a manuscript or an essay matches each of the sources that you give.",
    inputs=_inputs,
    button="Check the text",
    job_title="Checking the text",
    check=checks.check_text,
    samples={"Try a sample text": _sample},
).draw
