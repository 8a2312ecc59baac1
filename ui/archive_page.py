"""An archive of past work: check a class against it, add to it, and erase from it."""

import os
from collections.abc import Callable
from html import escape
from pathlib import Path

import streamlit as st

from plagdet.archive import Archive, Entry
from plagdet.errors import PlagdetError
from plagdet.reports.wording import count
from plagdet.review.decisions import Review
from plagdet.ui import work
from plagdet.ui.class_page import class_form
from plagdet.ui.reviewing import reviewed

DEFAULT_PLACE = str(Path("~", "plagdet-archive.db"))
STORED = ":material/save: The texts and names are saved in the archive’s file, on this computer."
TRACES = "An erasure was cut short, so traces of the removed texts may still be in the file."
NO_TRANSLATIONS = ":material/translate: Translations of archived work are not looked for."
FILTERS: dict[str, Callable[[Entry], set[str]]] = {
    "Label": lambda entry: {entry.label},
    "Author": lambda entry: entry.names,
    "Document": lambda entry: {entry.name},
}
# The table's own download would hand a file's name to a spreadsheet as a formula.
NO_TOOLBAR = "<style>.st-key-entries [data-testid=stElementToolbar] { display: none; }</style>"


@reviewed
def archive_page() -> Review | None:
    st.title("Archive", anchor=False)
    st.write("Keep past work in one file, and check each new class against all of it.")
    archive = _chosen_archive()
    try:
        exists = os.path.lexists(archive)
        entries = archive.entries() if exists else []
    except PlagdetError as error:
        work.problem(error)
        return None
    with st.container():
        absent = "There is no archive there yet. Adding work makes it."
        st.caption(f"It holds {count(len(entries), 'document')}." if exists else absent)
        done, *problems = st.session_state.pop("archive-outcome", [None])
        if done:
            st.success(done)
        for problem in problems:
            work.problem(problem)
        if exists and archive.holds_traces:
            work.problem(TRACES)
            with work.working():
                if st.button("Finish the erasure"):
                    archive.remove(ids=[])
                    _finish("The erasure is finished.")
    adding, checking, contents = st.tabs(["Add work", "Check a class against it", "Contents"])
    with adding:
        _add(archive, exists)
    if not entries:
        for tab in (checking, contents):
            tab.write("Add some work first.")
        return None
    with contents:
        _contents(archive, entries)
    with checking:
        st.caption(NO_TRANSLATIONS)
        return class_form([archive])


def _chosen_archive() -> Archive:
    # A widget forgets its value while a review or another page is shown.
    st.session_state.setdefault("place", st.session_state.get("last-place", DEFAULT_PLACE))
    place = st.session_state["last-place"] = st.text_input("The archive’s file", key="place")
    return Archive(os.path.expanduser(place.strip() or DEFAULT_PLACE))  # noqa: PTH111 - never raises


def _add(archive: Archive, exists: bool) -> None:
    with st.form("add", clear_on_submit=True, border=False):
        files = st.file_uploader(
            "Past work: your course system’s ZIP, the files, or a quiz as one table",
            accept_multiple_files=True,
        )
        layout = work.layout_options("add")
        label = st.text_input("A label for it", placeholder="Such as the course and the year")
        submitted = work.submit("Add to the archive", STORED)
    with work.working() as progress:
        if submitted:
            if not files:
                raise PlagdetError("There is nothing to add yet. Drop the files above.")
            result = archive.add(
                work.uploaded(files, progress, layout),
                label=label,
                model=None if exists else work.OPTIONS.get("model"),
                jobs=work.OPTIONS.get("jobs"),
                progress=progress,
            )
            _finish(
                f"{count(result.added, 'document')} added, {result.already_there:,} already there.",
                *(notice.detail for notice in result.notices),
                *(f"Not added: {file.file}: {file.reason}" for file in result.not_added),
            )


def _contents(archive: Archive, entries: list[Entry]) -> None:
    shown, narrowed = entries, False
    row = st.container(horizontal=True)
    for title, values in FILTERS.items():
        options = sorted({value for entry in shown for value in values(entry)} - {""})
        if chosen := row.selectbox(title, options, index=None, placeholder="All"):
            shown, narrowed = [entry for entry in shown if chosen in values(entry)], True
    st.html(NO_TOOLBAR)
    with st.container(key="entries"):
        rows = [
            {"Label": e.label, "Author": e.author if e.author_known else "", "Document": e.name}
            | {"Words": e.words, "Added": e.added}
            for e in shown
        ]
        st.dataframe(rows, hide_index=True)

    ids = [entry.id for entry in shown]
    if narrowed:
        with st.popover(f"Erase {count(len(ids), 'document')}", icon=":material/delete:"):
            st.write("The texts and names shown above leave the file. This cannot be undone.")
            # Keyed by the entries, so that a click never erases more than it was shown.
            erase = st.button("Erase for good", type="primary", key=f"erase-{hash(tuple(ids))}")
    else:
        st.caption("To erase, choose a label, an author or a document.")
    with st.expander("The encoder"):
        st.html(f"<p>The archive is indexed with {escape(archive.encoder)}.</p>")
        st.caption("Re-index it only if a message asks for that. It takes as long as adding did.")
        reindex = st.button("Re-index")
    with work.working() as progress:
        if narrowed and erase:
            removed = archive.remove(ids=ids)
            twins = archive.with_same_text(removed)
            _finish(
                f"{count(len(removed), 'document')} erased.",
                *(f"{entry.name} has the same text, and is still there." for entry in twins),
            )
        if reindex:
            given = {name: work.OPTIONS.get(name) for name in ("model", "jobs")}
            _finish(f"{count(archive.reindex(progress=progress, **given), 'document')} indexed.")


def _finish(done: str, *problems: str) -> None:
    """Show the page again, as the archive now is."""
    st.session_state["archive-outcome"] = done, *problems
    st.rerun()
