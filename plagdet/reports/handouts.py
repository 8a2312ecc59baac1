"""A report for each student, safe to hand to them."""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace

from plagdet.reports.html import submission_html
from plagdet.results import Report
from plagdet.review.amending import amended, with_documents
from plagdet.review.anonymity import redactor_for, without_names
from plagdet.review.roster import Student, roster, students_work

LONGEST_NAME = 50


def file_name(*names: str) -> str:
    """For any file system, whatever the names hold."""
    title = " and ".join(name[:LONGEST_NAME] for name in names)
    fitting = f"report {title}".encode(errors="replace")[:200].decode(errors="ignore")
    return re.sub(r"[^\w()'-]+", "-", fitting).rstrip("-") + ".html"


def file_names(report: Report) -> dict[str, str]:
    """One for each student, distinct even where case is ignored."""
    names, taken = {}, set()
    for student in sorted(student.name for student in roster(report)):
        name, copy = file_name(student), 1
        while name.casefold() in taken:
            copy += 1
            name = f"{file_name(student).removesuffix('.html')}-{copy}.html"
        taken.add(name.casefold())
        names[student] = name
    return names


class Handouts:
    """Other students lose their names. The reviewer's notes and near misses are left out."""

    def __init__(self, report: Report) -> None:
        self._report, self._redactor = report, redactor_for(report)
        self._unnamed = {
            d: amended(d, text=self._redactor.document(d)[0], notices=())
            for d in students_work(report)
        }

    def html(self, student: Student) -> str:
        report, submission = self._report, student.submission
        if submission is None:
            return submission_html(replace(report, notes={}), student, handout=True)
        own = {
            d: amended(d, text=self._redactor.document(d, keep_own=True)[0])
            for d in submission.documents
        }
        pairs = [p for p in report.comparisons if p.suspect in own or p.source in own]
        pairs = [replace(p, matches=p.passages) for p in pairs]
        # Numbered afresh for each report, so that two students cannot compare theirs.
        ranked = [d for source in submission.sources for d in source.documents]
        partners = dict.fromkeys([*ranked, *(d for p in pairs for d in (p.suspect, p.source))])
        copies, numbers = dict(own), dict[object, int]()
        for other in (d for d in partners if d in self._unnamed and d.author != student.name):
            if other not in own:
                name = (
                    f"Another student {numbers.setdefault(report.party(other), len(numbers) + 1)}"
                )
                copies[other] = amended(self._unnamed[other], name=name, author=name)
        files = {s.name: s.name for s in report.sources if s not in self._unnamed}
        shown = with_documents(replace(report, comparisons=tuple(pairs)), copies)
        shown = replace(
            shown,
            comparisons=tuple(without_names(pair, files) for pair in shown.comparisons),
            earlier_work=tuple(copies.get(s, s).name for s in report.sources if s in self._unnamed),
            labels={},
            notes={},
            marked_wording=tuple(map(self._redactor.text, report.marked_wording)),
        )
        (mine,) = (s for s in shown.submissions if s.documents[0] in own.values())
        return submission_html(shown, student._replace(submission=mine), handout=True)


def handouts(report: Report) -> Iterator[tuple[str, str]]:
    """Each file's name and its HTML."""
    names, writer = file_names(report), Handouts(report)
    return ((names[student.name], writer.html(student)) for student in roster(report))


def zipped(report: Report) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, page in handouts(report):
            archive.writestr(name, page)
    return content.getvalue()
