"""The component that shows a view from `plagdet.reports`."""

from pathlib import Path

import streamlit as st

from plagdet.reports import html

html_view = st.components.v2.component(
    "plagdet_view",
    html='<div class="plagdet"></div>',
    css=html.view_style(),
    js=html.asset("views.js") + (Path(__file__).parent / "templates/view.js").read_text("utf-8"),
)
