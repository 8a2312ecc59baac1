"""The command that measures what each feature set is worth."""

from pathlib import Path
from typing import Annotated

import typer

from plagdet.cli import options
from plagdet.cli.outputs import check_outputs, write
from plagdet.cli.progress import timed_progress
from plagdet.cli.train import Corpora, Encoder, Vectors, for_training, loaded


def ablate(
    context: typer.Context,
    corpora: Corpora,
    subsets: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PLAN",
            help="ladder (the default), alone, left-out, or a list such as words,synonyms. "
            "May be repeated.",
        ),
    ] = None,
    test: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="CORPUS", help="Measure on this in place of cross-validating. May be repeated."
        ),
    ] = None,
    folds: Annotated[int, typer.Option(min=2, metavar="N", help="Folds to make, at most.")] = 5,
    textbook: Annotated[
        bool, typer.Option("--textbook", help="Add the maxent with an indicator for each word.")
    ] = False,
    as_json: options.AsJson = False,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a row for each corpus and subset.")
    ] = None,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the chart.")] = None,
    encoder: Encoder = None,
    vectors: Vectors = None,
    jobs: options.Jobs = None,
) -> None:
    """Measure what each feature set is worth on labelled copies."""
    from plagdet.evaluation.ablation import run_ablation
    from plagdet.evaluation.subsets import PLANS, plan_for
    from plagdet.reports import lab_views

    plans, tests = subsets or ["ladder"], test or []
    try:
        plan_for(plans)
    except ValueError as error:
        advice = f"{error} Or name a plan: {', '.join(PLANS)}."
        raise typer.BadParameter(advice, param_hint="--subsets") from error
    check_outputs([csv, html], [*corpora, *tests, vectors])
    with timed_progress() as progress:
        ablation = run_ablation(
            loaded(corpora, csv, html),
            subsets=plans,
            test=loaded(tests, csv, html),
            folds=folds,
            textbook=textbook,
            progress=progress,
            **for_training(context),
        )
    for path, render in ((csv, lab_views.ablation_csv), (html, lab_views.ablation_html)):
        if path:
            write(path, render(ablation))
    if as_json:
        print(lab_views.ablation_json(ablation))
    else:
        lab_views.show_ablation(ablation)
