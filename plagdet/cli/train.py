"""The command that fits a model."""

from hashlib import file_digest
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from plagdet.cli import options
from plagdet.cli.outputs import check_outputs, write
from plagdet.cli.progress import timed_progress
from plagdet.errors import PlagdetError
from plagdet.saving import writing

if TYPE_CHECKING:
    from plagdet.training.corpora.cases import Case

Corpora = Annotated[
    list[Path],
    typer.Argument(metavar="CORPUS...", help="Labelled pairs or classes: folders or CSV files."),
]
Encoder = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="A sentence-transformers model: hub name or folder."),
]
Vectors = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Static word vectors of your own.")
]


def for_training(context: typer.Context) -> dict[str, Any]:
    own = {name: context.params[name] for name in ("encoder", "vectors") if context.params[name]}
    return options.for_detector(context) | own


def loaded(corpora: list[Path], *outputs: Path | None) -> list[Case]:
    """A CSV may name files anywhere, so only now can an output be told from all the inputs."""
    from plagdet.training.corpora.loading import load_corpora

    cases = load_corpora(corpora)
    texts = {document.sha256 for case in cases for document in case.documents}
    for path in (path for path in outputs if path and path.is_file()):
        with writing(path), path.open("rb") as file:
            if file_digest(file, "sha256").hexdigest() in texts:
                raise PlagdetError(f"{path} is one of the corpus's texts. Write somewhere else.")
    return cases


def train(
    context: typer.Context,
    corpora: Corpora,
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the model.")],
    encoder: Encoder = None,
    vectors: Vectors = None,
    features: options.Features = None,
    jobs: options.Jobs = None,
) -> None:
    """Fit a model on labelled copies, and test it beside the shipped one."""
    from plagdet.evaluation.held_out import further_splits, held_out_figures
    from plagdet.reports.lab_views import show_held_out
    from plagdet.training.train import train

    chosen = for_training(context)
    check_outputs([out], [*corpora, vectors])
    with timed_progress() as progress:
        trained = train(loaded(corpora, out), progress=progress, splits=further_splits, **chosen)
        write(out, trained.model.to_json())
        figures = held_out_figures(trained)
    show_held_out(figures)
