"""Widgets that show a form's values, and put changes back into it."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from plagdet.reports.wording import count
from plagdet.ui.forms import Form, Upload
from plagdet.ui.messages import message

MOST_LISTED = 4
AUTHORS = {
    "": "Work it out",
    "files": "Each file is one student’s",
    "folders": "Each folder is one student’s",
}


def keep_entries() -> None:
    """Run before any page. A widget's own callback is lost if a second click comes quickly."""
    keepers = _keepers()
    for key, (form, keep) in list(keepers.items()):
        if form.is_cleared:
            del keepers[key]
            st.session_state.pop(key, None)
        elif key in st.session_state:
            keep(st.session_state[key])


def _keepers() -> dict[str, tuple[Form, Callable[[Any], None]]]:
    return st.session_state.setdefault("keepers", {})


def _bound(form: Form, name: str, default: Any, place: str = "") -> str:
    """The key of a widget that has the form's value."""
    key, shown = f"{form.key}-{name}-{place}", form.get(name, default)
    if key not in st.session_state or st.session_state[key] != shown:
        st.session_state[key] = shown

    def keep(value: Any) -> None:
        nonlocal shown
        if value != shown:  # or this tab would undo what another has entered
            form.set(name, shown := value, default)

    _keepers()[key] = form, keep
    return key


def field(
    widget: Callable[..., Any],
    label: str,
    form: Form,
    name: str,
    default: Any = "",
    place: str = "",
    **options: Any,
) -> Any:
    """`place` tells apart the widgets that show one value on several pages."""
    key, value = _bound(form, name, default, place), form.get(name, default)
    # The key's value is sent only once, and a run that is cut short may not deliver it.
    if widget == st.multiselect:
        options["default"] = value
    elif "options" in options:
        options["index"] = list(options["options"]).index(value)
    else:
        options["value"] = value
    return widget(label, key=key, persist_state="session", **options)


def tabs(form: Form, name: str, contents: dict[str, Callable[[], None]]) -> None:
    """Only the open tab is drawn, and it is open again on a later visit."""
    key = _bound(form, name, next(iter(contents)))
    shown = st.tabs(list(contents), key=key, on_change="rerun")
    for tab, draw in zip(shown, contents.values(), strict=True):
        if tab.open:
            with tab:
                draw()


def files(label: str, form: Form, name: str, several: bool = True) -> tuple[Upload, ...]:
    """An uploader cannot be filled in, so it hands its files to the form and is drawn afresh."""
    counter = f"drops-{form.key}-{name}"
    key = f"{counter}-{st.session_state.setdefault(counter, 0)}"

    def keep(dropped: Any) -> None:
        listed = dropped if isinstance(dropped, list) else [dropped]
        if new := [file for file in listed if isinstance(file, UploadedFile)]:
            st.session_state[counter] += 1
            del _keepers()[key]
            if not several:
                form.remove(name, form.files(name))
            form.add(name, (Upload(file.name, file.getvalue()) for file in new))
            _let_go(new)

    _keepers()[key] = form, keep
    with st.container(key=f"files-{name}", gap="xsmall"):
        st.file_uploader(label, accept_multiple_files=several, key=key)
        _list(form, name)
    return form.files(name)


def _let_go(taken: Sequence[UploadedFile]) -> None:
    """Streamlit would hold its own copies for as long as the tab is open."""
    context = get_script_run_ctx()
    assert context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager)
    for file in taken:
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)


def _list(form: Form, name: str) -> None:
    held, key = form.files(name), f"{form.key}-{name}"

    def row(text: str, action: str, which: object, click: Callable[[], None]) -> None:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(text, width="stretch")
            st.button(action, f"{key}-{which}", type="tertiary", on_click=click)

    def remover(*gone: Upload) -> Callable[[], None]:
        return lambda: form.remove(name, gone)

    if len(held) <= MOST_LISTED:
        for file in held:
            row(file.name, "Remove", id(file), remover(file))
    else:
        row(
            f"{count(len(held), 'file')}, the last {held[-1].name}", "Remove all", 0, remover(*held)
        )
        picker = f"{key}-picked-{hash(tuple(map(id, held)))}"
        st.selectbox(
            "Remove one file",
            range(len(held)),
            None,
            lambda number: held[number].name,
            key=picker,
            on_change=lambda: form.remove(name, [held[st.session_state[picker]]]),
            placeholder="Choose a file to remove",
            label_visibility="collapsed",
        )
    if replaced := form.replaced.get(name):
        names = ", ".join(file.name for file in replaced)
        message(f"Replaced by a new file of the same name: {names}.", "note")
        st.button("Keep both", f"{key}-both", on_click=form.keep_both, args=(name,))


def text_or_file(label: str, form: Form, name: str) -> None:
    """Pasted text waits out of sight while a file stands in for it."""
    if not files(label, form, name, several=False):
        _paste_box(label, form, name, 150, "No file? Paste the text here.")


def assignment(label: str, form: Form) -> None:
    files(label, form, "assignment")
    _paste_box(label, form, "assignment", 80, "Pasted wording is used too.")


def _paste_box(label: str, form: Form, name: str, height: int, hint: str) -> None:
    look: dict[str, Any] = {"height": height, "placeholder": hint, "label_visibility": "collapsed"}
    field(st.text_area, f"{label}, pasted", form, f"{name}-pasted", **look)


def folded(label: str, form: Form, *names: str) -> Any:
    """An expander that starts open if something is entered in it."""
    key = f"{form.key}-{label}"
    st.session_state.setdefault(key, any(name in form.values for name in names))
    return st.expander(label, key=key, on_change="rerun")


def layout_options(form: Form) -> None:
    with folded("Who wrote what, and a table’s columns", form, "authors", "who", "columns"):
        named = AUTHORS.__getitem__
        field(
            st.radio,
            "Authors",
            form,
            "authors",
            options=AUTHORS,
            format_func=named,
            horizontal=True,
        )
        st.caption("For a quiz or a form as one table, give a column’s heading or its number.")
        found = "Found by itself if left empty"
        field(st.text_input, "The column of students", form, "who", placeholder=found)
        field(st.text_area, "Columns of answers, one a line", form, "columns", placeholder=found)


def fairness_options(form: Form) -> None:
    field(st.checkbox, "Count cited quotations too", form, "count_quotes", False)
    field(st.checkbox, "Count reference lists too", form, "count_references", False)
