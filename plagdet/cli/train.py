"""The command that fits a model."""

from pathlib import Path
from typing import Annotated

import typer

from plagdet.cli import options
from plagdet.cli.outputs import check_outputs, write
from plagdet.cli.progress import progress_bar


def train(
    context: typer.Context,
    corpora: Annotated[
        list[Path], typer.Argument(metavar="CORPUS...", help="Labelled pairs or classes.")
    ],
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the model.")],
    encoder: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="A sentence-transformers model: hub name or folder."),
    ] = None,
    vectors: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Static word vectors of your own.")
    ] = None,
    features: options.Features = None,
    jobs: options.Jobs = None,
) -> None:
    """Fit a model on labelled copies."""
    from plagdet.training.train import train

    chosen = options.for_detector(context) | ({"encoder": encoder} if encoder else {})
    check_outputs([out], [*corpora, vectors])
    with progress_bar() as progress:
        trained = train(corpora, vectors=vectors, progress=progress, **chosen)
    write(out, trained.model.to_json())
    for corpus, score in trained.held_out.items():
        print(
            f"{corpus}, held out: PAN score {score.plagdet:.3f}, "
            f"{score.alarms} of {score.clean_pairs} clean pairs flagged"
        )
