"""Results as HTML. The app's views and the evidence report come from the same templates."""

import base64
import hashlib
from datetime import date
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from itertools import islice

import jinja2
import regex
from markupsafe import Markup

from plagdet.reports import charts, excuses, findings, languages, naming, repeats, wording
from plagdet.reports.false_alarms import false_alarms, is_class
from plagdet.results import SIDES, Comparison, Report
from plagdet.text.languages import BY_CHARACTER, JOINED_LETTERS, RIGHT_TO_LEFT, language_name
from plagdet.text.words import UNSPACED

MOST_ROWS = 500
"""A page lists this many pairs, strongest first. The spreadsheet has them all."""
MOST_NOTES = 5

_LINE_END = regex.compile(rf"(?:(?P<tight>(?<=\w-|[{UNSPACED}]))|(?<!\n))\n(?!\n)", regex.V1)


def to_html(result: Comparison | Report, scan: Report | None = None) -> str:
    """The evidence report: one file, which loads nothing. `scan` is where a pair was found."""
    script = asset("views.js") + "\nenliven(document.body);\n"
    page: dict[str, object] = {
        "style": Markup("\n".join(map(asset, ("base.css", "views.css", "report.css")))),
        "script": Markup(script),
        "script_hash": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        "result": result,
        "settings": result.settings,
        "in_class": is_class(scan or result),
        "false_alarms": false_alarms(result, scan),
        "version": version("plagdet"),
        "today": date.today().isoformat(),
    }
    if isinstance(result, Comparison):
        page |= {"sources": scan.sources if scan else (), "set_reading": scan and scan.set_reading}
        return render("pair_report.html", pair=result, **page)
    printed = list(islice(repeats.without_repeats(result.flagged_pairs), MOST_ROWS))
    return render("class_report.html", **_class(result, printed), **page)


def pair_view(pair: Comparison, scan: Report | None = None) -> str:
    """Both texts in full, with the buttons of a review."""
    return render("pair.html", pair=pair, reviewing=True, sources=scan.sources if scan else ())


def class_view(report: Report, counting_common: bool = False) -> str:
    """The overview, in which each pair can be opened. `counting_common` offers to undo that."""
    values = _class(report, [])
    return render("class.html", reviewing=True, counting_common=counting_common, **values)


def view_style() -> str:
    return asset("base.css") + asset("views.css")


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
        "printed": printed,
        "printed_as": lambda pair: numbers.get(id(pair)),
        "index": lambda pair: indexes[id(pair)],
        # A reviewer's own decisions come first, so that a cut list still shows them.
        "set_aside": sorted(set_aside, key=lambda pair: not _has_dismissal(pair)),
        "dismissals": list(filter(_has_dismissal, set_aside)),
    }


def _has_dismissal(pair: Comparison) -> bool:
    return any(match.reason == "dismissed" for match in pair.excluded)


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
        sources=(),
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
