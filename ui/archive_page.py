"""An archive of past work: add to it, see what it holds, and erase from it."""

import os
from collections.abc import Callable
from functools import partial
from html import escape

import streamlit as st

from plagdet.archive import Archive, Entry
from plagdet.errors import PlagdetError
from plagdet.reports.wording import count
from plagdet.ui import address, archiving, checks, fields, job_views
from plagdet.ui.forms import Form
from plagdet.ui.messages import message
from plagdet.ui.workspace import Task

STORED = ":material/save: The texts and names are saved in the archive’s file, on this computer."
TRACES = "An erasure was cut short, so traces of the removed texts may still be in the file."
FILTERS: dict[str, Callable[[Entry], set[str]]] = {
    "Label": lambda entry: {entry.label},
    "Author": lambda entry: entry.names,
    "Document": lambda entry: {entry.name},
}


def archive_option(form: Form) -> None:
    """The tick box of a check. The path is the same on every page."""
    ticked = fields.field(st.checkbox, "Check against the archive too", form, "archived", False)
    form.set("archive", str(_chosen_archive(form.key).path) if ticked else None)
    if ticked:
        st.caption("Nothing is added to it. Translations of archived work are not looked for.")


def _chosen_archive(place: str = "") -> Archive:
    form, default = address.workspace().tasks["archive"].form, checks.DEFAULT_ARCHIVE
    typed = fields.field(st.text_input, "The archive’s file", form, "path", default, place)
    return checks.archive_at(typed)


def archive_page() -> None:
    workspace = address.workspace()
    task = workspace.tasks["archive"]
    with st.container(key="form"):
        st.title("Archive", anchor=False)
        st.write("Keep past work in one file. To use it, tick its box under **Check a class**.")
        archive = _chosen_archive()
        try:
            exists = os.path.lexists(archive)
            entries = archive.entries() if exists else []
            holds_traces = exists and archive.holds_traces
        except PlagdetError as error:
            message(error)
            return
        absent = "There is no archive there yet. Adding work makes it."
        st.caption(f"It holds {count(len(entries), 'document')}." if exists else absent)
        with st.container():
            if holds_traces and not task.is_running:
                message(TRACES)
                if st.button("Finish the erasure"):
                    job_views.start(task, "Erasing", partial(archiving.erase, archive, []))
        contents = {
            "Add work": partial(_add, task, archive),
            "Contents": partial(_contents, task, archive, entries),
        }
        fields.tabs(workspace.view, "archive-tab", contents)
        job_views.outcome(task)


def _add(task: Task, archive: Archive) -> None:
    form = task.form
    label = "Past work: your course system’s ZIP, the files, or a quiz as one table"
    files = fields.files(label, form, "submissions")
    fields.layout_options(form)
    hint = "Such as the course and the year"
    fields.field(st.text_input, "A label for it", form, "label", placeholder=hint)
    # A second press that comes after a quick add must not replace the news of it.
    has_just_added = not files and task.job and task.job.ending == "finished"
    if job_views.submit(task, "Add to the archive", STORED) and not has_just_added:
        job_views.start(task, "Adding to the archive", partial(archiving.add, archive, form))


def _contents(task: Task, archive: Archive, entries: list[Entry]) -> None:
    if not entries:
        st.write("Add some work first.")
        return
    shown, narrowed = entries, False
    row = st.container(horizontal=True)
    for title, values in FILTERS.items():
        options = sorted({value for entry in shown for value in values(entry)} - {""})
        if chosen := row.selectbox(title, options, index=None, placeholder="All"):
            shown, narrowed = [entry for entry in shown if chosen in values(entry)], True
    with st.container(key="entries"):
        rows = [
            {"Label": e.label, "Author": e.author if e.author_known else "", "Document": e.name}
            | {"Words": e.words, "Added": e.added}
            for e in shown
        ]
        st.dataframe(rows, hide_index=True)

    ids = [entry.id for entry in shown]
    if narrowed:
        title = f"Erase {count(len(ids), 'document')}"
        with st.popover(title, icon=":material/delete:", disabled=task.is_running):
            st.write("The texts and names shown above leave the file. This cannot be undone.")
            # Keyed by the entries, so that a click never erases more than it was shown.
            if st.button("Erase for good", type="primary", key=f"erase-{hash(tuple(ids))}"):
                job_views.start(task, "Erasing", partial(archiving.erase, archive, ids))
    else:
        st.caption("To erase, choose a label, an author or a document.")
    with st.expander("The encoder"):
        st.html(f"<p>The archive is indexed with {escape(archive.encoder)}.</p>")
        st.caption("Re-index it only if a message asks for that. It takes as long as adding did.")
        if st.button("Re-index", disabled=task.is_running):
            job_views.start(task, "Re-indexing", partial(archiving.reindex, archive))
