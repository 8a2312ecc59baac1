"""The script that Streamlit runs. A page is a function and a line in this table."""

from pathlib import Path

import streamlit as st

from plagdet.ui import address, fields, job_views
from plagdet.ui.archive_page import archive_page
from plagdet.ui.class_page import class_page
from plagdet.ui.compare_page import compare_page
from plagdet.ui.embeddings_page import embeddings_page
from plagdet.ui.lab_page import lab_page
from plagdet.ui.reopen_page import reopen_page
from plagdet.ui.text_page import text_page

ASSETS = Path(__file__).with_name("templates")
PAGES = {
    "compare": (compare_page, "Compare two texts", ":material/compare:"),
    "text": (text_page, "Check one text", ":material/article:"),
    "class": (class_page, "Check a class", ":material/groups:"),
    "archive": (archive_page, "Archive", ":material/inventory_2:"),
    "reopen": (reopen_page, "Reopen a review", ":material/history:"),
    "lab": (lab_page, "Feature lab", ":material/science:"),
    "embeddings": (embeddings_page, "Embeddings", ":material/scatter_plot:"),
}

if __name__ == "__main__":
    fields.keep_entries()
    # An emoji or a named icon here would be fetched from the internet.
    st.set_page_config("plagdet", str(ASSETS / "icon.svg"), layout="wide")
    st.logo(str(ASSETS / "icon.svg"), size="large")
    st.html(ASSETS / "app.css")
    pages = {
        path: st.Page(page, title=title, icon=icon, url_path=path)
        for path, (page, title, icon) in PAGES.items()
    }
    shown = st.navigation(list(pages.values()), position="top")
    name = shown.url_path or next(iter(pages))
    workspace = address.enter_workspace()
    address.run_page_script(name)
    # Its place comes first, so that no page's length moves it and Tab reaches Cancel early.
    bar, ended = st.container(key="jobs"), workspace.ended_jobs
    shown.run()
    with bar:
        job_views.job_bar(workspace, ended, pages, name)
