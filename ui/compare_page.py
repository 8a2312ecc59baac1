"""Two texts, side by side."""

from pathlib import Path

import streamlit as st

from plagdet import api
from plagdet.corpora import PAIRS, TRANSLATED
from plagdet.errors import PlagdetError
from plagdet.review.decisions import Review
from plagdet.ui import work
from plagdet.ui.reviewing import reviewed

SAMPLES = {
    "A bit of everything": (PAIRS / "susp/6-mixed.txt", PAIRS / "src/source-6.txt"),
    "Word for word": (PAIRS / "susp/1-verbatim.txt", PAIRS / "src/source-1.txt"),
    "Synonyms swapped": (PAIRS / "susp/3-synonyms.txt", PAIRS / "src/source-3.txt"),
    "Reworded": (PAIRS / "susp/4-reworded.txt", PAIRS / "src/source-4.txt"),
    "Translated": (TRANSLATED / "suspect.txt", TRANSLATED / "source.txt"),
    "Honest, on one topic": (PAIRS / "susp/7-honest-same-topic.txt", PAIRS / "src/source-7.txt"),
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
            assignment = work.AssignmentInput("The assignment")
            options = work.fairness_options()
        submitted = work.submit("Compare")
    with work.working() as progress:
        if sample := _sample():
            return work.new_review(api.compare(*sample, progress=progress, **options))
        if submitted:
            one, other = suspect.document(progress), source.document(progress)
            template = assignment.documents()
            if one is None or other is None:
                raise PlagdetError("Two texts are needed. Drop a file or paste text on each side.")
            pair = api.compare(one, other, template=template, progress=progress, **options)
            return work.new_review(pair, template)
    return None


def _sample() -> tuple[Path, Path] | None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("Or try a sample:", width="content")
        clicked = [sample for label, sample in SAMPLES.items() if st.button(label)]
    st.caption(work.OTHER_LANGUAGES)
    return clicked[0] if clicked else None
