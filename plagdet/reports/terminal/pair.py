"""Two documents and their passages, at a terminal."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from plagdet.reports import evidence, excuses, languages, naming, wording
from plagdet.reports.findings import Finding
from plagdet.reports.scripts import Lines
from plagdet.reports.terminal.parts import (
    MOST_ASIDES,
    first_words,
    headline,
    more,
    notices,
    plain,
    section,
    table_of,
)
from plagdet.reports.wording import count, isolated, percent, probability
from plagdet.results import SIDES, Comparison, Passage, Side
from plagdet.text.document import Document
from plagdet.text.languages import JOINED_LETTERS, RIGHT_TO_LEFT, language_name
from plagdet.text.places import place
from plagdet.text.span import Span

MOST_PASSAGES = 25
KIND_COLOURS = {"verbatim": "red", "reworded": "magenta", "translated": "green"}


def pair_parts(pair: Comparison) -> Iterator[RenderableType]:
    yield headline(wording.pair_headline(pair), pair.settings.threshold)
    yield _documents(pair)
    if note := wording.own_work_note(pair):
        yield plain(note, "bold")
    if excuses.mostly_quoted(pair):
        yield plain(excuses.quotations_note(pair), "bold")
    yield from notices(pair, {})
    for number, passage in enumerate(pair.passages[:MOST_PASSAGES], 1):
        yield from passage_parts(pair, passage, str(number))
    yield from more(len(pair.passages) - MOST_PASSAGES)
    yield from section(
        "Near misses, which do not count",
        ["Probability", "Passage"],
        [(probability(m.probability), first_words(pair, m)) for m in pair.near_misses],
        MOST_ASIDES,
    )
    yield from section(
        "Excluded matches, which do not count",
        ["Reason", "Passage"],
        [(wording.reason(m), first_words(pair, m)) for m in pair.excluded],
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


def passage_parts(pair: Comparison, passage: Passage, number: str) -> Iterator[RenderableType]:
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


def _abridged(document: Document, span: Span, ends: int = 120) -> str:
    """A long passage's first and last words."""
    inside = document.words.within(span)
    left_out = inside.stop - inside.start - 2 * ends
    if left_out < ends:
        return document[span]
    head = document[document.words.span(inside.start, inside.start + ends)]
    tail = document[document.words.span(inside.stop - ends, inside.stop)]
    return f"{head} [… {left_out:,} more {languages.unit(document)}s …] {tail}"
