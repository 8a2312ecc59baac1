"""Everything that belongs to one address, in memory until it is closed or the app stops."""

import ctypes
import gc
import secrets
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from plagdet.errors import PlagdetError
from plagdet.ui.forms import Form
from plagdet.ui.jobs import Job
from plagdet.ui.session import ReviewSession

MOST_REVIEWS = 10
MOST_WITHOUT_REVIEW = 50
"""Past so many other workspaces, those unused the longest are forgotten."""
QUICK_JOB_SECONDS = 0.3

_workspaces: dict[str, Workspace] = {}
_lock = threading.RLock()


@dataclass
class Task:
    """One thing that a page does: its form, its latest job, and the result."""

    form: Form = field(default_factory=Form)
    job: Job | None = None
    given: Form | None = None
    """The inputs of that job."""
    result: Any = None
    result_of: Form | None = None
    """The inputs of the last job that gave a result."""
    is_review: bool = False
    seen_with: Form | None = None
    """The form as it stood when its page first showed how the job had ended."""

    @property
    def is_running(self) -> bool:
        return self.job is not None and self.job.ending is None

    @property
    def holds_review(self) -> bool:
        return self.is_review and (self.is_running or self.result is not None)

    def start(self, title: str, work: Callable[[Form, Job], Any], form: Form | None = None) -> None:
        """What `work` returns, unless None, is the result. A running job is never started twice."""
        given = (form or self.form).copy()

        def run(job: Job) -> None:
            if self.is_review and len(open_reviews()) > MOST_REVIEWS:
                raise PlagdetError(
                    f"plagdet holds {MOST_REVIEWS} reviews at most. Close one first: those of"
                    " this browser are listed under “Reopen a review”."
                )
            if (result := work(given, job)) is not None:
                job.stop_if_cancelled()
                self.result, self.result_of = result, given

        with _lock:
            if self.is_running:
                return
            self.job = job = Job(title, run)
            self.given, self.seen_with = given, None
            job.start()
        job.join(QUICK_JOB_SECONDS)  # which spares it a flash of the progress bar

    def follow(self, title: str, work: Callable[[Form, Job], Any]) -> None:
        """For a form without a button: start whenever it has changed."""
        if self.given != self.form:
            if self.job and self.is_running:
                self.job.cancel()
            self.start(title, work)

    def forget_outcome(self) -> None:
        if not self.is_running:
            self.job = None

    def close_review(self) -> None:
        session: ReviewSession | None = self.result
        if self.job:
            self.job.cancel()
        self.job = self.given = self.seen_with = self.result = self.result_of = None
        if session:
            if session.form is self.form:
                self.form = Form()
            session.form.clear()
            session.release()
        _give_memory_back()


@dataclass
class Workspace:
    token: str = field(default_factory=lambda: secrets.token_urlsafe(16))
    """The part of the address that cannot be guessed."""
    tasks: defaultdict[str, Task] = field(default_factory=lambda: defaultdict(Task))
    """A name is the page's, and after a slash the part's."""
    view: Form = field(default_factory=Form)
    """Choices that are no job's input, such as the open tab."""
    used: float = field(default_factory=time.time)

    @property
    def ended_jobs(self) -> set[Job]:
        return {task.job for task in list(self.tasks.values()) if task.job and task.job.ending}


def find_workspace(token: str | None) -> Workspace | None:
    return _workspaces.get(token or "")


def new_workspace() -> Workspace:
    with _lock:
        spare = [
            workspace
            for workspace in sorted(_workspaces.values(), key=lambda w: -w.used)
            if not any(t.holds_review or t.is_running for t in list(workspace.tasks.values()))
        ]
        for workspace in spare[MOST_WITHOUT_REVIEW:]:
            del _workspaces[workspace.token]
        workspace = Workspace()
        _workspaces[workspace.token] = workspace
        return workspace


def open_reviews() -> list[tuple[Workspace, str]]:
    """With the names of their tasks. The one unused the longest comes first."""
    with _lock:
        workspaces = sorted(_workspaces.values(), key=lambda workspace: workspace.used)
    return [(w, name) for w in workspaces for name, t in list(w.tasks.items()) if t.holds_review]


def is_full() -> bool:
    return len(open_reviews()) >= MOST_REVIEWS


def _give_memory_back() -> None:
    gc.collect()
    if sys.platform == "linux":
        with suppress(AttributeError):  # only glibc has it, and only glibc needs to be asked
            ctypes.CDLL(None).malloc_trim(0)
