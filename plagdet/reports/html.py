"""Results as HTML. The app's views and the evidence report come from the same templates."""

import base64
import hashlib
from collections.abc import Container, Sequence
from datetime import date
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from itertools import islice
from typing import Any

import jinja2
import regex
from markupsafe import Markup

from plagdet.reports import charts, evidence, excuses, findings, languages, naming, repeats, wording
from plagdet.reports.false_alarms import false_alarms, is_class
from plagdet.reports.hidden import hidden_note
from plagdet.reports.submission import SubmissionView
from plagdet.results import SIDES, Comparison, Report
from plagdet.review.roster import Student, is_lone_submission, roster
from plagdet.text.document import Document
from plagdet.text.languages import BY_CHARACTER, JOINED_LETTERS, RIGHT_TO_LEFT, language_name
from plagdet.text.places import place
from plagdet.text.words import UNSPACED

MOST_ROWS = 500
"""A page lists this many pairs, strongest first. The spreadsheet has them all."""
MOST_NOTES = 5

_LINE_END = regex.compile(rf"(?:(?P<tight>(?<=\w-|[{UNSPACED}]))|(?<!\n))\n(?!\n)", regex.V1)


def to_html(result: Comparison | Report, scan: Report | None = None) -> str:
    """The evidence report: one file, which loads nothing. `scan` is where a pair was found."""
    if isinstance(result, Comparison):
        page = _frame(result, scan, languages.texts(result)) | _pair(result, scan)
        return render("pair_report.html", set_reading=scan and scan.set_reading, **page)
    if is_lone_submission(result):
        return submission_html(result, roster(result)[0])
    printed = list(islice(repeats.without_repeats(result.flagged_pairs), MOST_ROWS))
    page = _frame(result, result, languages.texts(result))
    return render("class_report.html", **_class(result, printed), **page)


def submission_html(report: Report, student: Student, handout: bool = False) -> str:
    """`handout` is for `Handouts`, which has taken the other students' names out."""
    values = _submission(report, student, handout)
    view = values["view"]
    others = (getattr(match.finding.pair, match.other_side) for match in view.matches)
    shown = (*view.documents, *(report.sources if values["lone"] else dict.fromkeys(others)))
    listed = [d for d in shown if not handout or d in view.documents or report.role(d) == "source"]
    return render("submission_report.html", **_frame(report, report, listed), **values)


def submission_view(report: Report, student: Student) -> str:
    """One student's texts and sources, with the buttons of a review."""
    return render("submission.html", reviewing=True, **_submission(report, student))


def pair_view(pair: Comparison, scan: Report | None = None) -> str:
    """Both texts in full, with the buttons of a review."""
    return render("pair.html", reviewing=True, **_pair(pair, scan))


def class_view(report: Report, counting_common: bool = False, read: Container[object] = ()) -> str:
    """The overview. `read` has the students' names and the pairs' indexes that were opened."""
    values = _class(report, []) | {"counting_common": counting_common, "read": read}
    return render("class.html", reviewing=True, **values)


def view_style() -> str:
    return "".join(map(asset, ("base.css", "views.css", "submission.css")))


def _frame(
    result: Comparison | Report, scan: Report | None, files: Sequence[Document]
) -> dict[str, object]:
    script = asset("views.js") + "\nenliven(document.body);\n"
    return {
        "style": Markup(view_style() + asset("report.css")),
        "script": Markup(script),
        "script_hash": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        "result": result,
        "files": files,
        "settings": result.settings,
        "in_class": is_class(scan or result),
        "against_sources": scan and is_lone_submission(scan) and len(scan.sources),
        "marked_wording": scan.marked_wording if scan else (),
        "hidden_note": hidden_note(scan, files),
        "false_alarms": false_alarms(result, scan),
        "version": version("plagdet"),
        "today": date.today().isoformat(),
    }


def _pair(pair: Comparison, scan: Report | None) -> dict[str, object]:
    return {
        "pair": pair,
        "sources": scan.sources if scan else (),
        "classmates": evidence.Classmates(scan),
        "notes": scan.notes if scan else {},
    }


def _submission(report: Report, student: Student, handout: bool = False) -> dict[str, Any]:
    lone = is_lone_submission(report)
    unread = zip(report.not_checked, naming.unread(report), strict=True)
    return {
        "report": report,
        "view": SubmissionView(report, student),
        "classmates": evidence.Classmates(report),
        "unread": [
            named for file, named in unread if file in student.not_checked or (lone and not handout)
        ],
        "lone": lone,
        "handout": handout,
    }


@cache
def asset(name: str) -> str:
    return (files("plagdet.reports") / "templates" / name).read_text("utf-8")


def _class(report: Report, printed: list[Comparison]) -> dict[str, object]:
    """`printed` are the pairs whose passages follow the overview."""
    indexes = {id(pair): index for index, pair in enumerate(report.comparisons)}
    numbers = {id(pair): number for number, pair in enumerate(printed, 1)}
    set_aside = [
        pair
        for pair in report.comparisons
        if any(match.reason not in excuses.REASONS for match in pair.excluded) and not pair.flagged
    ]
    return {
        "report": report,
        "sources": report.sources,
        "classmates": evidence.Classmates(report),
        "printed": printed,
        "printed_as": lambda pair: numbers.get(id(pair)),
        "index": lambda pair: indexes[id(pair)],
        # A reviewer's own decisions come first, so that a cut list still shows them.
        "set_aside": sorted(set_aside, key=lambda pair: not _has_dismissal(pair)),
        "dismissals": [p for p in report.comparisons if _has_dismissal(p) and not p.flagged],
    }


def _has_dismissal(pair: Comparison) -> bool:
    return bool(pair.dismissals or pair.notes)


def _unwrapped(text: str) -> str:
    """A PDF's lines end where its paper did, which in a narrower column would look ragged."""
    return _LINE_END.sub(lambda end: " " if end["tight"] is None else "", text)


def render(template: str, **values: object) -> str:
    page = _environment().get_template(template).render(**values)
    return page.encode(errors="replace").decode()  # file names need not be valid Unicode


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("plagdet.reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(
        SIDES=SIDES,
        MOST_ROWS=MOST_ROWS,
        MOST_NOTES=MOST_NOTES,
        MOST_REPEATS=repeats.MOST_REPEATS,
        excuses=excuses,
        wording=wording,
        naming=naming,
        count=wording.count,
        charts=charts,
        findings=findings.findings,
        pieces=findings.pieces,
        languages=languages,
        RIGHT_TO_LEFT=RIGHT_TO_LEFT,
        WITHOUT_ITALICS=BY_CHARACTER | JOINED_LETTERS | RIGHT_TO_LEFT | {"ko"},
        evidence=evidence,
        place=place,
        roster=roster,
        sources=(),
        read=(),
        classmates=None,
        log_odds=False,
        counting_common=False,
    )
    environment.filters.update(
        percent=wording.percent,
        probability=wording.probability,
        who=lambda document: wording.one_line(wording.who(document)),
        one_line=wording.one_line,
        unwrapped=_unwrapped,
        isolated=wording.isolated,
        language=lambda document: language_name(document.language),
    )
    return environment
