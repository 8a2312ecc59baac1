"""Two texts, side by side."""

from functools import partial
from pathlib import Path

import streamlit as st

from plagdet.corpora import PAIRS, TRANSLATED
from plagdet.ui import checks, fields
from plagdet.ui.forms import Form, uploads
from plagdet.ui.reviewing import CheckPage

SAMPLES = {
    "A bit of everything": (PAIRS / "susp/6-mixed.txt", PAIRS / "src/source-6.txt"),
    "Word for word": (PAIRS / "susp/1-verbatim.txt", PAIRS / "src/source-1.txt"),
    "Synonyms swapped": (PAIRS / "susp/3-synonyms.txt", PAIRS / "src/source-3.txt"),
    "Reworded": (PAIRS / "susp/4-reworded.txt", PAIRS / "src/source-4.txt"),
    "Translated": (TRANSLATED / "suspect.txt", TRANSLATED / "source.txt"),
    "Honest, on one topic": (PAIRS / "susp/7-honest-same-topic.txt", PAIRS / "src/source-7.txt"),
}


def two_texts(form: Form) -> None:
    for column, (side, label) in zip(st.columns(2, border=True), checks.SIDES.items(), strict=True):
        with column:
            fields.text_or_file(label, form, side)


def _inputs(form: Form) -> None:
    two_texts(form)
    options = "assignment", "assignment-pasted", "count_quotes", "count_references"
    with fields.folded("The assignment’s wording, and other options", form, *options):
        fields.assignment("The assignment", form)
        fields.fairness_options(form)


def _sample(suspect: Path, source: Path) -> Form:
    return Form({"suspect": uploads(suspect), "source": uploads(source)})


compare_page = CheckPage(
    name="compare",
    title="Compare two texts",
    lead="See which passages they share, even when the words have been changed.",
    inputs=_inputs,
    button="Compare",
    job_title="Comparing",
    check=checks.compare,
    samples={label: partial(_sample, *pair) for label, pair in SAMPLES.items()},
).draw
