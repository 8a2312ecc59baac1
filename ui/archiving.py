"""The jobs that change an archive."""

import os

from plagdet.archive import Archive, Entry
from plagdet.errors import PlagdetError
from plagdet.reading import read_uploads
from plagdet.reports.wording import count
from plagdet.ui import checks
from plagdet.ui.forms import Form
from plagdet.ui.jobs import Cancelled, Job

MOST_NAMED = 10


def add(archive: Archive, on_page: Form, form: Form, job: Job) -> None:
    """The files leave the page's form once they are stored."""
    if not (files := form.files("submissions")):
        raise PlagdetError("There is nothing to add yet. Drop the files above.")
    before = {entry.id for entry in _entries(archive)}
    try:
        result = archive.add(
            read_uploads(files, job.progress, checks.layout(form)),
            label=form.get("label", ""),
            model=None if os.path.lexists(archive) else checks.OPTIONS.get("model"),
            jobs=checks.OPTIONS.get("jobs"),
            progress=job.progress,
        )
    except Cancelled:
        job.say(_stored([entry.name for entry in _entries(archive) if entry.id not in before]))
        raise
    on_page.remove("submissions", files)
    form.remove("submissions", files)
    on_page.set("label", None)
    job.say(
        f"{count(result.added, 'document')} added, {result.already_there:,} already there.", "done"
    )
    for notice in result.notices:
        job.say(notice.detail)
    for file in result.not_added:
        job.say(f"Not added: {file.file}: {file.reason}", "problem")


def _entries(archive: Archive) -> list[Entry]:
    return archive.entries() if os.path.lexists(archive) else []


def _stored(names: list[str]) -> str:
    if not names:
        return "Nothing was stored."
    listed = ", ".join(names[:MOST_NAMED]) + ", …" * (len(names) > MOST_NAMED)
    return f"It stored {count(len(names), 'document')} ({listed}). Adding again stores the rest."


def erase(archive: Archive, ids: list[int], form: Form, job: Job) -> None:
    """With no ids, it finishes an erasure that was cut short."""
    removed = archive.remove(ids=ids)
    done = f"{count(len(removed), 'document')} erased." if ids else "The erasure is finished."
    job.say(done, "done")
    for entry in archive.with_same_text(removed):
        job.say(f"{entry.name} has the same text, and is still there.", "problem")


def reindex(archive: Archive, form: Form, job: Job) -> None:
    given = {name: checks.OPTIONS.get(name) for name in ("model", "jobs")}
    indexed = archive.reindex(progress=job.progress, **given)
    job.say(f"{count(indexed, 'document')} indexed.", "done")
