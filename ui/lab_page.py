"""The feature lab: what each feature set does for one pair, and for a whole corpus."""

from functools import cache, partial
from typing import TYPE_CHECKING

import streamlit as st

from plagdet import api
from plagdet.corpora import PAIRS
from plagdet.errors import PlagdetError
from plagdet.evaluation.subsets import ALL, PLANS, Subset, ladder
from plagdet.reading import read
from plagdet.reports import lab, lab_views
from plagdet.results import Comparison
from plagdet.ui import address, checks, fields, job_views
from plagdet.ui.compare_page import two_texts
from plagdet.ui.forms import Form
from plagdet.ui.html_view import html_view
from plagdet.ui.jobs import Job
from plagdet.ui.messages import OTHER_LANGUAGES
from plagdet.ui.workspace import Task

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
    workspace = address.workspace()
    with st.container(key="form"):
        st.title("Feature lab", anchor=False)
        st.write("Each feature set answers the trick that defeats the one before it.")
        st.markdown("\n".join(f"1. **{name}**: {lab.SETS[name]}" for name in ALL))
        contents = {
            "One pair": partial(_pair, workspace.tasks["lab/pair"]),
            "A corpus": partial(_corpus, workspace.tasks["lab/corpus"]),
        }
        fields.tabs(workspace.view, "lab-tab", contents)


def _pair(task: Task) -> None:
    form, titles = task.form, SAMPLES | {OWN: OWN}
    choices = {"options": titles, "format_func": titles.__getitem__, "horizontal": True}
    is_own = fields.field(st.radio, "A pair of texts", form, "sample", ALL[0], "", **choices) == OWN
    with st.container():
        if is_own:
            two_texts(form)
            st.caption(OTHER_LANGUAGES)
    with st.container(horizontal=True):
        for name in ALL:
            fields.field(st.checkbox, name, form, name, True)
    if is_own and not all(form.files(s) or form.get(f"{s}-pasted") for s in checks.SIDES):
        return
    task.follow("Comparing", _ladder_view)
    job_views.outcome(task)
    if task.result:
        job_views.mark_if_earlier(task)
        html_view(key="lab-pair", data={"html": task.result, "place": "lab-pair", "quiet": True})


def _ladder_view(form: Form, job: Job) -> str:
    if not (ticked := tuple(name for name in ALL if form.get(name, True))):
        raise PlagdetError("No feature set is ticked. Tick at least one.")
    if (sample := form.get("sample", ALL[0])) == OWN:
        suspect, source = checks.both_texts(form, job)
    else:
        suspect, source = (read(RUNGS / f"{sample}-{side}.txt") for side in checks.SIDES)

    @cache
    def compared(features: Subset) -> Comparison:
        return api.compare(suspect, source, **checks.options(form, job) | {"features": features})

    fitted = api.model_from(checks.OPTIONS.get("model")).subsets
    rungs = [compared(rung) for rung in ladder(ALL) if rung in fitted]
    return lab_views.ladder_view(compared(ticked), rungs)


def _corpus(task: Task) -> None:
    form = task.form
    label = "A CSV or XLSX with the columns suspect, source and label, and any files that it names"
    fields.files(label, form, "corpus")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button("Download an example", _example, "example.csv", on_click="ignore")
        st.caption("Without a file, these pairs are used. They are too few to measure accuracy on.")
    plans = {"options": PLANS, "format_func": PLAN_TITLES.__getitem__, "horizontal": True}
    fields.field(st.radio, "Refit for", form, "plan", "ladder", "", **plans)
    textbook = "Add the textbook maxent, with an indicator for each shared word"
    fields.field(st.checkbox, textbook, form, "textbook", False)
    if job_views.submit(task, "Run the ablation"):
        job_views.start(task, "Running the ablation", _ablation)
    job_views.outcome(task)
    if ablation := task.result:
        job_views.mark_if_earlier(task)
        with st.container(horizontal=True):
            for label, name, render in (
                ("Download the chart", "ablation.html", lab_views.ablation_html),
                ("Download the figures", "ablation.csv", lab_views.ablation_csv),
            ):
                st.download_button(label, partial(render, ablation), name, on_click="ignore")
        page = lab_views.ablation_view(ablation)
        html_view(key="lab-corpus", data={"html": page, "place": "lab-corpus", "quiet": True})
    st.caption(OTHER_LANGUAGES)


def _example() -> bytes:
    from plagdet.training.corpora.pair_lists import load_pair_list

    return lab_views.example_csv(load_pair_list(LABELLED)).encode()


def _ablation(form: Form, job: Job) -> Ablation:
    from plagdet.evaluation.ablation import run_ablation
    from plagdet.training.corpora.pair_lists import load_pair_list, uploaded_pair_list

    files = dict(form.files("corpus"))
    return run_ablation(
        uploaded_pair_list(files) if files else load_pair_list(LABELLED),
        subsets=form.get("plan", "ladder"),
        textbook=form.get("textbook", False),
        jobs=checks.OPTIONS.get("jobs"),
        progress=job.progress,
    )
