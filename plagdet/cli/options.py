"""The options that several commands share."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

DETECTOR_OPTIONS = (
    "features",
    "model",
    "threshold",
    "count_quotes",
    "count_references",
    "count_common",
    "jobs",
    "scheduler",
    "gpu",
)


def _checked_threshold(threshold: float | None) -> float | None:
    from plagdet.results import LOWEST_THRESHOLD

    if threshold is not None and not LOWEST_THRESHOLD <= threshold <= 1:
        raise typer.BadParameter(f"Give a probability from {LOWEST_THRESHOLD} to 1.")
    return threshold


def _feature_sets(features: str) -> tuple[str, ...]:
    from plagdet.features.sets import chosen_sets

    try:
        return chosen_sets(name.strip() for name in features.split(","))
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--features") from error


def for_detector(context: typer.Context) -> dict[str, Any]:
    """The detector's options that the user set. The Python interface holds the defaults."""
    given = {name: context.params.get(name) for name in DETECTOR_OPTIONS}
    if given["features"] is not None:
        given["features"] = _feature_sets(given["features"])
    return {name: value for name, value in given.items() if value is not None}


def _file(description: str, *names: str) -> Any:
    return typer.Option(*names, metavar="FILE", help=description)


AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for other programs.")]
Csv = Annotated[Path | None, _file("Write a spreadsheet with a row for each pair.")]
Html = Annotated[Path | None, _file("Write the evidence report, to read or print.")]
Anonymise = Annotated[
    bool, typer.Option("--anonymise", help="Hide names and file names in every output.")
]
Template = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="PATH",
        help="The assignment's wording, which does not count: a file or a folder. May be repeated.",
    ),
]
Model = Annotated[Path | None, _file("A model made by 'plagdet train'.")]
Features = Annotated[
    str | None,
    typer.Option(
        metavar="LIST",
        help="Use only some of the feature sets, such as words,ngrams,synonyms.",
    ),
]
Threshold = Annotated[
    float | None,
    typer.Option(
        metavar="P",
        callback=_checked_threshold,
        help="The probability from which a passage counts. Higher gives fewer false alarms.",
    ),
]
CountQuotes = Annotated[bool, typer.Option("--count-quotes", help="Count cited quotations too.")]
CountReferences = Annotated[
    bool, typer.Option("--count-references", help="Count reference lists too.")
]
CountCommon = Annotated[
    bool,
    typer.Option(
        "--count-common", help="Count long passages that much of the class shares as copying."
    ),
]
Authors = Annotated[
    Literal["files", "folders"] | None,
    typer.Option(help="Each file, or each folder, is one author's. The default is to guess."),
]
AuthorColumn = Annotated[
    str | None, typer.Option(metavar="COLUMN", help="A table's column that names the students.")
]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="COLUMN",
        help="A table's column of answers, by heading or number. May be repeated.",
    ),
]
NoOcr = Annotated[bool, typer.Option("--no-ocr", help="Leave pictures unread, and say so.")]
Jobs = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Cores to use. The default is all.")
]
Scheduler = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Send the work, and so the texts, to this Dask cluster."),
]
Gpu = Annotated[bool, typer.Option("--gpu", help="Run the encoder on a GPU, with PyTorch.")]
