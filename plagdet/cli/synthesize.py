"""The command that makes labelled pairs, and what it shares with the commands for encoders."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from plagdet.adapting.synthesis.rewriters import REWRITERS, WITHOUT_PYTORCH, chosen_rewriters
from plagdet.cli.progress import say, timed_progress
from plagdet.errors import PlagdetError
from plagdet.progress import Progress

if TYPE_CHECKING:
    from plagdet.text.document import Document

Texts = Annotated[list[Path], typer.Argument(metavar="TEXTS...", help="Files, folders or ZIPs.")]
Seed = Annotated[
    int, typer.Option(min=0, max=2**31, metavar="N", help="Another gives another result.")
]


def read_texts(paths: list[Path], progress: Progress) -> list[Document]:
    from plagdet.reading import read_batch

    batches = [read_batch(path, progress) for path in paths]
    documents = [document for batch in batches for document in batch.documents]
    skipped = [f"{file.file}: {file.reason}" for batch in batches for file in batch.not_checked]
    if skipped and not documents:
        raise PlagdetError(skipped[0])
    for reason in skipped:
        say(f"Skipped {reason}")
    return documents


def synthesize(
    texts: Texts,
    out: Annotated[Path, typer.Option(metavar="CORPUS", help="The folder to write.")],
    pairs: Annotated[
        int, typer.Option(min=30, metavar="N", help="How many to try for. Two thirds hold a copy.")
    ] = 300,
    rewriters: Annotated[
        str,
        typer.Option(
            metavar="LIST",
            help=f"NAME=MODEL gives one another model. {WITHOUT_PYTORCH} need no PyTorch.",
        ),
    ] = ",".join(REWRITERS),
    seed: Seed = 0,
) -> None:
    """Make labelled pairs from your own texts, for 'train', 'ablate' and 'encoder finetune'."""
    from rich.console import Console

    from plagdet.adapting.folders import check_folder
    from plagdet.adapting.synthesis.layout import save_corpus, tally
    from plagdet.adapting.synthesis.pairs import synthesize as synthesized
    from plagdet.reports.terminal import table_of

    try:
        chosen_rewriters(choices := rewriters.split(","))
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--rewriters") from error
    check_folder(out, texts)
    with timed_progress() as progress:
        documents = read_texts(texts, progress)
        if foreign := [document.name for document in documents if not document.is_english]:
            say(f"Skipped {len(foreign)} that are not in English, such as {foreign[0]}.")
        made = synthesized(documents, pairs=pairs, rewriters=choices, seed=seed, progress=progress)
    save_corpus(made, out)

    rows = tally(made)
    Console().print(table_of(list(rows[0]), [list(map(str, row.values())) for row in rows]))
    clean = [pair for pair in made.pairs if not pair.spans]
    say(
        f"Wrote {len(made.pairs):,} machine-made pairs to {out}: {len(made.pairs) - len(clean):,} "
        f"with a copy and {len(clean):,} without, of which "
        f"{sum(pair.is_same_topic for pair in clean):,} are on one topic."
    )
    if len(made.pairs) < 0.75 * pairs:
        say(f"That is well short of {pairs:,}. More text, or other rewriters, would give more.")
