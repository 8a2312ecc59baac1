"""What a report says about the details that were crossed out in it."""

from collections.abc import Iterable

from plagdet.reports.wording import count
from plagdet.results import Report
from plagdet.text.document import Document

KINDS = {
    "names": ("name", "names"),
    "addresses": ("e-mail address", "e-mail addresses"),
    "numbers": ("student number", "student numbers"),
    "added": ("use of wording that the reviewer added", "uses of wording that the reviewer added"),
}


def hidden_counts(report: Report, files: Iterable[str]) -> dict[str, int]:
    counts = [(report.hidden or {}).get(file, {}) for file in files]
    return {kind: sum(found.get(kind, 0) for found in counts) for kind in KINDS}


def hidden_note(report: Report | None, documents: Iterable[Document]) -> str | None:
    if report is None or report.hidden is None:
        return None
    counts = hidden_counts(report, (document.name for document in documents))
    found = ", ".join(count(number, *KINDS[kind]) for kind, number in counts.items() if number)
    inside = f"Crossed out in the texts: {found}." if found else "None was found in the texts."
    return (
        f"Names are hidden: authors and files are numbered. {inside}"
        " Other personal details may remain, so read this before you pass it on."
    )
