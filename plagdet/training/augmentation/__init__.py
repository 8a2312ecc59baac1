"""Training cases of kinds that corpora lack, made from those that they have."""

from collections.abc import Sequence

from plagdet.training.augmentation.neighbours import among_neighbours, is_honest_class
from plagdet.training.augmentation.readings import reading_samples, retellings
from plagdet.training.augmentation.rings import spun_copies
from plagdet.training.augmentation.sampling import samples_of
from plagdet.training.augmentation.stitching import excerpted, stitched
from plagdet.training.corpora.cases import Case


def with_samples(cases: Sequence[Case]) -> list[Case]:
    """The cases, and others cut from them for situations that corpora lack."""
    on_readings = [sample for case in cases if case.sources for sample in reading_samples(case)]
    cases = [case for case in cases if not case.sources]
    on_readings += retellings(cases) if on_readings else []
    labelled = [case for case in cases if not is_honest_class(case)]
    classes = [case for case in labelled if case.is_class]
    spun = [copy for case in cases if case.is_class for copy in spun_copies(case)]
    cases = [*labelled, *samples_of(classes), *among_neighbours(cases)]
    return [*cases, *stitched(cases), *excerpted(cases), *spun, *on_readings]
