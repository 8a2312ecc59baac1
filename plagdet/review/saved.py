"""A review as a file that can be reopened. It holds the texts, so it needs no second scan."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from plagdet.errors import UnreadableError
from plagdet.results import LOWEST_THRESHOLD, SIDES, Report, Settings
from plagdet.review import version_1
from plagdet.review.decisions import Review
from plagdet.text.document import Document

FORMAT = "plagdet-review"
VERSION = 3
LARGEST_NUMBER = 1 << 31


Tables = Mapping[type, Sequence[Any]]
"""Values that many parts share are stored once, and referred to by their number."""


def save_review(review: Review) -> str:
    documents: dict[Document, int] = {}
    settings: dict[Settings, int] = {}
    texts: dict[str, int] = {}  # each check has its own copies of the documents

    def plain(value: Any) -> Any:
        if isinstance(value, Document):
            return documents.setdefault(value, len(documents))
        if isinstance(value, Settings):
            return settings.setdefault(value, len(settings))
        return _fields(value) if is_dataclass(value) else dict(value)

    numbered = json.loads(json.dumps(review.hiding_names(False), default=plain))
    stored = [_fields(d) | {"text": texts.setdefault(d.text, len(texts))} for d in documents]
    saved = {
        "format": FORMAT,
        "version": VERSION,
        "hide_names": review.hides_names,
        "texts": list(texts),
        "documents": stored,
        "settings": list(map(_fields, settings)),
        "review": numbered,
    }
    return json.dumps(saved, default=_fields)


def open_review(content: bytes, name: str) -> Review:
    try:
        saved = json.loads(content)
        _require(saved["format"] == FORMAT)
        if saved["version"] > VERSION:
            raise UnreadableError(name, "A newer plagdet saved this review. Update to open it.")
        review = _version_1(saved) if saved["version"] == 1 else _from_version_2(saved)
        return review.hiding_names(saved["hide_names"])
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        raise UnreadableError(
            name, "This is not a saved review, or it is damaged. Use a file from “Save review”."
        ) from error


def _from_version_2(saved: dict[str, Any]) -> Review:
    """Version 3 only added fields, which have defaults."""
    documents = (stored | {"text": saved["texts"][stored["text"]]} for stored in saved["documents"])
    tables: Tables = {
        Document: _build(tuple[Document, ...], documents, {}),
        Settings: _build(tuple[Settings, ...], saved["settings"], {}),
    }
    return _checked(_build(Review, saved["review"], tables))


def _version_1(saved: dict[str, Any]) -> Review:
    stored = dict(saved["review"])
    dismissed = _build(tuple[version_1.NumberedMatch, ...], stored.pop("dismissed"), {})
    assignment = _build(tuple[str, ...], stored.pop("assignment"), {})
    tables: Tables = {Document: _build(tuple[Document, ...], saved["documents"], {})}
    review = _checked(_build(Review, stored, tables))
    _require(all(match.pair >= 0 for match in dismissed))
    return version_1.migrated(review, dismissed, assignment, saved["hide_names"])


def _fields(value: Any) -> dict[str, Any]:
    return {field.name: getattr(value, field.name) for field in fields(value)}


_hints = cache(get_type_hints)


def _build(kind: Any, value: Any, tables: Tables) -> Any:
    """A value of the annotated type from its JSON, or an error if it has another shape."""
    origin, arguments = get_origin(kind), get_args(kind)
    if kind in tables:
        return tables[kind][value]
    if origin in (Union, UnionType):  # always "something or None"
        return None if value is None else _build(arguments[0], value, tables)
    if origin is tuple:
        _require(... in arguments or len(value) == len(arguments))
        return tuple(_build(arguments[0], item, tables) for item in value)
    if origin is Mapping:
        return {key: _build(arguments[1], item, tables) for key, item in value.items()}
    if origin is Literal:
        _require(value in arguments)
    elif kind in (int, float):
        _require(isinstance(value, (int, kind)) and abs(value) < LARGEST_NUMBER)
    elif kind in (str, bool):
        _require(isinstance(value, kind))
    else:
        named = value if is_dataclass(kind) else dict(zip(kind._fields, value, strict=True))
        return kind(**{k: _build(_hints(kind)[k], v, tables) for k, v in named.items()})
    return value


def _checked(review: Review) -> Review:
    _require(LOWEST_THRESHOLD <= review.threshold <= 1)
    for report in (review.scanned, *(recheck.report for recheck in review.rechecks)):
        _require(not review.lone_pair or (len(report.documents), len(report.comparisons)) == (2, 1))
        _check(report)
    _require(len(review.checked.templates) >= len(review.assignment))
    return review


def _check(report: Report) -> None:
    pairs, names = report.comparisons, {d.name for d in report.documents + report.sources}
    _require(all(names.issuperset(common.files) for common in report.common))
    for settings in {report.settings, *(pair.settings for pair in pairs)}:
        for rate in settings.false_alarms:
            _require(rate.pairs > 0 and len(rate.thresholds) == len(rate.flagged))
    for pair in pairs:
        _require(all(0 <= match.probability <= 1 for match in pair.matches))
        for side in SIDES:
            spans = [getattr(match, side) for match in (*pair.matches, *pair.excluded)]
            _require(all(0 <= s.start < s.end <= len(getattr(pair, side).text) for s in spans))


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError("not a review")
