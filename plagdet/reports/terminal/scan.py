"""A class, or one submission against its sources, at a terminal."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from plagdet.reports import excuses, languages, naming, wording
from plagdet.reports.false_alarms import false_alarms
from plagdet.reports.scripts import Lines
from plagdet.reports.submission import SubmissionView
from plagdet.reports.terminal.pair import MOST_PASSAGES, passage_parts
from plagdet.reports.terminal.parts import (
    MOST_ASIDES,
    first_words,
    headline,
    more,
    notices,
    plain,
    section,
    shortened,
)
from plagdet.reports.wording import count, listed, one_line, percent, probability
from plagdet.results import SIDES, Comparison, Passage, Report
from plagdet.review.roster import roster
from plagdet.text.languages import language_name

MOST_PAIRS = 200


def submission_parts(report: Report) -> Iterator[RenderableType]:
    view, (submission,) = SubmissionView(report, roster(report)[0]), report.submissions
    share = f"{percent(submission.coverage)} of {one_line(submission.author)} is in matches"
    yield headline(share, report.settings.threshold)
    yield Text(f"Checked against {count(len(report.sources), 'source')}")
    yield Text(false_alarms(report) + "\n", "dim")
    rows = [
        (
            str(source.number),
            percent(source.share),
            f"{source.name} ({source.role})" if source.role != "source" else str(source.name),
            listed(other.title for other in source.also),
        )
        for source in view.sources
    ]
    yield from section("Sources", ["", "Share", "Source", "Also in"], rows)
    yield from (plain(n, "bold") for n in map(wording.own_work_note, report.flagged_pairs) if n)
    for title, matches in view.groups():
        found = [(m.label, m.finding) for m in matches]
        if not matches[0].finding.counts:
            asides = [(label, f.title, first_words(f.pair, f.match)) for label, f in found]
            yield from section(title, ["", "Why", "Passage"], asides, MOST_ASIDES)
            continue
        yield Text(title, "bold underline")
        for label, finding in found[:MOST_PASSAGES]:
            assert isinstance(finding.match, Passage)
            yield from passage_parts(finding.pair, finding.match, label)
        yield from more(len(found) - MOST_PASSAGES)
    yield from _unchecked(report, naming.short_names(report))


def _unchecked(report: Report, short: Mapping[str, str]) -> Iterator[RenderableType]:
    yield from notices(report, short)
    unread = [(str(name), reason) for name, reason in naming.unread(report)]
    yield from section("Not checked", ["File", "Why"], unread)


def class_parts(report: Report) -> Iterator[RenderableType]:
    short = naming.short_names(report)
    yield headline(wording.class_headline(report), report.settings.threshold)
    yield Text(
        f"{count(len(report.documents), 'file')} checked, {len(report.not_checked)} not checked"
        + (f", against {count(len(report.sources), 'source')}" if report.sources else "")
    )
    yield Text(false_alarms(report) + "\n", "dim")
    yield from _questions(report, short)
    yield from _pairs(report, short)
    groups = [
        (str(len(set(map(report.party, group)))), listed((d.name for d in group), short))
        for group in report.groups
    ]
    yield from section("Groups", ["Students", "Files"], groups)
    yield from _submissions(report)
    settled = [common for common in report.common if not common.in_doubt]
    yield from section(
        f"{wording.EXCUSED}, so not counted",
        ["Why", "Pairs", "Files"],
        [(e.title, f"{len(e.pairs):,}", listed(e.files, short)) for e in excuses.excuses(report)],
    )
    yield from section(
        "Common text, which flags nobody",
        ["In", "Text"],
        [(wording.holders(c, report), shortened(c.text, 200)) for c in settled],
        MOST_ASIDES,
    )
    yield from _languages(report, short)
    yield from _unchecked(report, short)
    if report.flagged_pairs:
        yield Text("--html FILE writes a report with the passages side by side.", "dim")


def _questions(report: Report, short: Mapping[str, str]) -> Iterator[RenderableType]:
    """What to know or to answer before reading the pairs."""
    if report.set_reading == "missing":
        yield Text(wording.READING_MISSING, "bold yellow")
        yield Text(f"{wording.ADD_READING} Give it with --against.\n")
    for common in (common for common in report.common if common.in_doubt):
        yield Text(wording.question(common, report), "bold yellow")
        yield Padding(Lines(shortened(common.text, 400)), (0, 2))
        no = "" if common.counted else " If not, --count-common counts it as copying."
        yield Text(
            f"{wording.standing(common)} If you gave it, check again with it as --template.{no}"
        )
        yield plain(f"Who has it: {listed(common.files, short)}", "dim")
        yield ""
    if quoting := excuses.mostly_quoted(report):
        yield from (plain(excuses.quotations_note(pair, short)) for pair in quoting[:MOST_ASIDES])
        yield from more(len(quoting) - MOST_ASIDES)
        yield ""


def _pairs(report: Report, short: Mapping[str, str]) -> Iterator[RenderableType]:
    def opening(pair: Comparison) -> tuple[str, str, str]:
        one, other = short[pair.suspect.name], short[pair.source.name]
        own = wording.OWN_WORK if pair.same_author else naming.role_label(report, pair.source)
        return probability(pair.probability), one, str(naming.Name(other, own))

    def passages(pair: Comparison) -> str:
        parts = str(len(pair.passages)), wording.questions(pair), wording.credits(pair)
        return ": ".join(filter(None, parts))

    flagged = [
        (*opening(p), passages(p), " / ".join(percent(p.coverage(s)) for s in SIDES))
        for p, *_ in wording.by_students(report, report.flagged_pairs)
    ]
    headers = ["Probability", "A", "B", "Passages", "Share of A / B"]
    yield from section("Pairs", headers, flagged, MOST_PAIRS)
    near_misses = [opening(pair) for pair in report.pairs if not pair.flagged]
    yield from section(
        "Near misses, which do not count", ["Probability", "A", "B"], near_misses, MOST_ASIDES
    )


def _languages(report: Report, short: Mapping[str, str]) -> Iterator[RenderableType]:
    usual, files = languages.usual(report), defaultdict(list)
    for document in languages.texts(report):
        if document.language != usual:
            files[language_name(document.language)].append(document.name)
    if files:
        rows = [(language, listed(files[language], short)) for language in sorted(files)]
        rest = (language_name(usual), "All the others")
        yield from section("Languages", ["Language", "Files"], [*rows, rest])


def _submissions(report: Report) -> Iterator[RenderableType]:
    caveats = {author: wording.unread_note(n) for author, n in naming.unread_counts(report).items()}
    named = [(str(naming.Name(s.author, caveats.get(s.author))), s) for s in report.submissions]
    matched = [
        (name, percent(s.coverage), naming.sources_of(report, s)) for name, s in named if s.closest
    ]
    headers = ["Submission", "In passages", "Sources"]
    yield from section("Submissions", headers, matched)
    if in_doubt := [name for name, s in named if s.in_doubt]:
        yield plain(f"{wording.IN_DOUBT}: {listed(in_doubt)}")
        yield ""
    if alone := [name for name, s in named if not s.closest and not s.in_doubt]:
        yield plain(f"No match: {listed(alone)}")
        yield ""
