"""From labelled corpora to a model."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from os import PathLike
from pathlib import Path
from typing import TypeVar

from threadpoolctl import threadpool_limits

from plagdet.detection.detector import detect
from plagdet.detection.model import Model, Steps, VectorsFile, shipped
from plagdet.encoders.loading import DEFAULT_ENCODER, MULTILINGUAL_ENCODER, weights_hash
from plagdet.errors import PlagdetError
from plagdet.features.sets import ACROSS_LANGUAGES, NEED_ENCODER, chosen_sets
from plagdet.progress import Progress, silent, tracked
from plagdet.results import DEFAULT_THRESHOLD, Comparison, Settings
from plagdet.training.augmentation.neighbours import among_neighbours, is_honest_class
from plagdet.training.augmentation.rings import spun_copies
from plagdet.training.augmentation.sampling import samples_of
from plagdet.training.augmentation.stitching import excerpted, stitched
from plagdet.training.corpora.cases import Case
from plagdet.training.corpora.groups import check_both_labels
from plagdet.training.corpora.loading import Corpora, load_corpora
from plagdet.training.decision import Evidence, evidence_in, with_refitted_decision
from plagdet.training.examples import Example, TrainingResources, example_from
from plagdet.training.fitting import fit_steps
from plagdet.training.languages import encoder_for, is_across, languages_of, sets_for
from plagdet.workers import Workers, cores

T = TypeVar("T")
R = TypeVar("R")

FLOOR = 1e-4
"""Weaker passages are not looked at, and no probability counts as nearer than this to 0 or 1."""
HELD_OUT = 0
"""The fold of every corpus of pairs with spans that no model is fitted on."""


@dataclass
class Trainer:
    """Fits any subset of its feature sets on any cases, and analyses each case only once."""

    sets: tuple[str, ...]
    resources: TrainingResources
    progress: Progress = silent
    _examples: dict[Hashable, Example] = field(default_factory=dict)
    _evidence: dict[Hashable, Evidence | None] = field(default_factory=dict)

    def examples(self, cases: Sequence[Case]) -> list[Example]:
        # Samples are cut anew for each fold, so a case is known by its contents.
        keys = [(*((d.name, d.text) for d in case.documents), *_labelling(case)) for case in cases]
        new = {key: c for key, c in zip(keys, cases, strict=True) if key not in self._examples}
        if new:
            with threadpool_limits(1):
                found = analysed(list(new.values()), self.sets, self.resources, self.progress)
            self._examples.update(zip(new, found, strict=True))
        return [self._examples[key] for key in keys]

    def lessons(self, cases: Sequence[Case]) -> list[Example]:
        """What a model learns from, given these cases."""
        marked = [case for case in cases if case.has_spans]
        if not any(case.copies for case in marked):
            self._check_shipped_suits()
        return self.examples([*with_samples(marked), *(c for c in cases if not c.has_spans)])

    def fit(self, lessons: Sequence[Example], sets: tuple[str, ...]) -> Steps:
        """Spans teach every step. Labels on whole pairs then correct the last."""
        if sets != ACROSS_LANGUAGES:  # translations would teach that shared words do not matter
            lessons = [example for example in lessons if not is_across(example.case)] or lessons
        marked = [example for example in lessons if example.case.has_spans]
        if any(example.case.copies for example in marked):
            steps = fit_steps(marked, sets)
            evidence = [evidence_in(e, steps, sets) for e in lessons if not e.case.has_spans]
        else:
            steps = self.shipped.steps(sets)
            for example in lessons:
                if (example, sets) not in self._evidence:
                    self._evidence[example, sets] = evidence_in(example, steps, sets)
            evidence = [self._evidence[example, sets] for example in lessons]
        return with_refitted_decision(steps, evidence) if evidence else steps

    def side_by_side(self, work: Callable[[T], R], items: Sequence[T], stage: str) -> list[R]:
        with threadpool_limits(1):
            results = self.resources.workers.map(work, items)
            return list(tracked(results, len(items), stage, self.progress))

    @property
    def shipped(self) -> Model:
        """The shipped model for this encoder, or else the usual one."""
        own = self.resources.encoder_name == MULTILINGUAL_ENCODER and NEED_ENCODER & {*self.sets}
        return shipped("multilingual" if own else "default")

    @property
    def sees_as_shipped(self) -> bool:
        """Whether the shipped model's weights mean anything for these analyses."""
        own = self.resources.encoder_name, self.resources.vectors_file
        return own == (self.shipped.encoder, None) or NEED_ENCODER.isdisjoint(self.sets)

    def _check_shipped_suits(self) -> None:
        if not self.sees_as_shipped:
            raise PlagdetError(
                "A corpus without spans can only correct the shipped model, which was fitted for "
                "another encoder or other vectors. Add a corpus that marks its copied passages."
            )


def _labelling(case: Case) -> tuple[Hashable, ...]:
    return case.corpus, case.copies, case.weight, case.has_spans, case.level, case.aligns


def trainer_for(
    sets: tuple[str, ...],
    encoder: str = DEFAULT_ENCODER,
    vectors: str | PathLike[str] | None = None,
    jobs: int | None = None,
    progress: Progress = silent,
) -> Trainer:
    encoder = str(Path(encoder).resolve()) if Path(encoder).is_dir() else encoder
    file = VectorsFile.of(Path(vectors)).path if vectors else None
    return Trainer(sets, TrainingResources(encoder, file, Workers(jobs or cores())), progress)


@dataclass(frozen=True)
class Trained:
    model: Model
    fitted_on: list[Case]
    held_out: list[Case]
    trainer: Trainer


def train(
    corpora: Corpora,
    *,
    encoder: str | None = None,
    vectors: str | PathLike[str] | None = None,
    features: Sequence[str] | None = None,
    jobs: int | None = None,
    progress: Progress = silent,
) -> Trained:
    """Fit a model for every subset of the feature sets, or only for the given `features`."""
    cases = load_corpora(corpora)
    encoder = encoder or encoder_for(cases)
    sets = chosen_sets(features) if features else sets_for(cases, encoder)
    subsets = [sets] if features else list(every_subset(sets))
    own_vectors = VectorsFile.of(Path(vectors)) if vectors else None
    trainer = trainer_for(sets, encoder, vectors, jobs, progress)

    fitted_on = [c for c in cases if c.is_class or not c.has_spans or c.fold != HELD_OUT]
    if unmarked := [case for case in cases if not case.has_spans]:
        check_both_labels(unmarked)
    elif not any(case.copies for case in fitted_on):
        names = ", ".join(dict.fromkeys(case.corpus for case in cases))
        raise PlagdetError(f"{names} marks too few copied passages to learn from. Add some.")
    check_both_labels(fitted_on)

    lessons = trainer.lessons(fitted_on)
    fitted = trainer.side_by_side(lambda subset: trainer.fit(lessons, subset), subsets, "Fitting")
    steps = dict(zip(subsets, fitted, strict=True))
    encoder, languages = trainer.resources.encoder_name, languages_of(cases, encoder)
    model = Model(encoder, steps, own_vectors, "", languages, weights_hash(encoder))
    return Trained(model, fitted_on, [case for case in cases if case not in fitted_on], trainer)


def with_samples(cases: Sequence[Case]) -> list[Case]:
    """The cases, and others cut from them for situations that corpora lack."""
    labelled = [case for case in cases if not is_honest_class(case)]
    classes = [case for case in labelled if case.is_class]
    spun = [copy for case in cases if case.is_class for copy in spun_copies(case)]
    cases = [*labelled, *samples_of(classes), *among_neighbours(cases)]
    return [*cases, *stitched(cases), *excerpted(cases), *spun]


def every_subset(sets: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    for size in range(len(sets), 0, -1):
        yield from combinations(sets, size)


def analysed(
    cases: Sequence[Case], sets: tuple[str, ...], resources: TrainingResources, progress: Progress
) -> list[Example]:
    examples = (example_from(case, sets, resources) for case in cases)
    # From here on, whole fits run side by side, each on one core.
    return [
        replace(example, analysis=replace(example.analysis, workers=Workers()))
        for example in tracked(examples, len(cases), "Analysing", progress)
    ]


def findings(
    example: Example, steps: Steps, sets: tuple[str, ...], threshold: float = DEFAULT_THRESHOLD
) -> list[Comparison]:
    """What the detector would report for this example."""
    settings = Settings(threshold, sets, "", None)
    return detect(example.analysis.only(sets), example.exclusions, steps, settings)
