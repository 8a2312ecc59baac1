"""One line for the user."""

from html import escape

import streamlit as st

from plagdet.reports.app_wording import in_app_words

PRIVACY = ":material/lock: Everything stays on this computer. Nothing is saved unless you save it."
OTHER_LANGUAGES = (
    ":material/translate: Other languages and translations are checked too."
    " The first such text downloads a second language model, of 470 MB."
)


def message(text: object, kind: str = "problem") -> None:
    """st.error would read a file's name as Markdown."""
    role = "alert" if kind == "problem" else "status"
    st.html(f'<p class="message {kind}" role="{role}">{escape(in_app_words(str(text)))}</p>')
