"""Results for a person at a terminal."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from rich import box
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from plagdet.reports import evidence, excuses, languages, naming, wording
from plagdet.reports.false_alarms import false_alarms
from plagdet.reports.findings import Finding
from plagdet.reports.hidden import hidden_note
from plagdet.reports.scripts import Lines
from plagdet.reports.submission import SubmissionView
from plagdet.reports.wording import count, isolated, listed, one_line, percent, probability
from plagdet.results import SIDES, Comparison, Exclusion, Passage, Report, Side
from plagdet.review.roster import is_lone_submission, roster
from plagdet.text.document import Document
from plagdet.text.languages import JOINED_LETTERS, RIGHT_TO_LEFT, language_name
from plagdet.text.places import place
from plagdet.text.span import Span

MOST_PASSAGES = 25
MOST_PAIRS = 200
MOST_ASIDES = 10
"""Near misses, exclusions and common texts: enough to see what they are like."""
KIND_COLOURS = {"verbatim": "red", "reworded": "magenta", "translated": "green"}


def show(
    result: Comparison | Report, console: Console | None = None, scan: Report | None = None
) -> None:
    """`scan` is the review that a pair belongs to."""
    console = console or Console()
    if isinstance(result, Comparison):
        parts = _comparison(result)
    else:
        scan, parts = result, (_lone_submission if is_lone_submission(result) else _report)(result)
    for part in parts:
        console.print(part)
    if note := hidden_note(scan, languages.texts(result)):
        console.print(plain(note))
    console.print(plain(wording.CAUTION, "dim"))


def _comparison(pair: Comparison) -> Iterator[RenderableType]:
    yield _headline(wording.pair_headline(pair), pair.settings.threshold)
    yield _documents(pair)
    if note := wording.own_work_note(pair):
        yield plain(note, "bold")
    if excuses.mostly_quoted(pair):
        yield plain(excuses.quotations_note(pair), "bold")
    yield from _notices(pair, {})
    for number, passage in enumerate(pair.passages[:MOST_PASSAGES], 1):
        yield from _passage(pair, passage, str(number))
    yield from _more(len(pair.passages) - MOST_PASSAGES)
    yield from _section(
        "Near misses, which do not count",
        ["Probability", "Passage"],
        [(probability(m.probability), _opening(pair, m)) for m in pair.near_misses],
        MOST_ASIDES,
    )
    yield from _section(
        "Excluded matches, which do not count",
        ["Reason", "Passage"],
        [(wording.reason(m), _opening(pair, m)) for m in pair.excluded],
        MOST_ASIDES,
    )


def _documents(pair: Comparison) -> Table:
    sides = [(_name(pair, s), getattr(pair, s), percent(pair.coverage(s))) for s in SIDES]
    if languages.all_english(pair):
        rows = [[name, f"{len(d.words):,}", share] for name, d, share in sides]
        return table_of(["Document", "Words", "In passages"], rows)
    rows = [
        [name, language_name(d.language), count(len(d.words), languages.unit(d)), share]
        for name, d, share in sides
    ]
    return table_of(["Document", "Language", "Length", "In passages"], rows)


def _name(pair: Comparison, side: Side) -> str:
    return str(naming.name_of_side(pair, side))


def _passage(pair: Comparison, passage: Passage, number: str) -> Iterator[RenderableType]:
    title = f"{number}. {wording.KINDS[passage.kind]}"
    yield Text.assemble(
        (title, f"bold {KIND_COLOURS.get(passage.kind, '')}"),
        f"  probability {probability(passage.probability)}",
    )
    # Terminals reorder and shape these scripts each in its own way, which would break up columns.
    if {pair.suspect.language, pair.source.language} & (RIGHT_TO_LEFT | JOINED_LETTERS):
        yield from (_beside(pair, passage, [side], box.HORIZONTALS) for side in SIDES)
    else:
        yield _beside(pair, passage, SIDES, box.ROUNDED)
    for note in filter(None, [wording.quotation_note(pair, passage), wording.credit_note(passage)]):
        yield plain(note)
    counts = evidence.counts(Finding(pair, passage, 0, True))
    yield plain(f"{counts} {evidence.slips(passage) or ''}")
    rungs = (f"{label} {probability(value)}" for label, value in evidence.ladder(passage))
    yield Text(", ".join(rungs) + "\n" * bool(passage.ladder), "dim")


def _beside(pair: Comparison, passage: Passage, sides: Sequence[Side], frame: box.Box) -> Table:
    table, texts = Table(box=frame, expand=True, border_style="dim"), []
    for side in sides:
        document, span, name = getattr(pair, side), getattr(passage, side), _name(pair, side)
        table.add_column(Lines(f"{isolated(name)}, {place(document, span)}"), ratio=1)
        texts.append(Lines(_abridged(document, span), document.language in RIGHT_TO_LEFT))
    table.add_row(*texts)
    return table


def _lone_submission(report: Report) -> Iterator[RenderableType]:
    view, (submission,) = SubmissionView(report, roster(report)[0]), report.submissions
    headline = f"{percent(submission.coverage)} of {one_line(submission.author)} is in matches"
    yield _headline(headline, report.settings.threshold)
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
    yield from _section("Sources", ["", "Share", "Source", "Also in"], rows)
    yield from (plain(n, "bold") for n in map(wording.own_work_note, report.flagged_pairs) if n)
    for title, matches in view.groups():
        found = [(m.label, m.finding) for m in matches]
        if not matches[0].finding.counts:
            asides = [(label, f.title, _opening(f.pair, f.match)) for label, f in found]
            yield from _section(title, ["", "Why", "Passage"], asides, MOST_ASIDES)
            continue
        yield Text(title, "bold underline")
        for label, finding in found[:MOST_PASSAGES]:
            assert isinstance(finding.match, Passage)
            yield from _passage(finding.pair, finding.match, label)
        yield from _more(len(found) - MOST_PASSAGES)
    yield from _unchecked(report, naming.short_names(report))


def _unchecked(report: Report, short: Mapping[str, str]) -> Iterator[RenderableType]:
    yield from _notices(report, short)
    unread = [(str(name), reason) for name, reason in naming.unread(report)]
    yield from _section("Not checked", ["File", "Why"], unread)


def _report(report: Report) -> Iterator[RenderableType]:
    short = naming.short_names(report)
    yield _headline(wording.class_headline(report), report.settings.threshold)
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
    yield from _section("Groups", ["Students", "Files"], groups)
    yield from _submissions(report)
    settled = [common for common in report.common if not common.in_doubt]
    yield from _section(
        f"{wording.EXCUSED}, so not counted",
        ["Why", "Pairs", "Files"],
        [(e.title, f"{len(e.pairs):,}", listed(e.files, short)) for e in excuses.excuses(report)],
    )
    yield from _section(
        "Common text, which flags nobody",
        ["In", "Text"],
        [(wording.holders(c, report), _shortened(c.text, 200)) for c in settled],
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
        yield Padding(Lines(_shortened(common.text, 400)), (0, 2))
        yield Text(f"{wording.standing(common)} {wording.answers(common)}")
        yield plain(f"Who has it: {listed(common.files, short)}", "dim")
        yield ""
    if quoting := excuses.mostly_quoted(report):
        yield from (plain(excuses.quotations_note(pair, short)) for pair in quoting[:MOST_ASIDES])
        yield from _more(len(quoting) - MOST_ASIDES)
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
    yield from _section("Pairs", headers, flagged, MOST_PAIRS)
    near_misses = [opening(pair) for pair in report.pairs if not pair.flagged]
    yield from _section(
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
        yield from _section("Languages", ["Language", "Files"], [*rows, rest])


def _submissions(report: Report) -> Iterator[RenderableType]:
    caveats = {author: wording.unread_note(n) for author, n in naming.unread_counts(report).items()}
    named = [(str(naming.Name(s.author, caveats.get(s.author))), s) for s in report.submissions]
    matched = [
        (name, percent(s.coverage), naming.sources_of(report, s)) for name, s in named if s.closest
    ]
    headers = ["Submission", "In passages", "Sources"]
    yield from _section("Submissions", headers, matched)
    if in_doubt := [name for name, s in named if s.in_doubt]:
        yield plain(f"{wording.IN_DOUBT}: {listed(in_doubt)}")
        yield ""
    if alone := [name for name, s in named if not s.closest and not s.in_doubt]:
        yield plain(f"No match: {listed(alone)}")
        yield ""


def _notices(result: Comparison | Report, short: Mapping[str, str]) -> Iterator[RenderableType]:
    if note := languages.language_note(result):
        yield plain(note)
        yield ""
    rows = [
        (short.get(document.name, document.name), wording.notice_title(notice.kind), notice.detail)
        for document in languages.texts(result)
        for notice in document.notices
    ]
    yield from _section("Notices", ["File", "Notice", "Detail"], rows)


def _headline(headline: str, threshold: float) -> Text:
    return Text.assemble((headline, "bold"), (f"  (threshold {threshold:g})", "dim"))


def _section(
    title: str, headers: list[str], rows: Sequence[Sequence[str]], most: int | None = None
) -> Iterator[RenderableType]:
    if rows:
        yield Text(title, "bold underline")
        yield table_of(headers, rows[:most])
        yield from _more(len(rows) - len(rows[:most]))


def table_of(headers: list[str], rows: Sequence[Sequence[str]]) -> Table:
    table = Table(*(Column(header, overflow="fold") for header in headers), box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*(plain(cell) if cell.isascii() else Lines(cell) for cell in row))
    return table


def _more(left_out: int) -> Iterator[RenderableType]:
    if left_out > 0:
        yield Text(f"… and {left_out:,} more. --json lists them all.\n", "dim")


def plain(text: str, style: str = "") -> Text:
    """A Text is never read as markup, as a str would be."""
    return Text(one_line(text), style)


def _opening(pair: Comparison, match: Passage | Exclusion) -> str:
    return _shortened(pair.suspect[match.suspect], 100)


def _shortened(text: str, length: int) -> str:
    return text if len(text) <= length else re.sub(r" \S{,25}$", "", text[:length]) + " …"


def _abridged(document: Document, span: Span, ends: int = 120) -> str:
    """A long passage's first and last words."""
    inside = document.words.within(span)
    left_out = inside.stop - inside.start - 2 * ends
    if left_out < ends:
        return document[span]
    head = document[document.words.span(inside.start, inside.start + ends)]
    tail = document[document.words.span(inside.stop - ends, inside.stop)]
    return f"{head} [… {left_out:,} more {languages.unit(document)}s …] {tail}"
