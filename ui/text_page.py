"""One text against its possible sources."""

import streamlit as st

from plagdet import api
from plagdet.corpora import PAIRS
from plagdet.errors import PlagdetError
from plagdet.reading import Batch
from plagdet.review.decisions import Review
from plagdet.ui import work
from plagdet.ui.reviewing import reviewed

SAMPLE, SAMPLE_SOURCES = PAIRS / "susp/6-mixed.txt", PAIRS / "src"


@reviewed
def text_page() -> Review | None:
    st.title("Check one text", anchor=False)
    st.write("See how much of a manuscript or an essay matches each of the sources that you give.")
    with st.form("one-text", border=False):
        left, right = st.columns(2, border=True)
        with left:
            text = work.TextInput("The manuscript or essay")
        with right:
            sources = st.file_uploader("The sources: files or a ZIP", accept_multiple_files=True)
            options = work.fairness_options()
        submitted = work.submit("Check the text")
    with work.working() as progress:
        if st.button("Try a sample text"):
            report = api.scan(SAMPLE, against=SAMPLE_SOURCES, progress=progress, **options)
            return work.new_review(report)
        if submitted:
            if (document := text.document()) is None or not sources:
                raise PlagdetError("A text and at least one source are needed. Drop them above.")
            against = [work.uploaded(sources, progress)]
            report = api.scan(Batch((document,), ()), against=against, progress=progress, **options)
            return work.new_review(report)
    return None
