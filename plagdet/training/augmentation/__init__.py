"""Training cases of kinds that corpora lack, made from those that they have."""

from collections.abc import Sequence

from plagdet.training.augmentation.answers import stock_worksheets, worksheets
from plagdet.training.augmentation.neighbours import among_neighbours, is_honest_class
from plagdet.training.augmentation.patchwork import (
    gapped_copies,
    is_of_whole_essays,
    is_scattered,
    lone_runs,
    long_honest_pairs,
    manuscripts,
    scattered_copies,
    shuffled_copies,
    smaller_scans,
)
from plagdet.training.augmentation.readings import reading_samples, retellings
from plagdet.training.augmentation.rings import spun_copies
from plagdet.training.augmentation.sampling import samples_of
from plagdet.training.augmentation.stitching import excerpted, stitched
from plagdet.training.corpora.cases import Case

_FROM_A_CLASS = scattered_copies, shuffled_copies, gapped_copies, worksheets, stock_worksheets


def with_samples(cases: Sequence[Case]) -> list[Case]:
    """The cases, and others cut from them for situations that corpora lack."""
    readings = [case for case in cases if case.on_a_reading]
    spread_out = [
        c
        for c in cases
        if c not in readings and (c.sources or is_scattered(c) or is_of_whole_essays(c))
    ]
    cases = [case for case in cases if case not in readings and case not in spread_out]
    labelled = [case for case in cases if not is_honest_class(case)]
    classes = [case for case in labelled if case.is_class]

    late = [sample for case in readings for sample in reading_samples(case)]
    late += retellings(cases) if readings else []
    late += [sample for case in spread_out for sample in smaller_scans(case)]
    late += [
        s
        for case in cases
        if case.is_class
        for make in (spun_copies, long_honest_pairs, manuscripts, lone_runs)
        for s in make(case)
    ]
    late += [sample for case in classes for make in _FROM_A_CLASS for sample in make(case)]
    cases = [*labelled, *samples_of(classes), *among_neighbours(cases)]
    return [*cases, *stitched(cases), *excerpted(cases), *late]
