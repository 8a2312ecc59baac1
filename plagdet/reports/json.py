"""Results as JSON, for other programs."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from plagdet.reports import excuses, languages
from plagdet.reports.hidden import hidden_counts
from plagdet.results import (
    SIDES,
    Comparison,
    Exclusion,
    Passage,
    Report,
    Side,
    Submission,
)
from plagdet.text.document import Document
from plagdet.text.places import paragraph
from plagdet.text.span import Span

Json = dict[str, Any]


def to_json(result: Comparison | Report, scan: Report | None = None) -> str:
    """ASCII only, so that it survives any console and no text can drive a terminal.

    `scan` is the review that a pair belongs to.
    """
    if isinstance(result, Comparison):
        fields = _comparison(result) | _record(scan or Report.of(result))
    else:
        fields = _report(result) | _record(result)
    return json.dumps(fields, indent=2) + "\n"


def _record(report: Report) -> Json:
    return {
        "notes": [{"author": author, "note": note} for author, note in report.notes.items()],
        "marked_wording": list(report.marked_wording),
        "hidden": None if report.hidden is None else hidden_counts(report, report.hidden),
    }


def _report(report: Report) -> Json:
    return {
        "submissions": [_submission(submission) for submission in report.submissions],
        "sources": [source.name for source in report.sources],
        "earlier_work": list(report.earlier_work),
        "labels": dict(report.labels),
        "set_reading": report.set_reading,
        "not_checked": [asdict(file) for file in report.not_checked],
        "pairs": [_names(pair) | _comparison(pair) for pair in report.pairs],
        "dismissed": [_names(pair) | _comparison(pair) for pair in report.dismissed_pairs],
        "excused": [
            {"reason": reason, "origin": origin, "pairs": list(map(_names, pairs))}
            for reason, origin, pairs in excuses.excuses(report)
        ],
        "mostly_quoted": list(map(_names, excuses.mostly_quoted(report))),
        "groups": [[document.name for document in group] for group in report.groups],
        "common": [asdict(common) for common in report.common],
        "languages": {document.name: document.language for document in languages.texts(report)},
        **_circumstances(report),
    }


def _names(pair: Comparison) -> Json:
    return {"a": pair.suspect.name, "b": pair.source.name}


def _submission(submission: Submission) -> Json:
    return {
        "author": submission.author,
        "files": [document.name for document in submission.documents],
        "coverage": submission.coverage,
        "closest": submission.closest.name if submission.closest else None,
        "probability": submission.probability,
        "in_doubt": submission.in_doubt,
        "sources": [
            {"name": s.name, "share": s.share, "files": [d.name for d in s.documents]}
            for s in submission.sources
        ],
    }


def _comparison(pair: Comparison) -> Json:
    return {
        "flagged": pair.flagged,
        "probability": pair.probability,
        "same_author": pair.same_author,
        **{side: _document(pair, side) for side in SIDES},
        "passages": [_passage(pair, passage) for passage in pair.passages],
        "near_misses": [_passage(pair, passage) for passage in pair.near_misses],
        "excluded": [_exclusion(pair, match) for match in pair.excluded],
        **_circumstances(pair),
    }


def _circumstances(result: Comparison | Report) -> Json:
    return {
        "notices": _notices(languages.texts(result)),
        "language_note": languages.language_note(result),
        "settings": {k: v for k, v in vars(result.settings).items() if k != "false_alarms"},
    }


def _document(pair: Comparison, side: Side) -> Json:
    document: Document = getattr(pair, side)
    return {
        "name": document.name,
        "author": document.author,
        "sha256": document.sha256,
        "words": len(document.words),
        "coverage": pair.coverage(side),
        "language": document.language,
        "wording_only": languages.is_wording_only(document),
    }


def _passage(pair: Comparison, passage: Passage) -> Json:
    return _spans(pair, passage) | {
        "kind": passage.kind,
        "probability": passage.probability,
        "evidence": dict(passage.evidence),
        "quoted_by": passage.quoted_by,
        "credit": passage.credit,
        "ladder": dict(passage.ladder),
        "slips": list(passage.slips),
        "note": passage.note or None,
    }


def _exclusion(pair: Comparison, match: Exclusion) -> Json:
    why = {"reason": match.reason, "origin": match.origin, "note": match.note or None}
    return _spans(pair, match) | why


def _spans(pair: Comparison, match: Passage | Exclusion) -> Json:
    return {side: _span(getattr(pair, side), getattr(match, side)) for side in SIDES}


def _span(document: Document, span: Span) -> Json:
    place = {"page": document.page(span.start), "paragraph": paragraph(document, span.start)}
    return span._asdict() | place | {"question": document.question(span), "text": document[span]}


def _notices(documents: Iterable[Document]) -> list[Json]:
    return [{"document": d.name} | asdict(notice) for d in documents for notice in d.notices]
