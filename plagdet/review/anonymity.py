"""A report without names."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import PurePosixPath

from plagdet.reading import NotChecked
from plagdet.reading.submissions.authors import has_known_author, owners
from plagdet.results import Comparison, Report
from plagdet.review.amending import amended, with_documents, with_template_name
from plagdet.review.rechecking import MARKED
from plagdet.text.document import Document
from plagdet.text.words import Words, is_unspaced, split_words

LONGEST_NAME, LONGEST_UNSPACED_NAME = 4, 12  # in words, and in characters
HIDDEN = "(name hidden)"


def anonymised(report: Report) -> Report:
    """Number the authors and their files, and cross out their names inside the texts."""
    owner = owners([file.file for file in report.not_checked], report.documents)
    names, hidden = _known_names(report), hidden_documents(report)
    students = {d.author: hidden[d].author for d in report.documents if d.author}
    files = {d.name: hidden[d].name for d in reversed(report.documents + report.sources)}

    def shown(text: str) -> str:
        """Text that was taken from a file loses its author's name as it does there."""
        for document, copy in hidden.items():
            if (start := document.text.find(text)) >= 0:
                return _crossed_out(copy.text[start : start + len(text)], names)
        return _crossed_out(text, names)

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
    folders = {path: f"{students[name]}/" for path, name in owner.items() if name in students}
    not_checked = (
        NotChecked(
            f"{folders.get(file.file, '')}File {number}",
            _crossed_out(file.reason.replace(file.file, HIDDEN), names),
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
        not_checked=tuple(not_checked),
        comparisons=tuple(_with_origins(pair, files) for pair in report.comparisons),
        templates=templates,
        earlier_work=tuple(sorted(files.get(name, HIDDEN) for name in report.earlier_work)),
    )


def hidden_documents(report: Report) -> dict[Document, Document]:
    """For each submission and source, its copy without names."""
    labels, names = dict(_labels(report.documents, "Student")), _known_names(report)
    students = {d.author: author for d, (author, _) in labels.items() if d.author}
    for source, (author, name) in _labels(report.sources, "Source"):
        # A student's own earlier work stays theirs.
        labels[source] = students.get(source.author or "", author), name
    return {document: _hidden(document, *label, names) for document, label in labels.items()}


def _known_names(report: Report) -> set[str]:
    owner = owners([file.file for file in report.not_checked], report.documents)
    names = *map(_name, report.documents + report.sources), *owner.values()
    return {"".join(_parts(name)) for name in names}


def _with_origins(pair: Comparison, files: Mapping[str, str]) -> Comparison:
    excluded = (
        replace(match, origin=files.get(match.origin, HIDDEN)) if match.origin else match
        for match in pair.excluded
    )
    return replace(pair, excluded=tuple(excluded))


def _labels(documents: Sequence[Document], noun: str) -> Iterator[tuple[Document, tuple[str, str]]]:
    """Each document's new author and file name, numbered in the order of their hashes."""
    numbers: dict[object, int] = {}
    files: Counter[int] = Counter()
    for document in sorted(documents, key=lambda document: document.sha256):
        number = numbers.setdefault(document.author or document, len(numbers) + 1)
        files[number] += 1
        author = f"{noun} {number:0{len(str(len(documents)))}}"
        yield document, (author, author if files[number] == 1 else f"{author} ({files[number]})")


def _name(document: Document) -> str:
    return document.author or PurePosixPath(document.name).stem


def _parts(name: str) -> list[str]:
    return [_bare(key) for key in split_words(name).keys if not any(map(str.isdigit, key))]


def _bare(key: str) -> str:
    """Course systems and file names write Núñez as nunez, and O'Brien as obrien."""
    key = key.removesuffix("'s").replace("'", "")
    if key.isascii():
        return key
    letters = (c for c in unicodedata.normalize("NFD", key) if not "\u0300" <= c <= "\u036f")
    return unicodedata.normalize("NFC", "".join(letters))


def _hidden(document: Document, author: str, name: str, names: set[str]) -> Document:
    # A name's single words may be ordinary words too, so they go from their owner's text alone.
    parts = _parts(_name(document))
    is_name = has_known_author(document) or len(parts) == 1
    own = frozenset(part for part in parts if is_name and len(part) > 1 and not is_unspaced(part))
    # In "Ada Núñez - Essay.docx", any two words in a row may be the name.
    names = names | {"".join(two) for two in pairwise(parts) if not is_unspaced(two[0])}
    return amended(
        document,
        name=name,
        author=author,
        text=_crossed_out(document.text, names, own, document.words),
        notices=tuple(
            replace(notice, detail=_crossed_out(notice.detail, names, own))
            for notice in document.notices
        ),
    )


def _crossed_out(
    text: str, names: set[str], own: frozenset[str] = frozenset(), words: Words | None = None
) -> str:
    """Letters become X or 〇 one for one, which keeps every offset and every count of words."""
    words = words or split_words(text)
    keys = list(map(_bare, words.keys))
    capital = [not text[start].islower() for start in words.starts.tolist()]
    found = {i for i, key in enumerate(keys) if capital[i] and key in own}
    spelled = " ".join(names)
    for first in (i for i, is_capital in enumerate(capital) if is_capital):
        in_a_name = is_unspaced(keys[first]) and keys[first] in spelled
        longest = LONGEST_UNSPACED_NAME if in_a_name else LONGEST_NAME
        for stop in range(first + 2, min(first + longest, len(keys)) + 1):
            *given, family = keys[first:stop]
            if capital[stop - 1] and {"".join([*given, family]), "".join([family, *given])} & names:
                found.update(range(first, stop))
    if not found:
        return text
    letters = list(text)
    for start, end in (words.span(i, i + 1) for i in found):
        letters[start:end] = ("〇" if is_unspaced(text[start]) else "X") * (end - start)
    return "".join(letters)
