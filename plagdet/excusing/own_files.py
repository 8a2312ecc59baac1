"""What one author's files share. It does not count, but is listed in case the author is wrong."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from plagdet.results import Comparison, Exclusion, Report
from plagdet.text.document import Document

_RUN = 8  # words
_GAP = 20  # words that a revision may put between two runs of one passage
_SHORTEST = 15


def with_own_files_listed(report: Report) -> Report:
    """The detector leaves these pairs out, so that a draft cannot make a copy look usual."""
    own = defaultdict(list)
    for document in report.documents:
        own[document.author or document, document.work].append(document)
    found = (
        Comparison(earlier, later, (), tuple(matches), report.settings)
        for files in own.values()
        if len(files) > 1
        for earlier, later, matches in _shared(files)
    )
    return replace(report, comparisons=(*report.comparisons, *found))


def _shared(files: Sequence[Document]) -> Iterator[tuple[Document, Document, list[Exclusion]]]:
    """Each file's wording is traced to the first file that has it."""
    first_seen: dict[tuple[str, ...], tuple[Document, int]] = {}
    for document in files:
        keys, given = document.words.keys, document.words.mask(document.template)
        boxes: defaultdict[Document, list[list[int]]] = defaultdict(list)
        for here, run in enumerate(zip(*(keys[n:] for n in range(_RUN)), strict=False)):
            earlier, there = first_seen.setdefault(run, (document, here))
            if earlier is not document and not given[here]:
                _extend(boxes[earlier], there, here)
        for earlier, found in boxes.items():
            matches = [
                Exclusion(earlier.words.span(a, b), document.words.span(c, d), "own-files")
                for a, b, c, d in sorted(found)
                if d - c >= _SHORTEST
            ]
            if matches:
                yield earlier, document, matches


def _extend(boxes: list[list[int]], there: int, here: int) -> None:
    if boxes and boxes[-1][0] <= there <= boxes[-1][1] + _GAP and here <= boxes[-1][3] + _GAP:
        boxes[-1][1], boxes[-1][3] = max(boxes[-1][1], there + _RUN), here + _RUN
    else:
        boxes.append([there, there + _RUN, here, here + _RUN])
