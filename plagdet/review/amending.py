"""Changed copies of documents and reports, for a review. Offsets never move."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from plagdet.results import Comparison, Exclusion, Passage, Reason, Report
from plagdet.text.document import Document


def amended(document: Document, **changes: Any) -> Document:
    copy = replace(document, **changes)
    vars(copy)["language"] = document.language  # crossed-out names must not change it
    if copy.text == document.text:
        vars(copy)["words"] = document.words  # splitting a class again would be felt at each click
    return copy


def with_template_name(report: Report, name: str | None) -> Report:
    pairs = (replace(p, settings=replace(p.settings, template=name)) for p in report.comparisons)
    settings = replace(report.settings, template=name)
    return replace(report, comparisons=tuple(pairs), settings=settings)


def with_documents(report: Report, new: Mapping[Document, Document]) -> Report:
    """The same findings, about other copies of some of the documents."""
    return replace(
        report,
        documents=tuple(new.get(document, document) for document in report.documents),
        sources=tuple(new.get(source, source) for source in report.sources),
        comparisons=tuple(
            replace(p, suspect=new.get(p.suspect, p.suspect), source=new.get(p.source, p.source))
            for p in report.comparisons
        ),
    )


def excluding(pair: Comparison, matches: Sequence[Passage], reason: Reason) -> Comparison:
    excluded = (Exclusion(m.suspect, m.source, reason, note=m.note) for m in matches)
    return replace(
        pair,
        matches=tuple(match for match in pair.matches if match not in matches),
        excluded=(*pair.excluded, *excluded),
    )
