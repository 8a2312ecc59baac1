"""A report without names."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from plagdet.reading import NotChecked
from plagdet.results import Comparison, Report
from plagdet.review.amending import amended, with_documents, with_template_name
from plagdet.review.rechecking import MARKED
from plagdet.review.redaction import Redactor
from plagdet.review.roster import students_work, unread_owners
from plagdet.text.document import Document

HIDDEN = "(name hidden)"


def redactor_for(report: Report, added: Sequence[str] = ()) -> Redactor:
    people = students_work(report)
    others = [source for source in report.sources if source not in people]
    unread = (name for path, name in unread_owners(report).items() if name != path)
    return Redactor(people, others, unread, added)


def anonymised(report: Report, redactor: Redactor) -> Report:
    """Number the authors and their files, and cross out their names inside the texts."""
    hidden, counts = hidden_documents(report, redactor)
    files = {d.name: hidden[d].name for d in reversed(report.documents + report.sources)}

    def shown(text: str) -> str:
        """Text that was taken from a file loses its author's name as it does there."""
        for document, copy in hidden.items():
            if (start := document.text.find(text)) >= 0:
                return copy.text[start : start + len(text)]
        return redactor.text(text)

    common = (
        replace(c, text=shown(c.text), files=tuple(sorted(files[f] for f in c.files)))
        for c in report.common
    )
    templates = tuple(
        replace(
            template,
            name=MARKED if template.name == MARKED else HIDDEN,
            author=None,
            text=shown(template.text),
            notices=(),
        )
        for template in report.templates
    )
    students = hidden_authors(report)
    folders = {path: f"{students[name]}/" for path, name in unread_owners(report).items()}
    not_checked = tuple(
        NotChecked(
            f"{folders.get(file.file, '')}File {number}",
            redactor.text(file.reason.replace(file.file, HIDDEN)),
        )
        for number, file in enumerate(report.not_checked, 1)
    )
    template_name = "; ".join(dict.fromkeys(template.name for template in templates)) or HIDDEN
    report = with_documents(report, hidden)
    report = with_template_name(report, report.settings.template and template_name)
    return replace(
        report,
        # The input's order is the alphabet's, which would give the names away.
        documents=tuple(sorted(report.documents, key=lambda document: document.name)),
        sources=tuple(sorted(report.sources, key=lambda source: source.name)),
        common=tuple(common),
        not_checked=not_checked,
        unread_sources=tuple(file.file for file in not_checked if "/" not in file.file),
        comparisons=tuple(without_names(pair, files) for pair in report.comparisons),
        templates=templates,
        earlier_work=tuple(sorted(files.get(name, HIDDEN) for name in report.earlier_work)),
        labels=dict(
            sorted((files[n], redactor.text(t)) for n, t in report.labels.items() if n in files)
        ),
        hidden=dict(sorted(counts.items())),
    )


def hidden_authors(report: Report) -> dict[str, str]:
    """What each student is called while names are hidden."""
    labels = _labels(report.documents, "Student")
    students = {document.author or document.name: author for document, (author, _) in labels}
    for name in unread_owners(report).values():
        students.setdefault(name, _numbered("Student", len(students) + 1, report.documents))
    return students


def hidden_documents(
    report: Report, redactor: Redactor
) -> tuple[dict[Document, Document], dict[str, Counter[str]]]:
    """Each submission's and source's copy without names and, by its new name, what was hidden."""
    labels = dict(_labels(report.documents, "Student"))
    students = {d.author: author for d, (author, _) in labels.items() if d.author}
    for source, (author, name) in _labels(report.sources, "Source"):
        # A student's own earlier work stays theirs.
        labels[source] = students.get(source.author or "", author), name
    copies, counts = {}, {}
    for document, (author, name) in labels.items():
        text, counts[name] = redactor.document(document)
        notices = tuple(replace(n, detail=redactor.text(n.detail)) for n in document.notices)
        copies[document] = amended(document, name=name, author=author, text=text, notices=notices)
    return copies, counts


def without_names(pair: Comparison, files: Mapping[str, str]) -> Comparison:
    """For a pair whose documents have lost their names: `files` gives the new ones."""
    excluded = (
        replace(match, origin=files.get(match.origin, HIDDEN)) if match.origin else match
        for match in pair.excluded
    )

    def left(slips: tuple[str, ...]) -> tuple[str, ...]:
        """A rare name looks like a misspelling."""
        texts = pair.suspect.text.casefold(), pair.source.text.casefold()
        return tuple(slip for slip in slips if all(slip.casefold() in text for text in texts))

    matches = (replace(m, slips=left(m.slips)) if m.slips else m for m in pair.matches)
    return replace(pair, matches=tuple(matches), excluded=tuple(excluded))


def _labels(documents: Sequence[Document], noun: str) -> Iterator[tuple[Document, tuple[str, str]]]:
    """Each document's new author and file name, numbered in the order of their hashes."""
    numbers: dict[object, int] = {}
    files: Counter[int] = Counter()
    for document in sorted(documents, key=lambda document: document.sha256):
        number = numbers.setdefault(document.author or document, len(numbers) + 1)
        files[number] += 1
        author = _numbered(noun, number, documents)
        yield document, (author, author if files[number] == 1 else f"{author} ({files[number]})")


def _numbered(noun: str, number: int, documents: Sequence[Document]) -> str:
    return f"{noun} {number:0{len(str(len(documents)))}}"
