"""Word vectors to play with: neighbours, analogies, a map, pieces, and a word's senses."""

from collections.abc import Callable
from functools import cache, partial
from html import escape

import streamlit as st

from plagdet import embeddings
from plagdet.embeddings import examples
from plagdet.errors import PlagdetError
from plagdet.text.words import match_key, split_words
from plagdet.ui import address, cosines, fields, job_views
from plagdet.ui.forms import Form
from plagdet.ui.jobs import Job
from plagdet.ui.messages import message
from plagdet.ui.vector_training import BUILT_IN, Trained, training

MOST_WORDS = 200
UPLOADED = "Uploaded"
SENTENCES = {
    "In this sentence": "The bat flew out of the cave at dusk to hunt insects.",
    "In the same sense": "A bat hangs upside down in our attic and sleeps all day.",
    "In another sense": "He swung the bat and hit the ball out of the park.",
}


def embeddings_page() -> None:
    workspace = address.workspace()
    with st.container(key="form"):
        st.title("Embeddings", anchor=False)
        st.write("Words as points in space. This is how the detector sees through rewording.")
        try:
            offered = _offered()
        except PlagdetError as error:
            message(error)
            return
        name = _chosen(list(offered), workspace.view)
        vectors = offered[name]
        st.caption(f"{name} vectors: {len(vectors):,} words in {vectors.width:,} dimensions.")
        contents: dict[str, Callable[[], None]] = {
            title: partial(_guarded, show, vectors) for title, show in _TABS.items()
        }
        train = partial(training, workspace.tasks["embeddings/train"], workspace.view, offered)
        fields.tabs(workspace.view, "embeddings-tab", contents | {"Train and compare": train})


def _offered() -> dict[str, embeddings.Vectors]:
    tasks = address.workspace().tasks
    loading, trained = tasks["embeddings/load"], tasks["embeddings/train"].result
    with fields.folded("Use a file of word vectors", loading.form, "vectors"):
        label = "plagdet’s own, word2vec, GloVe, or fastText’s .vec"
        if fields.files(label, loading.form, "vectors", several=False):
            loading.follow("Loading the vectors", _loaded)
        else:
            loading.result = loading.given = None
    job_views.outcome(loading)
    is_loaded = loading.result is not None and loading.result_of == loading.form
    own = {UPLOADED: loading.result} if is_loaded else {}
    with st.spinner("Loading the vectors"):
        return own | (trained.vectors if trained else {}) | {BUILT_IN: _built_in()}


def _chosen(names: list[str], view: Form) -> str:
    """Each new list of vectors starts from its first, which is the user's own."""
    if len(names) == 1:
        return names[0]
    name = f"vectors-{'-'.join(names)}"
    return fields.field(
        st.radio, "Vectors in use", view, name, names[0], options=names, horizontal=True
    )


@cache
def _built_in() -> embeddings.Vectors:
    return embeddings.encoder_vectors()


def _loaded(form: Form, job: Job) -> embeddings.Vectors:
    (file,) = form.files("vectors")
    return embeddings.load_vectors(file.content, file.name)


def _guarded(show: Callable[[embeddings.Vectors], None], vectors: embeddings.Vectors) -> None:
    try:
        show(vectors)
    except PlagdetError as error:
        message(error)


def _typed(label: str, default: str) -> str:
    return fields.field(st.text_input, label, address.workspace().view, label, default).strip()


def _words(label: str, default: str) -> list[str]:
    return list(dict.fromkeys(split_words(_typed(label, default)).keys))


def _neighbours(vectors: embeddings.Vectors) -> None:
    if word := _typed("Words close to", examples.example_word(vectors)):
        cosines.neighbours(vectors, word)


def _analogies(vectors: embeddings.Vectors) -> None:
    labels = "This word", "is to this one", "as this is to…"
    with st.container(horizontal=True):
        a, b, c = map(_typed, labels, examples.example_analogy(vectors), strict=True)
    if a and b and c:
        cosines.cautions(vectors, a, b, c)
        cosines.bars(vectors.analogy(a, b, c, 5))


def _map(vectors: embeddings.Vectors) -> None:
    import altair as alt

    words = _words("Words to place", " ".join(examples.example_map(vectors)))
    known = [word for word in words if word in vectors]
    if missing := [word for word in words if word not in known]:
        message(f"These vectors lack: {', '.join(missing)}.")
    if not 3 <= len(known) <= MOST_WORDS:
        raise PlagdetError(f"A map needs from 3 to {MOST_WORDS} words that the vectors have.")
    if built := [word for word in known if word not in vectors.index]:
        message(f"Not listed, and placed by their pieces: {', '.join(built)}.", "note")
    places = zip(known, vectors.plane(known).tolist(), strict=True)
    scale = alt.Scale(zero=False, padding=60)
    chart = alt.Chart({"values": [{"word": w, "x": x, "y": y} for w, (x, y) in places]}).encode(
        x=alt.X("x:Q", axis=None, scale=scale), y=alt.Y("y:Q", axis=None, scale=scale)
    )
    ink = "#e6e9ef" if st.context.theme.type == "dark" else "#1c2330"
    labels = chart.mark_text(align="left", dx=8, fontSize=14, color=ink).encode(text="word:N")
    st.altair_chart((chart.mark_circle(size=70) + labels).interactive(), height=460)
    st.caption("The two directions in which these words differ most. Scroll to zoom.")


def _pieces(vectors: embeddings.Vectors) -> None:
    trained: Trained | None = address.workspace().tasks["embeddings/train"].result
    splitters: dict[str, Callable[[str], list[str]]] = {}
    for title, having in (("The built-in encoder", _built_in()), ("The vectors in use", vectors)):
        if having.compose and having.compose.parts not in splitters.values():
            splitters[title] = having.compose.parts
    if trained:
        splitters["Byte pairs learnt from your texts"] = trained.subwords.split
    rows = "".join(
        f"<tr><th>{escape(word)}</th>"
        + "".join(_chips(split(match_key(word))) for split in splitters.values())
        for word in _words("Words to split", "essay unemployable plagiarising")[:MOST_WORDS]
    )
    heads = "".join(f"<th>{title}</th>" for title in ("Word", *splitters))
    st.html(f'<table class="pieces"><tr>{heads}</tr>{rows}</table>')
    st.caption("A rare word gets its vector from pieces. ## marks one that goes on from another.")


def _chips(pieces: list[str]) -> str:
    chips = " ".join(f"<span>{escape(piece)}</span>" for piece in pieces)
    return f"<td>{chips or 'It has no pieces for this word.'}</td>"


def _senses(vectors: embeddings.Vectors) -> None:
    word = _typed("One word", "bat")
    first, *others = (_typed(label, sentence) for label, sentence in SENTENCES.items())
    if not word:
        return
    sense = embeddings.word_sense(word, first)
    rows = [
        (label, embeddings.cosine(sense, embeddings.word_sense(word, sentence)))
        for label, sentence in zip(list(SENTENCES)[1:], others, strict=True)
        if sentence
    ]
    cosines.bars([*rows, ("As a static vector, in any sentence", 1.0)], "Beside the first use")
    st.caption(
        "The built-in encoder reads each sentence, and what the word has in any sentence is taken"
        " out. One sense then gives about 0.3, and two senses about 0."
    )


_TABS = {
    "Neighbours": _neighbours,
    "Analogies": _analogies,
    "Map": _map,
    "Word pieces": _pieces,
    "One word, two senses": _senses,
}
