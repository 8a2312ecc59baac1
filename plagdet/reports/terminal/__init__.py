"""Results for a person at a terminal."""

from rich.console import Console

from plagdet.reports import languages, wording
from plagdet.reports.hidden import hidden_note
from plagdet.reports.terminal.pair import pair_parts
from plagdet.reports.terminal.parts import plain, table_of
from plagdet.reports.terminal.scan import class_parts, submission_parts
from plagdet.results import Comparison, Report
from plagdet.review.roster import is_lone_submission

__all__ = ["plain", "show", "table_of"]


def show(
    result: Comparison | Report, console: Console | None = None, scan: Report | None = None
) -> None:
    """`scan` is the review that a pair belongs to."""
    console = console or Console()
    if isinstance(result, Comparison):
        parts = pair_parts(result)
    else:
        scan = result
        parts = submission_parts(result) if is_lone_submission(result) else class_parts(result)
    for part in parts:
        console.print(part)
    if note := hidden_note(scan, languages.texts(result)):
        console.print(plain(note))
    console.print(plain(wording.CAUTION, "dim"))
