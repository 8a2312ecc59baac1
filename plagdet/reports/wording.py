"""The words that every view uses, so that the terminal, the app and the report agree."""

import math
from collections.abc import Iterable, Mapping

import regex

from plagdet.features.sets import FEATURE_SETS
from plagdet.results import Comparison, Passage, Report, Submission
from plagdet.text.document import Document

FEATURES = {name: feature_set.label for name, feature_set in FEATURE_SETS.items()}
KINDS = {"verbatim": "Word for word", "reworded": "Reworded", "translated": "Translated"}
REASONS = {
    "quoted": "Cited quotation",
    "references": "Reference list",
    "template": "The assignment’s wording",
    "common": "Common in this class",
    "dismissed": "Dismissed by the reviewer",
}
WHY_EXCLUDED = {
    "quoted": "It is quoted with a citation, so it does not count.",
    "references": "It is part of a reference list, so it does not count.",
    "template": "The authors were given this wording, so it does not count.",
    "common": "Much of the class has this wording, so it does not count.",
    "dismissed": "The reviewer decided that this match does not count.",
}
EVIDENCE = (
    "Each bar shows how far one kind of evidence raises (+) or lowers (−) the odds of reuse,"
    " on a logarithmic scale."
)
DISGUISES = {
    "lookalike-letters": "Lookalike letters",
    "invisible-characters": "Invisible characters",
    "hidden-text": "Hidden text",
}
OWN_WORK = "the same author’s earlier work"
CAUTION = "A match shows shared text. It does not show who copied whom, or that anyone did."

# Escape sequences would drive a terminal, and direction overrides would reorder what follows.
_CONTROLS = regex.compile(r"[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}\p{Bidi_Class=AN}]")
_LEFT_TO_RIGHT_MARK = "\u200e"


def one_line(text: str) -> str:
    """Someone's text on one line, with nothing in it that a terminal would obey."""
    return _CONTROLS.sub("\ufffd", " ".join(text.split()))


def isolated(text: str) -> str:
    """A name that keeps its place in a line of English, even if it runs from right to left."""
    return text + _LEFT_TO_RIGHT_MARK if _RIGHT_TO_LEFT.search(text) else text


def listed(names: Iterable[str], short: Mapping[str, str] | None = None) -> str:
    """`short` gives some of the names a shorter form."""
    return ", ".join(isolated(one_line((short or {}).get(name, name))) for name in names)


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def percent(share: float) -> str:
    """Never rounded to none or to all."""
    if 0 < share < 0.01:
        return "<1%"
    return f"{min(share, 0.99) if share < 1 else 1:.0%}"


def probability(value: float) -> str:
    """Rounded down, so that no near miss seems to reach the threshold and nothing is certain."""
    return f"{min(math.floor(value * 100 + 1e-9), 99) / 100:.2f}"


def who(document: Document) -> str:
    return document.author or document.name


def closest(submission: Submission) -> str:
    """The other side of the submission's strongest pair."""
    if submission.closest is None:
        return "–"
    own = submission.closest.author == submission.author
    return OWN_WORK.capitalize() if own else one_line(who(submission.closest))


def unread_note(files: int) -> str:
    return f"{count(files, 'file')} not checked"


def notice_title(kind: str) -> str:
    return DISGUISES.get(kind) or kind.replace("-", " ").capitalize()


def own_work_note(pair: Comparison) -> str | None:
    if not pair.same_author:
        return None
    return f"{isolated(one_line(pair.source.name))} is {OWN_WORK}."


def quotation_note(pair: Comparison, passage: Passage) -> str | None:
    if passage.quoted_by is None:
        return None
    quoting = getattr(pair, passage.quoted_by)
    name = isolated(who(quoting))
    return f"{name} gives this as a cited quotation, so it counts for the other text alone."


def pair_headline(pair: Comparison) -> str:
    if not pair.flagged:
        return "No matching passage counts" if pair.excluded else "No matching passage found"
    return f"{count(len(pair.passages), 'matching passage')} to look at"


def class_headline(report: Report) -> str:
    flagged = len(report.flagged_pairs)
    return f"{count(flagged, 'pair')} to look at" if flagged else "No pair reaches the threshold"
