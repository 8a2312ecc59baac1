"""Starts the app, with Streamlit's defaults turned private."""

import logging
import socket
import threading
import time
import webbrowser
from collections.abc import Container, Iterable
from pathlib import Path
from typing import Any

from starlette.formparsers import MultiPartParser
from streamlit import config, net_util
from streamlit.web import bootstrap

from plagdet import api
from plagdet.corpora import PAIRS
from plagdet.errors import PlagdetError
from plagdet.progress import Progress
from plagdet.reports.html import pair_view
from plagdet.ui import checks
from plagdet.ui.jobs import WarningsToJobs

LOOPBACK = "127.0.0.1"
PORTS_TO_TRY = 20
LARGEST_UPLOAD_MB = 2000

# Given as flags, these outrank any config.toml in the working or the home directory.
PRIVATE = {
    "server.address": LOOPBACK,
    "server.allowedHosts": [LOOPBACK, "localhost"],
    "server.enableCORS": True,
    "server.corsAllowedOrigins": [],
    "server.enableXsrfProtection": True,
    "server.enableStaticServing": False,
    "server.enableAgentApi": False,
    "server.baseUrlPath": "",
    "server.headless": True,  # no e-mail prompt, and nothing written to the home directory
    "browser.serverAddress": LOOPBACK,
    "browser.gatherUsageStats": False,
    "client.showErrorDetails": "none",
    "client.showErrorLinks": False,
}
BEHAVIOUR = {
    "server.maxUploadSize": LARGEST_UPLOAD_MB,
    "server.fileWatcherType": "none",
    "global.developmentMode": False,
    "global.disableWidgetStateDuplicationWarning": True,  # fields.py gives both on purpose
    "runner.magicEnabled": False,
    "runner.fastReruns": False,  # or two runs of one tab would change its review at once
    "runner.postScriptGC": False,  # with a class in memory, it would delay every click
    "client.toolbarMode": "viewer",
    "logger.level": "error",
    "logger.hideWelcomeMessage": True,
}
THEME = {
    "theme.font": "sans-serif",
    "theme.baseFontSize": 15,
    "theme.light.primaryColor": "#2f5bd0",
    "theme.light.backgroundColor": "#f6f7f9",
    "theme.light.secondaryBackgroundColor": "#e9ecf2",
    "theme.light.textColor": "#1c2330",
    "theme.dark.primaryColor": "#8fb0ff",
    "theme.dark.backgroundColor": "#10141c",
    "theme.dark.secondaryBackgroundColor": "#222938",
    "theme.dark.textColor": "#e6e9ef",
}


def warm_up(progress: Progress, **options: Any) -> None:
    """A first comparison loads the model, tables and templates that the user's would wait for."""
    sample = PAIRS / "susp/6-mixed.txt", PAIRS / "src/source-6.txt"
    pair_view(api.compare(*sample, progress=progress, **options))


def serve(port: int, open_browser: bool, **options: Any) -> None:
    """Run until Ctrl-C, on the first free port from `port`. The options are the detector's."""
    port = _free_port(port)
    checks.OPTIONS.update(options)
    logging.getLogger("plagdet").addHandler(WarningsToJobs(logging.WARNING))
    # Starlette would spool an upload of over a megabyte to a temporary file.
    patch(MultiPartParser, spool_max_size=2 * LARGEST_UPLOAD_MB << 20)
    # To judge another site's request, Streamlit would ask the internet for this machine's address.
    patch(net_util, get_external_ip=lambda: None, get_internal_ip=lambda: None)
    flags = PRIVATE | BEHAVIOUR | THEME | {"server.port": port, "browser.serverPort": port}
    bootstrap.load_config_options(flags)
    require_names("Streamlit's settings", config.get_config_options(), flags)
    threading.Thread(target=_welcome, args=(port, open_browser), daemon=True).start()
    bootstrap.run(str(Path(__file__).with_name("app.py")), False, [], flags)


def patch(target: Any, **values: object) -> None:
    require_names(target.__name__, vars(target), values)
    for name, value in values.items():
        setattr(target, name, value)


def require_names(owner: str, present: Container[str], names: Iterable[str]) -> None:
    """Setting a name that a library no longer reads would fail silently, and privacy with it."""
    if missing := [name for name in names if name not in present]:
        raise PlagdetError(
            f"The app cannot be kept private: {missing[0]} is no longer in {owner}."
            " Update plagdet, or install the versions of Streamlit and Starlette that it names."
        )


def _free_port(first: int) -> int:
    for port in range(first, min(first + PORTS_TO_TRY, 1 << 16)):
        try:
            socket.create_server((LOOPBACK, port)).close()
        except OSError:
            continue
        if port != first:
            print(f"Port {first} is not free, so plagdet takes {port}.")
        return port
    raise PlagdetError(f"No port from {first} on is free. Choose another with --port.")


def _welcome(port: int, open_browser: bool) -> None:
    while not _listening(port):
        time.sleep(0.05)
    address = f"http://{LOOPBACK}:{port}"
    print(f"plagdet is at {address}, on this computer only. Ctrl-C stops it.", flush=True)
    if open_browser:
        webbrowser.open(address)


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0
