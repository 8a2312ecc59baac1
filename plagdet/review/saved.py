"""A review as a file that can be reopened. It holds the texts, so it needs no second scan."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from plagdet.errors import UnreadableError
from plagdet.results import LOWEST_THRESHOLD, SIDES
from plagdet.review.decisions import Review
from plagdet.text.document import Document

FORMAT = "plagdet-review"
VERSION = 1
LARGEST_NUMBER = 1 << 31


def save_review(review: Review) -> str:
    documents = review.scanned.documents + review.scanned.sources
    numbers = {document: number for number, document in enumerate(documents)}

    def plain(value: Any) -> Any:
        if isinstance(value, Document):
            return numbers[value]
        return _fields(value) if is_dataclass(value) else dict(value)

    saved = {
        "format": FORMAT,
        "version": VERSION,
        "hide_names": review.hides_names,
        "documents": [_fields(document) for document in documents],
        "review": replace(review, anonymous=None),
    }
    return json.dumps(saved, default=plain)


def open_review(content: bytes, name: str) -> Review:
    try:
        saved = json.loads(content)
        _require(saved["format"] == FORMAT)
        if saved["version"] > VERSION:
            raise UnreadableError(name, "A newer plagdet saved this review. Update to open it.")
        documents = [_build(Document, document, ()) for document in saved["documents"]]
        review: Review = _build(Review, saved["review"], documents)
        _check(review)
        return review.hiding_names(saved["hide_names"])
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        raise UnreadableError(
            name, "This is not a saved review, or it is damaged. Use a file from “Save review”."
        ) from error


def _fields(value: Any) -> dict[str, Any]:
    return {field.name: getattr(value, field.name) for field in fields(value)}


_hints = cache(get_type_hints)


def _build(kind: Any, value: Any, documents: Sequence[Document]) -> Any:
    """A value of the annotated type from its JSON, or an error if it has another shape."""
    origin, arguments = get_origin(kind), get_args(kind)
    if kind is Document and documents:
        return documents[value]
    if origin in (Union, UnionType):  # always "something or None"
        return None if value is None else _build(arguments[0], value, documents)
    if origin is tuple:
        return tuple(_build(arguments[0], item, documents) for item in value)
    if origin is Mapping:
        return {key: _build(arguments[1], item, documents) for key, item in value.items()}
    if origin is Literal:
        _require(value in arguments)
    elif kind in (int, float):
        _require(isinstance(value, (int, kind)) and abs(value) < LARGEST_NUMBER)
    elif kind in (str, bool):
        _require(isinstance(value, kind))
    else:
        named = value if is_dataclass(kind) else dict(zip(kind._fields, value, strict=True))
        return kind(**{k: _build(_hints(kind)[k], v, documents) for k, v in named.items()})
    return value


def _check(review: Review) -> None:
    pairs = review.scanned.comparisons
    _require(LOWEST_THRESHOLD <= review.threshold <= 1)
    _require(len(pairs) == 1 or not review.lone_pair)
    _require(all(0 <= match.pair < len(pairs) for match in review.dismissed))
    for pair in pairs:
        _require(all(0 <= match.probability <= 1 for match in pair.matches))
        for side in SIDES:
            spans = [getattr(match, side) for match in (*pair.matches, *pair.excluded)]
            _require(all(0 <= s.start < s.end <= len(getattr(pair, side).text) for s in spans))


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError("not a review")
