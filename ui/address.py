"""The browser's side of a workspace: its address, and the script that every page has."""

import time
from pathlib import Path

import streamlit as st

from plagdet.ui.messages import message
from plagdet.ui.workspace import Workspace, find_workspace, new_workspace

TOKEN, PLACE = "w", "at"
GONE = "What was at this address is gone, as after a restart. A saved review can be reopened."

_page_script = st.components.v2.component(
    "plagdet_page", js=(Path(__file__).parent / "templates/page.js").read_text("utf-8")
)


def enter_workspace() -> Workspace:
    """The one that the address names, or else this tab's last, or a new one."""
    asked = st.query_params.get(TOKEN)
    found = find_workspace(asked) or find_workspace(st.session_state.get("token"))
    entered = found or new_workspace()
    entered.used, st.session_state["token"] = time.time(), entered.token
    if asked != entered.token:
        st.session_state[TOKEN] = entered.token
    with st.container(key="unseen"):
        # Only a bound widget's parameter stays in the address from one page to the next.
        st.text_input("Workspace", key=TOKEN, bind="query-params")
    with st.container(key="gone"):
        if asked and not found:
            message(GONE, "note")
    return entered


def workspace() -> Workspace:
    return find_workspace(st.session_state["token"]) or new_workspace()


def run_page_script(page: str) -> None:
    with st.container(key="script"):
        data = {"page": page, "parameter": TOKEN, "token": workspace().token}
        _page_script(key="page", data=data, on_tokens_change=_rerun, on_greeting_change=_rerun)


def _rerun() -> None:
    """The page runs again, which is all that is needed."""


def tokens_of_browser() -> list[str]:
    """Those that this browser has had, in any tab. It tells them to the page “reopen” only."""
    return list(map(str, st.session_state.get("page", {}).get("tokens") or ()))
