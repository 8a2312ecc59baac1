"""Results as HTML. The app's views and the evidence report come from the same templates."""

import base64
import hashlib
from collections.abc import Sequence
from datetime import date
from functools import cache
from importlib.metadata import version
from importlib.resources import files

import jinja2
from markupsafe import Markup

from plagdet.detection.report import SIDES, Comparison, Report
from plagdet.reading.authors import has_known_author
from plagdet.reports import charts, findings, languages, wording
from plagdet.text.document import Document
from plagdet.text.languages import BY_CHARACTER, JOINED_LETTERS, RIGHT_TO_LEFT, language_name

MOST_ROWS = 500
"""A page lists this many pairs, strongest first. The spreadsheet has them all."""


def to_html(result: Comparison | Report, in_class: bool = False) -> str:
    """The evidence report: one file, which loads nothing. `in_class` is for a pair from a scan."""
    script = asset("views.js") + "\nenliven(document.body);\n"
    page = {
        "style": Markup("\n".join(map(asset, ("base.css", "views.css", "report.css")))),
        "script": Markup(script),
        "script_hash": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        "result": result,
        "settings": result.settings,
        "version": version("plagdet"),
        "today": date.today().isoformat(),
    }
    if isinstance(result, Comparison):
        return render("pair_report.html", pair=result, in_class=in_class, **page)
    in_class = len(languages.texts(result)) > 2
    return render("class_report.html", in_class=in_class, **_class(result), **page)


def pair_view(pair: Comparison, sources: Sequence[Document] = ()) -> str:
    """Both texts in full, with the buttons of a review."""
    return render("pair.html", pair=pair, reviewing=True, sources=sources)


def class_view(report: Report) -> str:
    """The overview, in which each pair can be opened."""
    return render("class.html", reviewing=True, **_class(report))


def view_style() -> str:
    return asset("base.css") + asset("views.css")


@cache
def asset(name: str) -> str:
    return (files("plagdet.reports") / "templates" / name).read_text("utf-8")


def _class(report: Report) -> dict[str, object]:
    indexes = {id(pair): index for index, pair in enumerate(report.comparisons)}
    set_aside = [pair for pair in report.comparisons if pair.excluded and not pair.flagged]
    return {
        "report": report,
        "sources": report.sources,
        "index": lambda pair: indexes[id(pair)],
        # A reviewer's own decisions come first, so that a cut list still shows them.
        "set_aside": sorted(set_aside, key=lambda pair: not _has_dismissal(pair)),
        "dismissals": list(filter(_has_dismissal, set_aside)),
    }


def _has_dismissal(pair: Comparison) -> bool:
    return any(match.reason == "dismissed" for match in pair.excluded)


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
        wording=wording,
        has_known_author=has_known_author,
        count=wording.count,
        charts=charts,
        findings=findings.findings,
        pieces=findings.pieces,
        languages=languages,
        RIGHT_TO_LEFT=RIGHT_TO_LEFT,
        WITHOUT_ITALICS=BY_CHARACTER | JOINED_LETTERS | RIGHT_TO_LEFT | {"ko"},
        sources=(),
    )
    environment.filters.update(
        percent=wording.percent,
        probability=wording.probability,
        who=lambda document: wording.one_line(wording.who(document)),
        one_line=wording.one_line,
        isolated=wording.isolated,
        language=lambda document: language_name(document.language),
    )
    return environment
