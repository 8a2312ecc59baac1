"""Training word vectors on the user's texts, and two sets of vectors side by side."""

from dataclasses import dataclass
from functools import partial
from io import BytesIO
from weakref import WeakKeyDictionary

import streamlit as st

from plagdet import embeddings
from plagdet.corpora import ESSAYS, PAIRS
from plagdet.embeddings import examples
from plagdet.embeddings.methods import METHODS
from plagdet.embeddings.storage import write_vectors
from plagdet.errors import PlagdetError
from plagdet.ui import cosines, fields, job_views
from plagdet.ui.forms import Form
from plagdet.ui.jobs import Job
from plagdet.ui.messages import message
from plagdet.ui.workspace import Task

BUILT_IN = "Built-in"
USUAL_METHODS = ["ppmi", "lsa"]
FEWEST_PAIRS = 30  # a correlation over fewer is mostly chance

_scores: WeakKeyDictionary[embeddings.Vectors, embeddings.Score] = WeakKeyDictionary()


@dataclass(frozen=True)
class Trained:
    vectors: dict[str, embeddings.Vectors]
    """By method."""
    subwords: embeddings.Subwords


def training(task: Task, view: Form, offered: dict[str, embeddings.Vectors]) -> None:
    fields.files("Texts to train on: files or a ZIP", task.form, "texts")
    st.caption("Without any, the samples are used. Good vectors take a million words or more.")
    fields.field(st.multiselect, "Methods", task.form, "methods", USUAL_METHODS, options=METHODS)
    if job_views.submit(task, "Train"):
        job_views.start(task, "Training word vectors", _trained)
    job_views.outcome(task)
    if task.result:
        job_views.mark_if_earlier(task)
    if len(offered) > 1:
        _side_by_side(view, offered)


def _trained(form: Form, job: Job) -> Trained:
    if not (methods := form.get("methods", USUAL_METHODS)):
        raise PlagdetError("No method is chosen. Choose at least one.")
    files = form.files("texts")
    corpus = embeddings.read_corpus(
        *(() if files else (ESSAYS, PAIRS / "src")),
        uploads=files,
        skipped=lambda error: job.say(f"Skipped {error}", "problem"),
        progress=job.progress,
    )
    vectors = {}
    for method in methods:
        try:
            vectors[method] = embeddings.train_vectors(corpus, method, partial(_named, job, method))
        except PlagdetError as error:  # such as a missing gensim, which the others do not need
            if method == methods[-1] and not vectors:
                raise
            job.say(str(error), "problem")
    job.say(f"Trained {', '.join(vectors)} on {len(corpus.ids):,} words.", "done")
    return Trained(vectors, embeddings.Subwords.train(corpus))


def _named(job: Job, method: str, stage: str, done: int, total: int) -> None:
    job.progress(f"{stage} {method}", done, total)


def _side_by_side(view: Form, offered: dict[str, embeddings.Vectors]) -> None:
    st.subheader("Side by side", anchor=False)
    above, columns, chosen = st.container(), st.columns(2, border=True), []
    for column, label, default in zip(columns, ("These", "And these"), offered, strict=False):
        with column:
            name = f"{label}-{'-'.join(offered)}"
            chosen.append(fields.field(st.selectbox, label, view, name, default, options=offered))
    with above:
        example = examples.example_word(*(offered[name] for name in chosen))
        word = fields.field(st.text_input, "Neighbours of", view, "compared", example).strip()
    for side, (column, name) in enumerate(zip(columns, chosen, strict=True)):
        with column:
            _wordsim(vectors := offered[name])
            if word:
                cosines.neighbours(vectors, word)
            file = f"{name.lower().replace(' ', '-')}.bin"
            content = partial(_for_gensim, vectors, file)
            st.download_button(f"Download {file}", content, file, key=side, on_click="ignore")
            if vectors.is_sparse:
                st.caption(
                    "These are sparse, so the file has a projection that keeps most cosines."
                )
    st.caption("gensim opens a file with `KeyedVectors.load_word2vec_format(file, binary=True)`.")


def _wordsim(vectors: embeddings.Vectors) -> None:
    if vectors not in _scores:
        try:
            ratings = embeddings.read_ratings("wordsim353")
        except PlagdetError as error:
            message(error, "note")
            return
        _scores[vectors] = embeddings.rank_correlation(vectors, ratings)
    score = _scores[vectors]
    covered = f"{score.covered} of its {score.total} pairs"
    if score.value is None or score.covered < FEWEST_PAIRS:
        st.markdown(f"WordSim353: too few to score, with {covered}")
    else:
        st.markdown(f"WordSim353: **{score.value:.2f}** (Spearman), on {covered}")


def _for_gensim(vectors: embeddings.Vectors, name: str) -> bytes:
    dense = embeddings.Vectors(vectors.words, vectors.dense(vectors.words))
    write_vectors(dense, file := BytesIO(), name)
    return file.getvalue()
