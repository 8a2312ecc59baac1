"""Cases to fit on and cases to test on, which share no copied passage, class or question."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from math import comb
from typing import NamedTuple

from scipy.cluster.hierarchy import DisjointSet

from plagdet.errors import PlagdetError
from plagdet.training.cases import Case, fingerprint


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


def folds_of(cases: Sequence[Case], count: int) -> list[Split]:
    """That many splits, or one for each group if there are fewer. Each case is tested once."""
    check_both_labels(cases)
    members = defaultdict(list)
    for group, case in zip(groups_of(cases), cases, strict=True):
        members[group].append(case)

    def stratum(group: list[Case]) -> tuple[str, bool]:
        return group[0].corpus, any(case.copies for case in group)

    # Dealt like cards, so that each fold gets its share of every corpus and of its copies.
    dealt = sorted(members.values(), key=lambda group: (stratum(group), -len(group)))
    fold = {case: number % count for number, group in enumerate(dealt) for case in group}
    splits = [
        Split([c for c in cases if fold[c] != k], [c for c in cases if fold[c] == k])
        for k in range(min(count, len(dealt)))
    ]
    if not all(_labels(split.fitted_on) == {True, False} for split in splits):
        raise PlagdetError(
            f"{_names(cases)} has too few groups to test on one and fit on the others. Give more "
            "classes, questions or sources, with copied and honest pairs in at least two, or fit "
            "on another corpus and give this one as --test."
        )
    return splits


def split_between(fitted_on: Sequence[Case], tested_on: Sequence[Case]) -> Split:
    """Whatever shares a group with the test is left out of the fit."""
    groups = groups_of([*fitted_on, *tested_on])
    tested = set(groups[len(fitted_on) :])
    apart = [case for case, group in zip(fitted_on, groups, strict=False) if group not in tested]
    if not apart:
        raise PlagdetError(
            f"{_names(fitted_on)} shares all its texts with the test. Test on another corpus."
        )
    check_both_labels(apart)
    return Split(apart, list(tested_on))


def tested_class(cases: Sequence[Case]) -> list[Case]:
    """The last class with marked copies, unless a fit without it would see none."""
    return [case for case in cases if case.has_spans and case.is_class and case.copies][1:][-1:]


def check_both_labels(cases: Sequence[Case]) -> None:
    for label, name in ((True, "copied"), (False, "honest")):
        if label not in _labels(cases):
            raise PlagdetError(
                f"{_names(cases)} has only one label: no pair is {name}. "
                f"Add {name} pairs on the same topics."
            )


def _labels(cases: Sequence[Case]) -> set[bool]:
    def has_honest_pair(case: Case) -> bool:
        copied = {frozenset((copy.suspect, copy.source)) for copy in case.copies}
        return len(copied) < comb(len(case.documents), 2)

    return {True for c in cases if c.copies} | {False for c in cases if has_honest_pair(c)}


def _names(cases: Sequence[Case]) -> str:
    return " with ".join(dict.fromkeys(case.corpus for case in cases)) or "The corpus"
