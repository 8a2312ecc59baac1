"""From a form to a review. These run as jobs, so they draw nothing."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from plagdet import api
from plagdet.archive import Archive
from plagdet.errors import PlagdetError
from plagdet.reading import Batch, read, read_uploads
from plagdet.reading.submissions.layout import GUESSED, Layout
from plagdet.reports.app_wording import worded_for_app
from plagdet.results import Comparison, Report
from plagdet.review.decisions import Review
from plagdet.review.rechecking import weights_sha256
from plagdet.text.document import Document
from plagdet.ui.forms import Form, Upload
from plagdet.ui.jobs import Job

OPTIONS: dict[str, Any] = {}
"""The detector's options, as `plagdet ui` was given them."""

SIDES = {"suspect": "The text to check", "source": "The possible source"}
ONE_TEXT = "The manuscript or essay"
DEFAULT_ARCHIVE = str(Path("~", "plagdet-archive.db"))


def compare(form: Form, job: Job) -> Review:
    templates = _assignment(form, job)
    pair = api.compare(*both_texts(form, job), template=templates, **options(form, job))
    return _review(pair, templates)


def check_text(form: Form, job: Job) -> Review:
    document = _text(form, job, "suspect", ONE_TEXT)
    if document is None or not (form.files("sources") or form.get("archive")):
        raise PlagdetError("A text and at least one source are needed. Drop them above.")
    return _scan(Batch((document,)), form, job)


def check_class(form: Form, job: Job) -> Review:
    if not form.files("submissions"):
        raise PlagdetError("There is nothing to check yet. Drop the submissions above.")
    submissions = batch(form, job, "submissions", layout(form))
    try:
        return _scan(submissions, form, job)
    except PlagdetError:
        for file in submissions.not_checked:  # they may be why too little is left to compare
            job.say(f"{file.file}: {file.reason}", "problem")
        raise


def _scan(submissions: Batch, form: Form, job: Job) -> Review:
    against: list[Archive | Batch] = []
    if path := form.get("archive"):
        if not os.path.lexists(path):
            raise PlagdetError(
                f"There is no archive at {path}. Correct the path, or add work on the Archive page."
            )
        against.append(Archive(path))
    if form.files("sources"):
        against.append(batch(form, job, "sources"))
    templates = _assignment(form, job)
    report = api.scan(submissions, against=against, template=templates, **options(form, job))
    return _review(worded_for_app(report))


def _review(result: Comparison | Report, templates: tuple[Document, ...] = ()) -> Review:
    """It notes the app's model, so that no other checks its texts again."""
    model = api.model_from(OPTIONS.get("model"))
    return replace(Review.of(result, templates), weights_sha256=weights_sha256(model))


def options(form: Form, job: Job) -> dict[str, Any]:
    counted = {name: form.get(name, False) for name in ("count_quotes", "count_references")}
    return OPTIONS | counted | {"progress": job.progress, "known": form.analysed.sentences}


def layout(form: Form) -> Layout:
    columns = filter(str.strip, form.get("columns", "").splitlines())
    return Layout.of(form.get("authors"), form.get("who", "").strip(), columns)


def batch(form: Form, job: Job, name: str, stated: Layout = GUESSED) -> Batch:
    return read_uploads(form.files(name), job.progress, stated, form.analysed.batches)


def archive_at(typed: str) -> Archive:
    """A file manager's “Copy as path” puts quotation marks around it."""
    path = typed.strip().strip("\"'“”‘’").strip() or DEFAULT_ARCHIVE
    return Archive(os.path.expanduser(path))  # noqa: PTH111 - never raises


def both_texts(form: Form, job: Job) -> tuple[Document, Document]:
    suspect, source = (_text(form, job, side, label) for side, label in SIDES.items())
    if suspect is None or source is None:
        raise PlagdetError("Two texts are needed. Drop a file or paste text on each side.")
    return suspect, source


def _text(form: Form, job: Job, name: str, label: str) -> Document | None:
    files = form.files(name)
    return _file(form, job, files[0]) if files else _pasted(form, name, label)


def _assignment(form: Form, job: Job) -> tuple[Document, ...]:
    files = (_file(form, job, file) for file in form.files("assignment"))
    return *files, *filter(None, [_pasted(form, "assignment", "Pasted wording")])


def _pasted(form: Form, name: str, label: str) -> Document | None:
    text = form.get(f"{name}-pasted", "")
    return Document.from_text(text, label) if text.strip() else None


def _file(form: Form, job: Job, file: Upload) -> Document:
    known = form.analysed.files
    if file not in known:
        known[file] = read(file.content, file.name, progress=job.progress)
    return known[file]
