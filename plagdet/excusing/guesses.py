"""A guess that some files are one author's does not outlast a match between them."""

from plagdet.results import Report
from plagdet.text.document import Document, Notice

DOUBT = Notice(
    "author-unsure",
    "By its name or its folder this looked like the work of the student whose other file it"
    " matches. That is not certain, so each is shown as its own author’s. If it is one student’s,"
    " say who wrote what (--authors folders, or --author-column for a table).",
)


def doubted(report: Report) -> dict[Document, bool]:
    """The files of each such author, and for each whether it is in one of those matches."""
    submitted = set(report.documents)
    pairs = [p for p in report.comparisons if p.matches and p.same_author and p.source in submitted]
    matched = {document for pair in pairs for document in (pair.suspect, pair.source)}
    authors = {document.author for document in matched}
    return {d: d in matched for d in report.documents if d.author in authors}
