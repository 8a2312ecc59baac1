"""One run of a job through one interface, in a folder that holds a fresh copy of its input."""

import json
import os
import re
import sys
import time
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

from benchmarks.speed import browsing, calls
from benchmarks.speed.jobs import ENGLISH, Job
from benchmarks.speed.measuring import PLAGDET, Failure, Stopwatch, finished, watched
from plagdet.corpora import ESSAYS


class Run(NamedTuple):
    seconds: float
    megabytes: float
    found: int = 0
    processor_seconds: float = 0
    encoder_seconds: float = 0
    """Processor time, over all threads."""


def python(job: Job, folder: Path, bench: Path) -> Run:
    cost, _ = finished([sys.executable, "-m", calls.__name__, job.python.__name__, folder])
    seconds, found, encoder_seconds = json.loads((folder / "figures.json").read_text())
    return Run(seconds, cost.megabytes, found, encoder_seconds=encoder_seconds)


def command(job: Job, folder: Path, bench: Path) -> Run:
    cost, printed = finished([*PLAGDET, *job.command.split()], folder)
    return Run(cost.seconds, cost.megabytes, job.count(printed, folder), cost.processor_seconds)


def recipe(job: Job, folder: Path, bench: Path) -> Run:
    script = _recipe_with(job.recipe, bench)
    with patch.dict(os.environ, HF_HUB_OFFLINE="1"):  # or it would wait for the hub
        cost, _ = finished([sys.executable, "-c", script, "texts"], folder)
    return Run(cost.seconds, cost.megabytes)


def app(job: Job, folder: Path, bench: Path) -> Run:
    """The memory is the server's, without the browser's."""
    timed = Stopwatch()
    with watched([*PLAGDET, "ui", "--no-browser"], folder) as server:
        while not (address := re.search(r"plagdet is at (http://[\d.:]+)", server.printed)):
            if server.launcher.poll() is not None:
                raise Failure(server.printed)
            time.sleep(0.05)
        with browsing.browser_tab() as page:
            page.goto(address[1])
            browsing.shown(page, "button:has-text('Honest, on one topic')")
            browsing.shown(page, "input[type=file]")
            found = job.app(page, folder, timed)
        server.stop()
    return Run(timed.seconds, server.cost.megabytes, found)


@cache
def _recipe_with(encoder: str, bench: Path) -> str:
    """The recipe's source, once a first run has fetched its model and its libraries from disk."""
    script = (bench / "recipe.py").read_text("utf-8").replace(ENGLISH, encoder)
    if encoder not in script:
        raise Failure(f"The recipe no longer names {ENGLISH}.")
    with TemporaryDirectory() as folder:
        finished([sys.executable, "-c", script, ESSAYS], Path(folder))
    return script


# Python goes first, since its warm-up makes what a first run ever would download or convert.
INTERFACES = {interface.__name__: interface for interface in (python, command, recipe, app)}
