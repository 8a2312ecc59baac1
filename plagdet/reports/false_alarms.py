"""How often honest work was flagged, quoted only for the kind of check it was measured on."""

from collections.abc import Sequence

from plagdet.reports import languages
from plagdet.reports.languages import Result
from plagdet.results import FalseAlarms, Report, Settings, Situation
from plagdet.review.roster import is_lone_submission

WHERE: dict[Situation, str] = {
    "lone-pair": "when compared alone",
    "one-prompt": "in classes that answered one question",
    "own-subjects": "in classes that chose their own subjects",
    "reading-given": "in classes whose set reading was among the sources",
    "reading-missing": "in classes whose set reading was not among the sources",
}
NOT_MEASURED = "False alarms have not been measured for these settings."


def is_class(result: Result) -> bool:
    """Whether there were other texts to show what is usual."""
    return len(languages.texts(result)) > 2


def false_alarms(result: Result, scan: Report | None = None) -> str:
    """`scan` is where a pair was found."""
    english = languages.all_english(result)
    if not english and ("en", "en") not in languages.compared(result):
        return "False alarms have been measured only between English texts."
    rate = _rate(result.settings, _possible_kinds(scan or result))
    return rate if english else f"{rate} Other languages have no such figure."


def _possible_kinds(result: Result) -> list[Situation]:
    if not isinstance(result, Report) or not is_class(result):
        return ["lone-pair"]
    if is_lone_submission(result):
        return []
    if result.set_reading:
        return ["reading-given" if result.set_reading == "given" else "reading-missing"]
    return [kind for kind in WHERE if kind != "lone-pair"]


def _rate(settings: Settings, kinds: Sequence[Situation]) -> str:
    rates = [rate for rate in settings.false_alarms if rate.kind in kinds]
    counts_more = settings.count_quotes or settings.count_references or settings.count_common
    if counts_more or (threshold := _nearest_measured(rates, settings.threshold)) is None:
        return NOT_MEASURED
    counts = [(rate.flagged[rate.thresholds.index(threshold)], rate.pairs) for rate in rates]
    counts.sort(key=lambda count: count[0] / count[1])
    fewest, most = (f"{flagged:,} of {pairs:,}" for flagged, pairs in (counts[0], counts[-1]))
    what = "honest pairs of English essays were flagged"
    if len(rates) == 1:
        return f"At {threshold:g}, {most} {what} {WHERE[rates[0].kind]}."
    return f"At {threshold:g}, from {fewest} to {most} {what}, depending on the kind of class."


def _nearest_measured(rates: Sequence[FalseAlarms], threshold: float) -> float | None:
    """Never a stricter one, which would understate the rate."""
    looser = (t for rate in rates for t in rate.thresholds if t <= threshold + 1e-9)
    return max((t for t in looser if all(t in rate.thresholds for rate in rates)), default=None)
