"""The command that opens the browser app."""

from typing import Annotated

import typer

from plagdet.cli import options
from plagdet.cli.progress import progress_bar


def ui(
    context: typer.Context,
    port: Annotated[
        int, typer.Option(min=1, max=65535, metavar="N", help="If it is taken, the next is used.")
    ] = 8501,
    browser: Annotated[bool, typer.Option(help="Open the app in your browser.")] = True,
    features: options.Features = None,
    model: options.Model = None,
    jobs: options.Jobs = None,
) -> None:
    """Open the app in a browser, on this computer only."""
    from plagdet.ui.server import serve, warm_up

    chosen = options.for_detector(context)
    with progress_bar() as progress:
        warm_up(progress, **chosen)
    serve(port, browser, **chosen)
