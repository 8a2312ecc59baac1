"""A whole class."""

import streamlit as st

from plagdet.corpora import ASSIGNMENT, ESSAYS
from plagdet.ui import checks, fields
from plagdet.ui.archive_page import archive_option
from plagdet.ui.forms import Form, uploads
from plagdet.ui.reviewing import CheckPage


def _inputs(form: Form) -> None:
    with st.container(border=True, key="drop"):
        label = "The submissions: your course system’s ZIP, the files, or a quiz as one table"
        fields.files(label, form, "submissions")
    fields.layout_options(form)
    left, right = st.columns(2, border=True)
    with left:
        fields.assignment("The assignment, if you have it", form)
    with right:
        fields.files("Set readings, other sources or an earlier class", form, "sources")
        archive_option(form)
        fields.fairness_options(form)


def _sample() -> Form:
    essays = uploads(*sorted(ESSAYS.iterdir()))
    return Form({"submissions": essays, "assignment": uploads(ASSIGNMENT)})


class_page = CheckPage(
    name="class",
    title="Check a class",
    lead="Every submission is compared with every other, against what is usual in this class.",
    inputs=_inputs,
    button="Check the class",
    job_title="Checking the class",
    check=checks.check_class,
    samples={"Try a sample class": _sample},
).draw
