"""A table of cosines, with bars."""

from collections.abc import Iterable
from html import escape

import streamlit as st

from plagdet import embeddings
from plagdet.errors import PlagdetError
from plagdet.ui.messages import message


def bars(cosines: Iterable[tuple[str, float]], heading: str = "Word") -> None:
    """st.table would read a word as Markdown."""
    rows = "".join(
        f"<tr><td>{escape(label)}</td><td>{cosine:z.2f}</td>"
        f'<td><progress aria-hidden="true" value="{max(cosine, 0):.2f}"></progress></td></tr>'
        for label, cosine in cosines
    )
    st.html(f'<table class="cosines"><tr><th>{heading}</th><th>Cosine</th></tr>{rows}</table>')


def cautions(vectors: embeddings.Vectors, *words: str) -> None:
    for caution in filter(None, map(vectors.caution, words)):
        message(caution, "note")


def neighbours(vectors: embeddings.Vectors, word: str) -> None:
    try:
        cautions(vectors, word)
        bars(vectors.nearest(word))
    except PlagdetError as error:
        message(error)
