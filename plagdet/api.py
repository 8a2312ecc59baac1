"""Compare two documents or scan a class: the pipeline, from files to a result."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from plagdet.cluster import working
from plagdet.detection.analysis import analyse
from plagdet.detection.detector import detect
from plagdet.detection.exclusions import SHORTEST_PASSAGE, TOO_SHORT, Exclusions
from plagdet.detection.model import Model, load_model
from plagdet.detection.passes import passes
from plagdet.errors import MissingModelError, UnreadableError
from plagdet.features.collection import Collection
from plagdet.features.sets import NEED_ENCODER, chosen_sets
from plagdet.features.view import Resources
from plagdet.inputs import File, gathered
from plagdet.progress import Progress, is_set_up, silent, tracked
from plagdet.reading import Batch, read
from plagdet.results import DEFAULT_THRESHOLD, Comparison, Report, Settings
from plagdet.text.document import Document
from plagdet.workers import Workers


@dataclass(frozen=True)
class Options:
    """The keyword arguments that `compare`, `scan` and `align` share."""

    features: Sequence[str] | None = None
    model: File | Model | None = None
    threshold: float = DEFAULT_THRESHOLD
    count_quotes: bool = False
    count_references: bool = False
    jobs: int | None = None
    scheduler: str | None = None
    gpu: bool = False

    @cached_property
    def loaded_model(self) -> Model:
        return self.model if isinstance(self.model, Model) else load_model(self.model)

    def settings(self, template: Document | None = None) -> Settings:
        if not 0 < self.threshold <= 1:
            raise ValueError("The threshold is a probability: above 0, and at most 1.")
        model = self.loaded_model
        sets = model.sets if self.features is None else chosen_sets(self.features)
        encoder = model.encoder if NEED_ENCODER.intersection(sets) else None
        return Settings(
            self.threshold,
            sets,
            model.name,
            encoder,
            template.name if template else None,
            self.count_quotes,
            self.count_references,
        )


def compare(
    suspect: File | Document,
    source: File | Document,
    *,
    template: File | Document | None = None,
    progress: Progress = silent,
    **options: Any,
) -> Comparison:
    """Find the passages that two documents share. The suspect's quotations are excused."""
    pair = [replace(_document(text), author=None) for text in (suspect, source)]
    for document in pair:
        if len(document.words) < SHORTEST_PASSAGE:
            raise UnreadableError(document.name, TOO_SHORT)
    chosen, assignment = Options(**options), _document(template) if template else None
    with working(chosen.jobs, chosen.scheduler) as workers:
        report = _check(
            Collection(pair), assignment, chosen, workers, progress, suspect_decides=True
        )
    return report.comparisons[0]


def scan(
    submissions: File | Batch,
    *,
    against: Iterable[File | Batch] | File = (),
    template: File | Document | None = None,
    progress: Progress = silent,
    **options: Any,
) -> Report:
    """Compare submissions with each other, and with the texts in `against`."""
    chosen = Options(**options)
    # A wrong option is refused before the class is read.
    settings = chosen.settings(assignment := _document(template) if template else None)
    with working(chosen.jobs, chosen.scheduler) as workers:
        given = gathered(submissions, against, workers, progress, settings)
        try:
            report = _check(given.collection, assignment, chosen, workers, progress)
        except MissingModelError as error:
            given = given.without_other_languages(error)
            report = _check(given.collection, assignment, chosen, workers, progress)
        return given.completed(report)


def align(
    pairs: Sequence[tuple[Path, Path]], progress: Progress = silent, **options: Any
) -> Iterator[Comparison]:
    """Compare each suspect with its source."""
    options["model"] = Options(**options).loaded_model

    def set_up(stage: str, done: int, total: int) -> None:
        if is_set_up(stage):
            progress(stage, done, total)

    results = (compare(suspect, source, progress=set_up, **options) for suspect, source in pairs)
    return tracked(results, len(pairs), "Comparing pairs", progress)


def _check(
    collection: Collection,
    assignment: Document | None,
    options: Options,
    workers: Workers,
    progress: Progress,
    suspect_decides: bool = False,
) -> Report:
    settings = options.settings(assignment)
    exclusions = Exclusions(collection, settings, assignment, suspect_decides)
    comparisons = []
    # The work is spread over threads of our own, and BLAS's would only spin against them.
    with threadpool_limits(1):
        for one in passes(collection, options.loaded_model, settings):
            model, sets, texts = one.model, one.settings.features, collection.restricted(one.pairs)
            vectors = model.vectors.path if model.vectors else None
            resources = Resources(model.encoder, vectors, workers, progress, options.gpu)
            steps, excluded = model.steps(sets), exclusions.within(texts)
            analysis = analyse(texts, sets, resources)
            comparisons += detect(analysis, excluded, steps, one.settings, model.rung_below(sets))
    submissions = int((~collection.is_source).sum())
    return Report(
        tuple(exclusions.documents[:submissions]),
        tuple(exclusions.documents[submissions:]),
        (),
        tuple(comparisons),
        exclusions.common_texts,
        settings,
    )


def _document(text: File | Document) -> Document:
    return text if isinstance(text, Document) else read(text)
