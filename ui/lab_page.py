"""The feature lab: what each feature set does for one pair, and for a whole corpus."""

from typing import TYPE_CHECKING

import streamlit as st

from plagdet import api
from plagdet.corpora import PAIRS
from plagdet.errors import PlagdetError
from plagdet.evaluation.subsets import ALL, PLANS, Subset, ladder
from plagdet.progress import Progress
from plagdet.reading import read
from plagdet.reports import lab, lab_views
from plagdet.results import Comparison
from plagdet.text.document import Document
from plagdet.ui import work
from plagdet.ui.reviewing import html_view

if TYPE_CHECKING:
    from plagdet.evaluation.ablation import Ablation

SAMPLES = {
    "words": "Words shuffled",
    "ngrams": "Common words in a row",
    "synonyms": "Synonyms swapped",
    "embeddings": "Related words",
    "contextual": "Sentences rebuilt",
}
"""Each is named after the first rung that catches it."""
RUNGS, LABELLED = PAIRS.with_name("ladder"), PAIRS.with_name("labelled.csv")
OWN = "Your own"
PLAN_TITLES = {"ladder": "The ladder", "alone": "Each set alone", "left-out": "Each set left out"}


def lab_page() -> None:
    with st.container(key="form"):
        st.title("Feature lab", anchor=False)
        st.write("Each feature set answers the trick that defeats the one before it.")
        pair, corpus = st.tabs(["One pair", "A corpus"])
        with pair:
            _pair()
        with corpus:
            _corpus()


def _pair() -> None:
    sample = st.radio(
        "A pair of texts", [*SAMPLES, OWN], horizontal=True, format_func=lambda s: SAMPLES.get(s, s)
    )
    inputs = []
    if sample == OWN:
        labels = "The text to check", "The possible source"
        for column, label in zip(st.columns(2), labels, strict=True):
            with column:
                inputs.append(work.TextInput(label))
    with st.container(horizontal=True):
        ticked = tuple(name for name in ALL if st.checkbox(name, value=True))
    with work.working():
        texts = [field.document() for field in inputs] or _sample(sample)
        if not ticked:
            raise PlagdetError("No feature set is ticked. Tick at least one.")
        if texts[0] and texts[1]:
            _show_pair(texts[0], texts[1], ticked)


def _sample(name: str) -> list[Document]:
    return [read(RUNGS / f"{name}-{side}.txt") for side in ("suspect", "source")]


def _show_pair(suspect: Document, source: Document, ticked: Subset) -> None:
    digests = suspect.sha256, source.sha256, suspect.name, source.name
    fitted = api.model_from(work.OPTIONS.get("model")).subsets
    rungs = {
        lab.name(",".join(rung), ",".join(rung[:-1])): _compared(digests, rung, suspect, source)
        for rung in ladder(ALL)
        if rung in fitted
    }
    page = lab_views.ladder_view(_compared(digests, ticked, suspect, source), rungs)
    html_view(key="lab-pair", data={"html": page, "place": "lab-pair"})


@st.cache_resource(show_spinner="Comparing", max_entries=64, scope="session")
def _compared(
    digests: tuple[str, ...], features: Subset, _suspect: Document, _source: Document
) -> Comparison:
    return api.compare(_suspect, _source, **work.OPTIONS | {"features": features})


def _corpus() -> None:
    with st.form("ablate", border=False):
        with st.container(key="saved"):
            files = st.file_uploader(
                "A CSV with the columns suspect, source and label, and any files that it names",
                accept_multiple_files=True,
            )
        st.caption("Without a file, a sample is used. It is too small to measure accuracy on.")
        plan = st.radio("Refit for", PLANS, horizontal=True, format_func=PLAN_TITLES.__getitem__)
        textbook = st.checkbox("Add the textbook maxent, with an indicator for each shared word")
        submitted = work.submit("Run the ablation")
    if submitted:
        st.session_state.ablation = None
        with work.working() as progress:
            uploads = {file.name: file.getvalue() for file in files}
            st.session_state.ablation = _ablation(uploads, plan, textbook, progress)
    if ablation := st.session_state.get("ablation"):
        with st.container(horizontal=True):
            for label, name, render in (
                ("Download the chart", "ablation.html", lab_views.ablation_html),
                ("Download the figures", "ablation.csv", lab_views.ablation_csv),
            ):
                st.download_button(label, render(ablation), name, on_click="ignore")
        page = lab_views.ablation_view(ablation)
        html_view(key="lab-corpus", data={"html": page, "place": "lab-corpus"})


def _ablation(uploads: dict[str, bytes], plan: str, textbook: bool, progress: Progress) -> Ablation:
    from plagdet.evaluation.ablation import run_ablation
    from plagdet.training.corpora.pair_lists import load_pair_list, uploaded_pair_list

    cases = uploaded_pair_list(uploads) if uploads else load_pair_list(LABELLED)
    jobs = work.OPTIONS.get("jobs")
    return run_ablation(cases, subsets=plan, textbook=textbook, jobs=jobs, progress=progress)
