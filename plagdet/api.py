"""Compare two documents or scan a class: the pipeline, from files to a result."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from plagdet.cluster import working
from plagdet.detection.detector import Detector
from plagdet.detection.model import Model, load_model
from plagdet.detection.texts import Texts
from plagdet.errors import MissingModelError, UnreadableError
from plagdet.features.resources import Known, Resources
from plagdet.progress import Progress, only_set_up, silent, tracked
from plagdet.reading.documents import Templates, document_from, templates_from
from plagdet.reading.submissions.given import File, Work
from plagdet.reading.submissions.layout import Authors, Layout
from plagdet.results import DEFAULT_THRESHOLD, SHORTEST_PASSAGE, TOO_SHORT, Comparison, Report
from plagdet.text.document import Document


@contextmanager
def detecting(
    progress: Progress = silent,
    *,
    features: Sequence[str] | None = None,
    model: File | Model | None = None,
    threshold: float = DEFAULT_THRESHOLD,
    count_quotes: bool = False,
    count_references: bool = False,
    count_common: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    gpu: bool = False,
    known: Known | None = None,
) -> Iterator[Detector]:
    """The detector for the options that `compare`, `scan` and `align` share.

    `known` is a dict that gathers encoded sentences. Given again, it saves encoding them twice.
    """
    loaded = model_from(model)
    with working(jobs, scheduler) as workers:
        yield Detector.of(
            loaded,
            features,
            threshold,
            Resources(
                workers=workers, progress=progress, gpu=gpu, known={} if known is None else known
            ),
            count_quotes=count_quotes,
            count_references=count_references,
            count_common=count_common,
        )


def compare(
    suspect: File | Document,
    source: File | Document,
    *,
    template: Templates = None,
    ocr: bool = True,
    progress: Progress = silent,
    **options: Any,
) -> Comparison:
    """Find the passages that two documents share. The suspect's quotations are excused."""
    pair = document_from(suspect, ocr, progress), document_from(source, ocr, progress)
    for document in pair:
        if len(document.words) < SHORTEST_PASSAGE:
            raise UnreadableError(document.name, TOO_SHORT)
    with detecting(progress, **options) as detector:
        return detector.check(Texts.pair(*pair, *templates_from(template, ocr))).comparisons[0]


def scan(
    submissions: Work,
    *,
    against: Work | Iterable[Work] = (),
    template: Templates = None,
    authors: Authors | None = None,
    author_column: str | None = None,
    columns: str | Iterable[str] = (),
    ocr: bool = True,
    progress: Progress = silent,
    **options: Any,
) -> Report:
    """Compare submissions with each other, and with the texts in `against`."""
    # Imported here, so that a lone pair starts without the archive.
    from plagdet.excusing import excused
    from plagdet.inputs import gathered

    layout = Layout.of(authors, author_column, columns)
    with detecting(progress, **options) as detector:
        templates, workers = templates_from(template, ocr), detector.resources.workers
        given = gathered(submissions, against, workers, progress, detector.settings, ocr, layout)
        try:
            report = detector.check(given.texts(templates))
        except MissingModelError as error:
            given = given.without_other_languages(error)
            report = detector.check(given.texts(templates))
        return given.completed(excused(report))


def align(
    pairs: Sequence[tuple[Path, Path]], progress: Progress = silent, **options: Any
) -> Iterator[Comparison]:
    """Compare each suspect with its source."""
    options["model"] = model_from(options.get("model"))
    set_up = only_set_up(progress)
    results = (compare(suspect, source, progress=set_up, **options) for suspect, source in pairs)
    return tracked(results, len(pairs), "Comparing pairs", progress)


def model_from(model: File | Model | None) -> Model:
    return model if isinstance(model, Model) else load_model(model)
