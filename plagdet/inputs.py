"""What a scan was given, as the documents to check and the sources to check them against."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace

from plagdet.detection.exclusions import SHORTEST_PASSAGE
from plagdet.errors import PlagdetError
from plagdet.progress import Progress
from plagdet.reading import Batch, NotChecked, read_batch
from plagdet.text.document import Document
from plagdet.workers import Workers

File = str | os.PathLike[str]
TOO_SHORT = f"It is too short to hold a passage. Give a text of at least {SHORTEST_PASSAGE} words."


@dataclass(frozen=True)
class Inputs:
    submissions: tuple[Document, ...]
    sources: tuple[Document, ...]
    not_checked: tuple[NotChecked, ...]


def gathered(
    submissions: File | Batch,
    against: Iterable[File | Batch] | File,
    workers: Workers,
    progress: Progress,
) -> Inputs:
    given = [against] if isinstance(against, str | os.PathLike) else against
    own, *others = (_batch(batch, workers, progress) for batch in (submissions, *given))
    sources = _as_sources(others, own)
    not_checked = tuple(file for batch in (own, *others) for file in batch.not_checked)
    if not own.documents or len({d.author or d for d in (*own.documents, *sources)}) < 2:
        skipped = f" ({not_checked[0].file}: {not_checked[0].reason})" if not_checked else ""
        raise PlagdetError(
            f"There is nothing to compare: {len(own.documents)} of the files could be read"
            f"{skipped}. Give the work of at least two authors, or sources to check it against."
        )
    return Inputs(own.documents, tuple(sources), not_checked)


def _batch(given: File | Batch, workers: Workers, progress: Progress) -> Batch:
    batch = given if isinstance(given, Batch) else read_batch(given, progress, workers)
    short = [d for d in batch.documents if len(d.words) < SHORTEST_PASSAGE]
    return Batch(
        tuple(d for d in batch.documents if len(d.words) >= SHORTEST_PASSAGE),
        (*batch.not_checked, *(NotChecked(d.name, TOO_SHORT) for d in short)),
    )


def _as_sources(batches: list[Batch], submissions: Batch) -> list[Document]:
    """Sources under names of their own. Last year's essay1.txt is not this year's author's."""
    names, sources = {document.name for document in submissions.documents}, []
    for document in (document for batch in batches for document in batch.documents):
        name, copy = document.name, 1
        while name in names:
            name, copy = f"{document.name} (source {copy})", copy + 1
        names.add(name)
        sources.append(replace(document, name=name, author=None))
    return sources
