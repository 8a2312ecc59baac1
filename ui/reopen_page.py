"""A review from another day."""

import streamlit as st

from plagdet.review.decisions import Review
from plagdet.review.saved import open_review
from plagdet.ui import work
from plagdet.ui.reviewing import reviewed


@reviewed
def reopen_page() -> Review | None:
    st.title("Reopen a review", anchor=False)
    st.write("Carry on where you stopped, with your decisions as you left them.")
    with st.container(border=True, key="drop"):
        file = st.file_uploader("The file from “Save review”", key="saved")
    st.caption(work.PRIVACY)
    with work.working():
        return open_review(file.getvalue(), file.name) if file else None
    return None
