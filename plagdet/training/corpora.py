"""Labelled corpora, as cases: texts that are checked together, and what was copied among them."""

import csv
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from xml.etree import ElementTree

from plagdet.errors import PlagdetError
from plagdet.reading import read, read_batch
from plagdet.reading.pan import read_pairs
from plagdet.text.document import Document
from plagdet.text.span import Span

FOLDS = 5


@dataclass(frozen=True)
class Copy:
    suspect: str
    source: str
    suspect_span: Span
    source_span: Span
    kind: str = ""


@dataclass(frozen=True, eq=False)
class Case:
    """A pair, with the suspect first, or a whole class."""

    corpus: str
    documents: tuple[Document, ...]
    copies: tuple[Copy, ...]
    from_class: bool = False
    weight: float = 1
    """How much a false or a missed passage here costs in fitting."""

    @property
    def is_class(self) -> bool:
        return len(self.documents) > 2

    @property
    def fold(self) -> int:
        """Fixed by the copied text, so that two copies of one passage never part."""
        source = self.documents[-1]
        text = source[self.copies[0].source_span] if self.copies else source.text
        return int.from_bytes(hashlib.sha256(" ".join(text.split()).encode()).digest()) % FOLDS

    def among(self, documents: Sequence[Document]) -> "Case":
        """The case that these documents make by themselves."""
        names = {document.name for document in documents}
        copies = tuple(copy for copy in self.copies if {copy.suspect, copy.source} <= names)
        return replace(self, documents=tuple(documents), copies=copies)


def load_corpus(folder: Path) -> list[Case]:
    """Pairs in PAN's layout, a class with `copies.csv`, or a folder of such classes."""
    if (folder / "pairs").is_file():
        cases = _pan_pairs(folder)
    else:
        lists = sorted([*folder.glob("copies.csv"), *folder.glob("*/copies.csv")])
        cases = [_class(copies, folder.name) for copies in lists]
    if not cases:
        raise PlagdetError(
            f"{folder} is not a corpus. Give a folder with pairs, susp/, src/ and truth/, "
            "or one with essays/ and copies.csv."
        )
    return cases


def _pan_pairs(folder: Path) -> list[Case]:
    cases = []
    for suspect, source in read_pairs(folder / "pairs", folder / "src", folder / "susp"):
        truth = folder / "truth" / f"{suspect.stem}-{source.stem}.xml"
        ours, theirs = read(suspect, f"susp/{suspect.name}"), read(source, f"src/{source.name}")
        try:
            features = ElementTree.parse(truth).findall("feature[@name='plagiarism']")
            copies = tuple(
                Copy(ours.name, theirs.name, _pan_span(f, "this"), _pan_span(f, "source"))
                for f in features
            )
        except (OSError, ElementTree.ParseError, KeyError, ValueError) as error:
            raise PlagdetError(f"{truth} cannot be read ({error}). Mend or restore it.") from error
        cases.append(_checked(Case(folder.name, (ours, theirs), copies), truth))
    return cases


def _pan_span(feature: ElementTree.Element, side: str) -> Span:
    start = int(feature.attrib[f"{side}_offset"])
    return Span(start, start + int(feature.attrib[f"{side}_length"]))


def _class(listing: Path, corpus: str) -> Case:
    def span(row: dict[str, str], side: str) -> Span:
        return Span(int(row[f"{side}_start"]), int(row[f"{side}_end"]))

    try:
        copies = tuple(
            Copy(
                r["suspect"], r["source"], span(r, "suspect"), span(r, "source"), r.get("kind", "")
            )
            for r in csv.DictReader(listing.read_text("utf-8-sig").splitlines())
        )
    except (KeyError, TypeError, ValueError) as error:
        raise PlagdetError(
            f"{listing} cannot be read ({error}). It needs the columns suspect and source, "
            "and numbers in suspect_start, suspect_end, source_start and source_end."
        ) from error
    return _checked(
        Case(corpus, read_batch(listing.parent / "essays").documents, copies, True), listing
    )


def _checked(case: Case, labels: Path) -> Case:
    lengths = {document.name: len(document.text) for document in case.documents}
    for copy in case.copies:
        for name, span in ((copy.suspect, copy.suspect_span), (copy.source, copy.source_span)):
            if name not in lengths:
                raise PlagdetError(f"{labels} names {name}, which is missing. Add it, or the row.")
            if not 0 <= span.start <= span.end <= lengths[name]:
                raise PlagdetError(f"{labels} points outside the text of {name}. Mend the offsets.")
    return case
