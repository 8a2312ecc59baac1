"""Cases to fit on and cases to test on, which share no copied passage, class or question."""

from collections import defaultdict
from collections.abc import Sequence

from plagdet.errors import PlagdetError
from plagdet.training.corpora.cases import Case
from plagdet.training.corpora.groups import (
    Split,
    check_both_labels,
    corpus_names,
    groups_of,
    labels_in,
)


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
    if not all(labels_in(split.fitted_on) == {True, False} for split in splits):
        raise PlagdetError(
            f"{corpus_names(cases)} has too few groups to test on one and fit on the others. "
            "Give more classes, questions or sources, with copied and honest pairs in at least "
            "two, or fit on another corpus and give this one as --test."
        )
    return splits


def split_between(fitted_on: Sequence[Case], tested_on: Sequence[Case]) -> Split:
    """Whatever shares a group with the test is left out of the fit."""
    groups = groups_of([*fitted_on, *tested_on])
    tested = set(groups[len(fitted_on) :])
    apart = [case for case, group in zip(fitted_on, groups, strict=False) if group not in tested]
    if not apart:
        raise PlagdetError(
            f"{corpus_names(fitted_on)} shares all its texts with the test. Test on another corpus."
        )
    check_both_labels(apart)
    return Split(apart, list(tested_on))


def tested_class(cases: Sequence[Case]) -> list[Case]:
    """The last class with marked copies, unless a fit without it would see none."""
    return [case for case in cases if case.has_spans and case.is_class and case.copies][1:][-1:]
