"""In a table, an answer is judged against the other answers to its question."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from plagdet.results import Comparison, Exclusion, Passage, Report
from plagdet.text.document import Document
from plagdet.text.span import Span

QUESTIONS = "The table’s questions"
_FEWEST_WORDS = 4  # less is a passage's edge that strayed into the next answer


def questions_as_template(documents: Iterable[Document]) -> tuple[Document, ...]:
    asked = dict.fromkeys(answer.question for d in documents for answer in d.answers)
    return (Document.from_text("\n\n".join(asked), QUESTIONS),) if asked else ()


def by_question(report: Report) -> Report:
    """Each passage between two rows lies in one answer of each."""
    rows = {document for document in report.documents if document.answers}
    pairs = (_parted(p) if {p.suspect, p.source} <= rows else p for p in report.comparisons)
    return replace(report, comparisons=tuple(pairs))


def _parted(pair: Comparison) -> Comparison:
    matches, excluded = [], list(pair.excluded)
    for match in pair.matches:
        pieces = list(_pieces(pair, match))
        matches += pieces
        if not pieces and match.probability >= pair.settings.threshold:
            excluded.append(Exclusion(match.suspect, match.source, "other-question"))
    return replace(pair, matches=tuple(matches), excluded=tuple(excluded))


def _pieces(pair: Comparison, match: Passage) -> Iterator[Passage]:
    theirs = _inside(pair.source, match.source)
    for question, span in _inside(pair.suspect, match.suspect).items():
        if question in theirs:
            yield replace(match, suspect=span, source=theirs[question])


def _inside(document: Document, span: Span) -> dict[str, Span]:
    """The span's part in each answer."""
    parts = {}
    for question, answer in document.answers:
        words = document.words.within(
            Span(max(span.start, answer.start), min(span.end, answer.end))
        )
        if words.stop - words.start >= _FEWEST_WORDS:
            parts[question] = document.words.span(words.start, words.stop)
    return parts
