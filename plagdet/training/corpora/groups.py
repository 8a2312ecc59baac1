"""Which cases must stay on one side of a split, and whether some cases can be fitted on."""

from collections.abc import Hashable, Iterator, Sequence
from math import comb
from typing import NamedTuple

from scipy.cluster.hierarchy import DisjointSet

from plagdet.errors import PlagdetError
from plagdet.training.corpora.cases import Case, fingerprint


class Split(NamedTuple):
    fitted_on: list[Case]
    tested_on: list[Case]


def groups_of(cases: Sequence[Case]) -> list[int]:
    """A number for each case. Cases that must not part have the same."""
    groups, first_with = DisjointSet(range(len(cases))), dict[Hashable, int]()
    for number, case in enumerate(cases):
        for tie in _ties(case):
            groups.merge(first_with.setdefault(tie, number), number)
    return [groups[number] for number in range(len(cases))]


def _ties(case: Case) -> Iterator[Hashable]:
    suspect, source = case.documents[0], case.documents[-1]
    if case.from_class:
        texts = [document.text for document in case.documents]
    elif case.has_spans and case.copies:
        texts = [t for c in case.copies for t in (suspect[c.suspect_span], source[c.source_span])]
    else:
        texts = [suspect.text] if case.copies else []
        texts += [] if case.group else [source.text]
    yield from map(fingerprint, texts)
    if case.group:
        yield case.corpus, case.group
        yield case.group, fingerprint(source.text)  # the same question in another corpus


def check_both_labels(cases: Sequence[Case]) -> None:
    for label, name in ((True, "copied"), (False, "honest")):
        if label not in labels_in(cases):
            raise PlagdetError(
                f"{corpus_names(cases)} has only one label: no pair is {name}. "
                f"Add {name} pairs on the same topics."
            )


def labels_in(cases: Sequence[Case]) -> set[bool]:
    def has_honest_pair(case: Case) -> bool:
        copied = {frozenset((copy.suspect, copy.source)) for copy in case.copies}
        return len(copied) < comb(len(case.documents), 2)

    return {True for c in cases if c.copies} | {False for c in cases if has_honest_pair(c)}


def corpus_names(cases: Sequence[Case]) -> str:
    return " with ".join(dict.fromkeys(case.corpus for case in cases)) or "The corpus"
