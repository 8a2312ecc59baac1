"""Folders of honest texts that each have a subject of their own, cut from textbooks.

    python -m benchmarks.subjects BENCH OUT

writes the folders that the shipped models are fitted on. Pieces of one chapter share their names,
terms and facts, as term papers on neighbouring subjects do, and none is a copy of another.
"""

import random
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from plagdet.arrays import chunks
from plagdet.text.document import Document
from plagdet.training.augmentation.sampling import long_runs
from plagdet.training.corpora.cases import Case

# Each book's first folders are kept for testing, and biology has no others.
FIRST_FITTED = {"biology-concepts": 2, "economics": 2, "sociology": 1, "us-history": 3}
FOLDER = 80
_WORDS = 200, 650  # a piece ends with the paragraph that passes a length in this range
_BODY = 0.7  # of a section's paragraphs. The rest may be its summary, which does retell it.


def fitted(bench: Path) -> list[Case]:
    return [
        folder for book, first in FIRST_FITTED.items() for folder in _folders(bench, book)[first:]
    ]


def unseen(bench: Path) -> list[Case]:
    return [
        folder for book, stop in FIRST_FITTED.items() for folder in _folders(bench, book)[:stop]
    ]


@cache
def _folders(bench: Path, book: str) -> list[Case]:
    seen: set[tuple[str, ...]] = set()
    documents = []
    for number, text in enumerate(_pieces(bench.parent / "prose" / f"{book}.txt")):
        document = Document.from_text(text, f"{book}-{number:03}.txt")
        if seen.isdisjoint(runs := long_runs(document)):  # books do repeat themselves
            documents.append(document)
        seen |= runs
    folders = chunks(tuple(documents), FOLDER)
    return [Case("subjects", f, (), from_class=True) for f in folders if len(f) == FOLDER]


def _pieces(book: Path) -> Iterator[str]:
    rng = random.Random(0)
    for section in book.read_text("utf-8").split("\n\n"):
        paragraphs, text, wanted = section.splitlines(), "", rng.randint(*_WORDS)
        for paragraph in paragraphs[: int(_BODY * len(paragraphs))]:
            text += paragraph + "\n\n"
            if len(text.split()) >= wanted:
                yield text
                text, wanted = "", rng.randint(*_WORDS)


if __name__ == "__main__":
    bench, out = map(Path, sys.argv[1:])
    for number, case in enumerate(fitted(bench)):
        (essays := out / str(number) / "essays").mkdir(parents=True, exist_ok=True)
        (essays.parent / "copies.csv").write_text("suspect,source\n", "utf-8")
        for document in case.documents:
            (essays / document.name).write_bytes(document.text.encode())
