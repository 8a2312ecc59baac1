"""Word vectors to play with: neighbours, analogies, a map, and one word in two sentences."""

from collections.abc import Iterable
from html import escape

import streamlit as st

from plagdet import embeddings
from plagdet.errors import PlagdetError
from plagdet.text.words import split_words
from plagdet.ui import work

MAP_WORDS = "apple banana cherry dog cat horse Paris London Berlin Rome violin piano drum"
MOST_ON_MAP = 200
SENTENCES = (
    "The bat flew out of the cave at dusk to hunt insects.",
    "He swung the bat and hit the ball out of the park.",
)


def embeddings_page() -> None:
    with st.container(key="form"):
        st.title("Embeddings", anchor=False)
        st.write("Words as points in space. This is how the detector sees through rewording.")
        with st.expander("Use other word vectors"), st.container(key="saved"):
            file = st.file_uploader(
                "A file from “plagdet vectors train”, or published text vectors"
            )
        with work.working():
            vectors = _loaded(file.getvalue(), file.name) if file else _built_in()
            origin = "Your vectors" if file else "The built-in vectors"
            st.caption(f"{origin}: {len(vectors):,} words in {vectors.width:,} dimensions.")
            for tab, show in zip(st.tabs(list(_TABS)), _TABS.values(), strict=True):
                with tab:
                    try:
                        show(vectors)
                    except PlagdetError as error:
                        work.problem(error)


@st.cache_resource(show_spinner="Loading the vectors")
def _built_in() -> embeddings.Vectors:
    return embeddings.encoder_vectors()


@st.cache_resource(show_spinner="Loading the vectors", max_entries=1, scope="session")
def _loaded(content: bytes, name: str) -> embeddings.Vectors:
    return embeddings.load_vectors(content, name)


def _neighbours(vectors: embeddings.Vectors) -> None:
    if word := st.text_input("Words close to", "essay").strip():
        _bars(vectors.nearest(word))


def _analogies(vectors: embeddings.Vectors) -> None:
    fields = {"This word": "man", "is to this one": "king", "as this is to…": "woman"}
    with st.container(horizontal=True):
        a, b, c = (st.text_input(label, word).strip() for label, word in fields.items())
    if a and b and c:
        _bars(vectors.analogy(a, b, c, 5))


def _map(vectors: embeddings.Vectors) -> None:
    import altair as alt

    typed = st.text_input("Words to place", MAP_WORDS)
    words = list(dict.fromkeys(split_words(typed).keys))
    known = [word for word in words if word in vectors]
    if missing := [word for word in words if word not in known]:
        work.problem(f"These vectors lack: {', '.join(missing)}.")
    if not 3 <= len(known) <= MOST_ON_MAP:
        raise PlagdetError(f"A map needs from 3 to {MOST_ON_MAP} words that the vectors have.")
    places = zip(known, vectors.plane(known).tolist(), strict=True)
    scale = alt.Scale(zero=False, padding=60)
    chart = alt.Chart({"values": [{"word": w, "x": x, "y": y} for w, (x, y) in places]}).encode(
        x=alt.X("x:Q", axis=None, scale=scale), y=alt.Y("y:Q", axis=None, scale=scale)
    )
    ink = "#e6e9ef" if st.context.theme.type == "dark" else "#1c2330"
    labels = chart.mark_text(align="left", dx=8, fontSize=14, color=ink).encode(text="word:N")
    st.altair_chart((chart.mark_circle(size=70) + labels).interactive(), height=460)
    st.caption("The two directions in which these words differ most. Scroll to zoom.")


def _in_context(vectors: embeddings.Vectors) -> None:
    word = st.text_input("One word", "bat").strip()
    sentences = [
        st.text_input(label, sentence)
        for label, sentence in zip(("In this sentence", "And in this one"), SENTENCES, strict=True)
    ]
    if not word:
        return
    uses = [embeddings.word_in_sentence(word, sentence) for sentence in sentences]
    rows = [("The word, read in each sentence", embeddings.cosine(*uses))]
    if word in vectors:
        rows.append(
            ("The word as a static vector", embeddings.cosine(vectors[word], vectors[word]))
        )
    rows.append(("The whole sentences", embeddings.cosine(*embeddings.sentence_vectors(sentences))))
    _bars(rows)
    st.caption("A static vector is the same in every sentence, so it cannot tell two senses apart.")


def _bars(cosines: Iterable[tuple[str, float]]) -> None:
    """st.table would read a word as Markdown."""
    rows = "".join(
        f'<tr><td style="width: 30%">{escape(label)}</td><td style="width: 5em">{cosine:.2f}</td>'
        f'<td><progress style="width: 100%" value="{max(cosine, 0):.2f}"></progress></td></tr>'
        for label, cosine in cosines
    )
    st.html(
        '<table style="width: 100%; line-height: 2; text-align: left; accent-color: #2f5bd0">'
        f"<tr><th></th><th>Cosine</th></tr>{rows}</table>"
    )


_TABS = {
    "Neighbours": _neighbours,
    "Analogies": _analogies,
    "Map": _map,
    "One word, two sentences": _in_context,
}
