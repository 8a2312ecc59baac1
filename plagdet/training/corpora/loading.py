"""Labelled corpora, in any of their layouts, as cases."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import count
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any
from xml.etree import ElementTree

from plagdet.errors import PlagdetError
from plagdet.reading import read, read_batch
from plagdet.reading.pan import read_pairs
from plagdet.reading.submissions.given import is_list, is_pandas
from plagdet.text.document import Document
from plagdet.text.span import Span
from plagdet.training.corpora.cases import UNMARKED, Case, Copy
from plagdet.training.corpora.pair_lists import framed_pair_list, load_pair_list, load_short_answers
from plagdet.training.corpora.tables import Row, read_table

if TYPE_CHECKING:
    import pandas as pd

Corpus = str | PathLike[str]
type Corpora = Corpus | pd.DataFrame | Iterable[Corpus | pd.DataFrame | Case]
"""One path or DataFrame, or several, or cases that are loaded already."""

MACHINE_MADE = "machine-made.json"
"""A folder with this file is named as machine-made wherever its figures are shown."""

_OFFSETS = ("suspect_start", "suspect_end", "source_start", "source_end")


def load_corpora(corpora: Corpora) -> list[Case]:
    """A corpus that is named twice counts once."""
    given: Any = corpora if is_list(corpora) else [corpora]
    once = {Path(c).resolve() if isinstance(c, str | PathLike) else id(c): c for c in given}
    cases, names = [], (f"table {n}".removesuffix(" 1") for n in count(1))
    for corpus in once.values():
        if is_pandas(corpus, "DataFrame"):
            cases += framed_pair_list(corpus, next(names))
        elif isinstance(corpus, str | PathLike | Case):
            cases += [corpus] if isinstance(corpus, Case) else load_corpus(corpus)
        else:
            raise PlagdetError(
                f"A {type(corpus).__name__} is no corpus. Give a path or a DataFrame."
            )
    return cases


def load_corpus(corpus: Corpus) -> list[Case]:
    """PAN's pairs, classes with `copies.csv`, short answers, or a CSV of labelled pairs."""
    path = Path(corpus)
    name = path.resolve().name
    if not path.is_dir():
        return load_pair_list(path)
    if (path / MACHINE_MADE).is_file():
        name += " (machine-made)"
    if (answers := path / "file_information.csv").is_file():
        cases = load_short_answers(answers, name)
    elif listings := _in_or_under(path, "pairs"):
        cases = [case for listing in listings for case in _pan_pairs(listing, name)]
    else:
        cases = [_class(listing, name) for listing in _in_or_under(path, "copies.csv")]
    if not cases:
        raise PlagdetError(
            f"{path} is not a corpus. Give a folder with pairs, susp/, src/ and truth/, one with "
            "essays/ and copies.csv, one with file_information.csv, or a CSV of labelled pairs."
        )
    return cases


def _in_or_under(folder: Path, name: str) -> list[Path]:
    if (folder / name).is_file():
        return [folder / name]
    found = sorted(file for file in folder.glob(f"*/{name}") if file.is_file())
    return [file for file in found if not file.parent.name.endswith("truth")]


def _pan_pairs(listing: Path, corpus: str) -> list[Case]:
    """PAN keeps the truth in a folder for each kind of copying, or in one beside the texts'."""
    folder = listing.parent
    above = folder.resolve().parent
    texts = above if (above / "susp").is_dir() and not (folder / "susp").is_dir() else folder
    beside = above / f"{folder.resolve().name}_truth"
    # The detector's own output has the same names, and may lie in the corpus too. Unlike PAN's
    # folders for each kind, it has no list of pairs.
    below = sorted(
        folder.glob("*/*.xml"), key=lambda file: (file.with_name("pairs").exists(), file)
    )
    files = [*below, *folder.glob("*.xml"), *beside.glob("*.xml")]  # the last counts
    truths = {} if (folder / "truth").is_dir() else {file.name: file for file in files}
    cases = []
    for suspect, source in read_pairs(listing, texts / "src", texts / "susp"):
        name = f"{suspect.stem}-{source.stem}.xml"
        pair = read(suspect, f"susp/{suspect.name}"), read(source, f"src/{source.name}")
        cases.append(
            Case(corpus, pair, _pan_copies(truths.get(name, folder / "truth" / name), *pair))
        )
    return cases


def _pan_copies(truth: Path, suspect: Document, source: Document) -> tuple[Copy, ...]:
    def span(feature: ElementTree.Element, side: str) -> Span:
        start = int(feature.attrib[f"{side}_offset"])
        return Span(start, start + int(feature.attrib[f"{side}_length"]))

    try:
        copies = [
            Copy(
                suspect.name,
                source.name,
                span(feature, "this"),
                span(feature, "source"),
                feature.get("obfuscation") or feature.get("type", ""),
            )
            for feature in ElementTree.parse(truth).findall("feature[@name='plagiarism']")
        ]
    except (OSError, ElementTree.ParseError, KeyError, ValueError) as error:
        raise PlagdetError(f"{truth} cannot be read ({error}). Mend or restore it.") from error
    named = {document.name: document for document in (suspect, source)}
    return tuple(_checked(copy, named, str(truth)) for copy in copies)


def _class(listing: Path, corpus: str) -> Case:
    rows = read_table(listing, str(listing), ("suspect", "source"), {})
    documents = read_batch(listing.parent / "essays").documents
    sources = read_batch(given).documents if (given := listing.parent / "sources").is_dir() else ()
    named = {document.name: document for document in (*sources, *documents)}
    has_spans = not rows or any(row.get(column) for row in rows for column in _OFFSETS)
    copies = []
    for row in rows:
        offsets = [_offset(row, column) for column in _OFFSETS] if has_spans else [*UNMARKED] * 2
        spans = Span(*offsets[:2]), Span(*offsets[2:])
        copy = Copy(row["suspect"], row["source"], *spans, row.get("kind"))
        copies.append(_checked(copy, named, row.place))
    is_reading = bool(sources) and {s.name for s in sources}.isdisjoint(c.source for c in copies)
    whole = Case(corpus, documents, tuple(copies), from_class=True, has_spans=has_spans)
    return replace(whole, sources=sources, on_a_reading=is_reading)


def _offset(row: Row, column: str) -> int:
    """An offset is whole, so a mark before three digits can only group thousands."""
    whole = re.fullmatch(r"(\d+(?:[\s,.'’]\d{3})*)(?:[.,]00?)?", row[column])
    if not whole:
        raise row.problem(f"The {column} is “{row[column][:20]}”. Give a whole number from 0.")
    return int(re.sub(r"\D", "", whole[1]))


def _checked(copy: Copy, documents: Mapping[str, Document], place: str) -> Copy:
    if copy.suspect == copy.source:
        raise PlagdetError(f"{place} pairs {copy.source} with itself. Name the other text.")
    for name, span in ((copy.suspect, copy.suspect_span), (copy.source, copy.source_span)):
        if name not in documents:
            raise PlagdetError(
                f"{place} names {name}, which is missing or unreadable. Add it, or remove the row."
            )
        if not 0 <= span.start <= span.end <= len(documents[name].text):
            raise PlagdetError(f"{place} points outside the text of {name}. Mend the offsets.")
    return copy
