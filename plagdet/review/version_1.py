"""Saved reviews of version 1, as reviews of today with the results that they had.

Version 1 kept no templates, and applied marked wording at opening by a rule of its own. That rule
is kept here, unchanged, for those files alone.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from plagdet.results import SIDES, Comparison, Passage, Report
from plagdet.review.amending import amended, excluding, with_documents, with_template_name
from plagdet.review.anonymity import hidden_documents, redactor_for
from plagdet.review.decisions import MatchId, Review
from plagdet.review.rechecking import MARKED, Changes, Recheck
from plagdet.text.document import Document
from plagdet.text.span import Span
from plagdet.text.words import split_words

RUN = 5
FEWEST_OWN_WORDS = 12


class NumberedMatch(NamedTuple):
    pair: int
    suspect: Span
    source: Span


def migrated(
    review: Review, dismissed: Sequence[NumberedMatch], assignment: tuple[str, ...], hidden: bool
) -> Review:
    scanned = review.scanned
    # Only an archive gave a source an author.
    archived = (
        source.name
        for source in scanned.sources
        if source.author or any(notice.kind == "archived" for notice in source.notices)
    )
    scanned = replace(scanned, templates=_templates(scanned), earlier_work=tuple(archived))
    changes = Changes(assignment)
    return replace(
        review,
        scanned=scanned,
        dismissed=tuple(MatchId(*review.names[m.pair], m.suspect, m.source) for m in dismissed),
        rechecks=(Recheck(changes, _with_marked(scanned, changes, hidden)),) if assignment else (),
    )


def _templates(scanned: Report) -> tuple[Document, ...]:
    """As much of the assignment as the texts were found to repeat, for a later check."""
    if not scanned.settings.template:
        return ()
    pieces = [d[span] for d in scanned.documents + scanned.sources for span in d.template]
    for pair in scanned.comparisons:
        pieces += [pair.suspect[m.suspect] for m in pair.excluded if m.reason == "template"]
    return (Document.from_text("\n\n".join(dict.fromkeys(pieces)), scanned.settings.template),)


def _with_marked(scanned: Report, changes: Changes, hidden: bool) -> Report:
    runs = {run for text in changes.assignment for run in _runs(split_words(text).keys)}
    # While names were hidden, the wording was looked for in the texts as they were shown.
    shown = hidden_documents(scanned, redactor_for(scanned))[0] if hidden else {}
    found = {d: _repeating(shown.get(d, d), runs) for d in scanned.documents + scanned.sources}
    pairs = (
        excluding(pair, [m for m in pair.matches if _is_given(pair, m, found)], "template")
        for pair in scanned.comparisons
    )
    templates = scanned.templates + changes.templates
    report = replace(scanned, comparisons=tuple(pairs), templates=templates)
    marked = {d: amended(d, template=(*d.template, *spans)) for d, spans in found.items() if spans}
    if not marked:
        return report
    name = "; ".join(filter(None, [scanned.settings.template, MARKED]))
    return with_template_name(with_documents(report, marked), name)


def _runs(keys: Sequence[str]) -> Iterator[tuple[str, ...]]:
    return (tuple(keys[first : first + RUN]) for first in range(len(keys) - RUN + 1))


def _repeating(document: Document, runs: set[tuple[str, ...]]) -> list[Span]:
    given = np.zeros(len(document.words), bool)
    for first, run in enumerate(_runs(document.words.keys)):
        if run in runs:
            given[first : first + RUN] = True
    edges = np.flatnonzero(np.diff(given, prepend=False, append=False))
    return [document.words.span(first, stop) for first, stop in edges.reshape(-1, 2).tolist()]


def _is_given(pair: Comparison, match: Passage, marked: dict[Document, list[Span]]) -> bool:
    for side in SIDES:
        document: Document = getattr(pair, side)
        given = document.words.mask(marked[document])[document.words.within(getattr(match, side))]
        if np.count_nonzero(~given) < min(FEWEST_OWN_WORDS, len(given) / 2):
            return True
    return False
