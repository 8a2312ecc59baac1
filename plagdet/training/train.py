"""From labelled corpora to a model, with its figures on what was held out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import combinations
from os import PathLike
from pathlib import Path

from threadpoolctl import threadpool_limits

from plagdet.detection.detector import detect
from plagdet.detection.model import Model, Steps, VectorsFile
from plagdet.detection.report import DEFAULT_THRESHOLD, Comparison, Settings
from plagdet.embeddings.encoders import DEFAULT_ENCODER
from plagdet.errors import PlagdetError
from plagdet.features.sets import chosen_sets
from plagdet.features.view import cores
from plagdet.progress import Progress, silent, tracked
from plagdet.training.corpora import Case, load_corpus
from plagdet.training.examples import Example, TrainingResources, example_from
from plagdet.training.fitting import fit_steps
from plagdet.training.metrics import PanScore, pan_score
from plagdet.training.sampling import samples_of
from plagdet.training.stitching import stitched

HELD_OUT = 0
"""The fold of every corpus of pairs that no model is fitted on."""


@dataclass(frozen=True)
class Trained:
    model: Model
    held_out: dict[str, PanScore]
    """For each corpus of pairs, the score on the fifth that was held out."""


def train(
    corpora: Sequence[str | PathLike[str]],
    *,
    encoder: str = DEFAULT_ENCODER,
    vectors: str | PathLike[str] | None = None,
    features: Sequence[str] | None = None,
    jobs: int | None = None,
    progress: Progress = silent,
) -> Trained:
    """Fit a model for every subset of the feature sets, or only for the given `features`."""
    sets, jobs = chosen_sets(features), jobs or cores()
    subsets = [sets] if features else list(every_subset(sets))
    own_vectors = VectorsFile.of(Path(vectors)) if vectors else None
    encoder = str(Path(encoder).resolve()) if Path(encoder).is_dir() else encoder
    resources = TrainingResources(encoder, own_vectors.path if own_vectors else None, jobs)

    cases = [case for corpus in corpora for case in load_corpus(Path(corpus))]
    fitted_on = [case for case in cases if case.is_class or case.fold != HELD_OUT]
    held_out = [case for case in cases if case not in fitted_on]
    if not any(case.copies for case in fitted_on):
        raise PlagdetError("These corpora mark no copied passage to learn from. Add labelled ones.")

    with threadpool_limits(1), ThreadPoolExecutor(jobs) as pool:
        examples = analysed(with_samples(fitted_on), sets, resources, progress)
        fitted = pool.map(lambda subset: fit_steps(examples, subset), subsets)
        steps = dict(zip(subsets, tracked(fitted, len(subsets), "Fitting", progress), strict=True))
        results = defaultdict(list)
        for example in analysed(held_out, sets, resources, progress):
            (pair,) = findings(example, steps[sets], sets)
            results[example.case.corpus].append((example.case, pair.passages))
    scores = {corpus: pan_score(pairs) for corpus, pairs in results.items()}
    return Trained(Model(encoder, steps, own_vectors), scores)


def with_samples(cases: Sequence[Case]) -> list[Case]:
    """The cases, and others cut from them for situations that corpora lack."""
    cases = [*cases, *samples_of([case for case in cases if case.is_class])]
    return [*cases, *stitched(cases)]


def every_subset(sets: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    for size in range(len(sets), 0, -1):
        yield from combinations(sets, size)


def analysed(
    cases: Sequence[Case], sets: tuple[str, ...], resources: TrainingResources, progress: Progress
) -> list[Example]:
    examples = (example_from(case, sets, resources) for case in cases)
    # From here on, whole fits run side by side, each on one core.
    return [
        replace(example, analysis=replace(example.analysis, jobs=1))
        for example in tracked(examples, len(cases), "Analysing", progress)
    ]


def findings(example: Example, steps: Steps, sets: tuple[str, ...]) -> list[Comparison]:
    """What the detector would report for this example."""
    settings = Settings(DEFAULT_THRESHOLD, sets, "", None)
    return detect(example.analysis.only(sets), example.exclusions, steps, settings)[1]
