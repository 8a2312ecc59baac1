"""The words that every view uses, so that the terminal, the app and the report agree."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping

import regex

from plagdet.results import CommonText, Comparison, Exclusion, Passage, Report
from plagdet.text.document import Document
from plagdet.text.places import shortened

FEATURES = {
    "words": "Shared words",
    "ngrams": "Runs of words",
    "synonyms": "Synonyms",
    "embeddings": "Related words",
    "contextual": "The meaning of sentences",
}
KINDS = {"verbatim": "Word for word", "reworded": "Reworded", "translated": "Translated"}
REASONS = {
    "quoted": "Cited quotation",
    "cited": "Cited paraphrase",
    "shared-source": "Shared source",
    "standard": "Standard wording",
    "references": "Reference list",
    "template": "The assignment’s wording",
    "common": "Common wording",
    "own-files": "One author’s own files",
    "other-question": "Answers to different questions",
    "dismissed": "Dismissed by the reviewer",
    "left-out": "Source left out by the reviewer",
}
WHY_EXCLUDED = {
    "quoted": "It is quoted with a citation, so it does not count.",
    "cited": "It puts a source in other words and credits it, so it does not count.",
    "shared-source": ("Both seem to draw on a text that many others used, so it does not count."),
    "standard": (
        "It is wording that is nobody’s, such as a declaration, a citation or a table of contents,"
        " so it does not count."
    ),
    "references": "It is part of a reference list, so it does not count.",
    "template": "The authors were given this wording, so it does not count.",
    "common": "Many of the texts have this wording, so it does not count.",
    "own-files": "Both files were taken for one author’s, so it does not count.",
    "other-question": "The two answer different questions, so it does not count.",
    "dismissed": "The reviewer decided that this match does not count.",
    "left-out": "The reviewer left out this whole source, so it does not count.",
}
CREDITS = {
    "quoted": "In quotation marks, but not cited",
    "cited": "Cited, but not in quotation marks",
}
TEACH_CREDIT = "Some credit is given, so this may call for teaching rather than a hearing."
EXCUSED = "Explained by a source, a citation or the author"
READING_MISSING = "The class seems to write from a text that was not given."
ADD_READING = "Adding it as a source gives a surer result."
IN_DOUBT = "Has the passage in question"
EVIDENCE = (
    "Each bar shows how far one kind of evidence raises (+) or lowers (−) the odds of reuse,"
    " on a logarithmic scale."
)
DISGUISES = {
    "lookalike-letters": "Lookalike letters",
    "invisible-characters": "Invisible characters",
    "hidden-text": "Hidden text",
    "spaced-letters": "Spaced letters",
}
OWN_WORK = "the same author’s earlier work"
CAUTION = "A match shows shared text. It does not show who copied whom, or that anyone did."

# Escape sequences would drive a terminal, and direction overrides would reorder what follows.
_CONTROLS = regex.compile(r"[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}\p{Bidi_Class=AN}]")
_LEFT_TO_RIGHT_MARK = "\u200e"


def one_line(text: str) -> str:
    """Someone's text on one line, with nothing in it that a terminal would obey."""
    return without_controls(" ".join(text.split()))


def without_controls(line: str) -> str:
    return _CONTROLS.sub("\ufffd", line.replace("\t", " "))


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


def credit_note(passage: Passage) -> str | None:
    return None if passage.credit == "none" else f"{CREDITS[passage.credit]}. {TEACH_CREDIT}"


def questions(pair: Comparison) -> str:
    return listed(f"“{shortened(question)}”" for question in pair.questions)


def credits(pair: Comparison) -> str:
    """The credit that a pair's passages have, and to how many it applies if not to all."""
    given = Counter[str](passage.credit for passage in pair.passages)
    return "; ".join(
        label if len(given) == 1 else f"{label} ({given[credit]} of {given.total()})"
        for credit, label in CREDITS.items()
        if credit in given
    )


def reason(match: Exclusion) -> str:
    origin = f": {isolated(one_line(match.origin))}" if match.origin else ""
    return REASONS[match.reason] + origin


def why_excluded(match: Exclusion) -> str:
    if match.reason == "shared-source" and match.origin:
        return f"Both draw on {isolated(one_line(match.origin))}, so it does not count."
    return WHY_EXCLUDED[match.reason]


def holders(common: CommonText, report: Report) -> str:
    """A draft and a final are one submission."""
    authors = {document.name: who(document) for document in report.documents}
    return count(len({authors.get(file, file) for file in common.files}), "submission")


def question(common: CommonText, report: Report) -> str:
    return f"Did you give them this? It is in {holders(common, report)}."


def standing(common: CommonText) -> str:
    effect = "counts as copying" if common.counted else "does not count, but clears nobody"
    return f"Its origin is not known. For now it {effect}."


def pair_headline(pair: Comparison) -> str:
    if not pair.flagged:
        return "No matching passage counts" if pair.excluded else "No matching passage found"
    return f"{count(len(pair.passages), 'matching passage')} to look at"


def by_students(report: Report, pairs: Iterable[Comparison]) -> list[list[Comparison]]:
    """The pairs of files, gathered so that a draft and a final are one copy."""
    gathered: dict[frozenset[object], list[Comparison]] = {}
    for pair in pairs:
        parties = frozenset(map(report.party, (pair.suspect, pair.source)))
        gathered.setdefault(parties, []).append(pair)
    return list(gathered.values())


def class_headline(report: Report) -> str:
    flagged = len(by_students(report, report.flagged_pairs))
    pairs = f"{count(flagged, 'pair')} to look at" if flagged else "No pair reaches the threshold"
    questions = sum(common.in_doubt for common in report.common)
    return f"{pairs}; {count(questions, 'question')} for you" if questions else pairs
