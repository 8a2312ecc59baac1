"""Two texts, side by side."""

import streamlit as st

from plagdet import api
from plagdet.corpora import PAIRS
from plagdet.errors import PlagdetError
from plagdet.reading.pan import read_pairs
from plagdet.reports.review import Review
from plagdet.ui import work
from plagdet.ui.reviewing import reviewed

SAMPLES = {
    "6-mixed": "A bit of everything",
    "1-verbatim": "Word for word",
    "3-synonyms": "Synonyms swapped",
    "4-reworded": "Reworded",
    "7-honest-same-topic": "Honest, on one topic",
}


@reviewed
def compare_page() -> Review | None:
    st.title("Compare two texts", anchor=False)
    st.write("See which passages they share, even when the words have been changed.")
    with st.form("compare", border=False):
        left, right = st.columns(2, border=True)
        with left:
            suspect = work.TextInput("The text to check")
        with right:
            source = work.TextInput("The possible source")
        with st.expander("The assignment’s wording, and other options"):
            assignment = work.TextInput("The assignment", height=80)
            options = work.fairness_options()
        submitted = work.submit("Compare")
    with work.working() as progress:
        if sample := _sample():
            pairs = read_pairs(PAIRS / "pairs", PAIRS / "src", PAIRS / "susp")
            chosen = next(pair for pair in pairs if pair[0].stem == sample)
            return Review.of(api.compare(*chosen, progress=progress, **options))
        if submitted:
            one, other, template = suspect.document(), source.document(), assignment.document()
            if one is None or other is None:
                raise PlagdetError("Two texts are needed. Drop a file or paste text on each side.")
            return Review.of(
                api.compare(one, other, template=template, progress=progress, **options)
            )
    return None


def _sample() -> str | None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("Or try a sample:", width="content")
        clicked = [sample for sample, label in SAMPLES.items() if st.button(label)]
    return clicked[0] if clicked else None
