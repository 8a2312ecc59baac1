"""The commands that train an encoder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shlex import quote
from typing import TYPE_CHECKING, Annotated

import typer

from plagdet.adapting.pretrained import CHECKPOINT, check_extra
from plagdet.cli.progress import say, timed_progress
from plagdet.cli.synthesize import Seed, Texts, read_texts
from plagdet.cli.train import Corpora

if TYPE_CHECKING:
    from plagdet.adapting.encoders.running import Result

app = typer.Typer(help="Train an encoder for your own field.", no_args_is_help=True)


def _checked_rate(rate: float | None) -> float | None:
    if rate is not None and not 0 < rate <= 0.1:
        raise typer.BadParameter("Give a small number above 0, such as 0.00005.")
    return rate


Out = Annotated[
    Path,
    typer.Option(metavar="FOLDER", help="The same command goes on with an interrupted run."),
]
Start = Annotated[
    str | None,
    typer.Option("--from", metavar="NAME", help=f"A hub name or a folder. Default: {CHECKPOINT}."),
]
Epochs = Annotated[int | None, typer.Option(min=1, metavar="N", help="Passes over the sentences.")]
Steps = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Batches of 32, instead of --epochs.")
]
Rate = Annotated[
    float | None, typer.Option(metavar="RATE", callback=_checked_rate, help="At its peak.")
]


@app.command()
def pretrain(
    texts: Texts,
    out: Out,
    start: Start = None,
    scratch: Annotated[
        bool, typer.Option("--scratch", help="Start a small new model, with your own subwords.")
    ] = False,
    spans: Annotated[
        bool, typer.Option("--spans", help="Hide runs of whole words, not single pieces.")
    ] = False,
    epochs: Epochs = None,
    steps: Steps = None,
    learning_rate: Rate = None,
    seed: Seed = 0,
) -> None:
    """Teach an encoder your texts' language, by having it guess hidden words."""
    from plagdet.adapting.encoders import pretraining
    from plagdet.adapting.encoders.training_config import Settings

    if scratch and start:
        raise typer.BadParameter("Give --from or --scratch, not both.")
    _check("Pretraining", out, texts, start, epochs, steps)
    start = None if scratch else start or CHECKPOINT
    settings = Settings(start, epochs, steps, learning_rate, seed, spans)
    with _resumable(), timed_progress() as progress:
        result = pretraining.pretrain(read_texts(texts, progress), out, settings, progress)
    _show(result, out, "sentences")
    say(f"Next: plagdet encoder finetune CORPUS --from {quote(str(out))} --out FOLDER")


@app.command()
def finetune(
    corpora: Corpora,
    out: Out,
    start: Start = None,
    epochs: Epochs = None,
    steps: Steps = None,
    learning_rate: Rate = None,
    seed: Seed = 0,
) -> None:
    """Teach an encoder to tell a copy from other sentences on its topic."""
    from plagdet.adapting.encoders import finetuning
    from plagdet.adapting.encoders.training_config import Settings

    _check("Fine-tuning", out, corpora, start, epochs, steps)
    settings = Settings(start or CHECKPOINT, epochs, steps, learning_rate, seed)
    with _resumable(), timed_progress() as progress:
        result = finetuning.finetune(corpora, out, settings, progress)
    _show(result, out, "reworded sentences")
    say(f"Next: plagdet train CORPUS --encoder {quote(str(out))} --out FILE")


def _check(
    job: str, out: Path, inputs: list[Path], start: str | None, *lengths: int | None
) -> None:
    from plagdet.adapting.folders import check_folder

    if all(lengths):
        raise typer.BadParameter("Give --epochs or --steps, not both.")
    check_extra(job)
    check_folder(out, [*inputs, Path(start)] if start and Path(start).is_dir() else inputs)


@contextmanager
def _resumable() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        say("Stopped. Training is saved once a minute, and the same command goes on from there.")
        raise


def _show(result: Result, out: Path, examples: str) -> None:
    first, last = result.first_and_last_loss
    resumed = f", resumed after step {result.resumed_at:,}" if result.resumed_at else ""
    print(
        f"{len(result.losses):,} steps on {result.examples:,} {examples} ({result.device}"
        f"{resumed}). The training loss went from {first:.3f} to {last:.3f}."
    )
    say(f"Wrote the encoder and its int8 copy to {out}.")
