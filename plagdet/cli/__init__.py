"""The command line. Commands import what they need when they run, so that --help is instant."""

import atexit
import gc
import os
import signal
import sys
import threading
from types import FrameType

import typer

from plagdet.cli import archive, encoder, vectors
from plagdet.cli.ablate import ablate
from plagdet.cli.detect import align, compare, scan
from plagdet.cli.stdout import checked_stdout
from plagdet.cli.synthesize import synthesize
from plagdet.cli.train import train
from plagdet.cli.ui import ui
from plagdet.errors import PlagdetError

SECONDS_TO_TIDY_UP = 0.5

app = typer.Typer(
    help="Find copied and reworded passages, on your own computer.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (ui, compare, scan, align, train, ablate, synthesize):
    # A summary that is given wraps in the list of commands, where the docstring's would be cut off.
    app.command(short_help=str(command.__doc__).splitlines()[0])(command)
app.add_typer(archive.app, name="archive")
app.add_typer(encoder.app, name="encoder")
app.add_typer(vectors.app, name="vectors")


def main() -> None:
    signal.signal(signal.SIGINT, _interrupt)
    for ending in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(ending) == signal.SIG_DFL:  # `nohup` has it ignored
            signal.signal(ending, _interrupt)
    gc.set_threshold(100_000)  # looking for cycles after every 700 objects slows the start
    atexit.register(gc.freeze)  # and so does one last look, when all memory is about to go
    try:
        with checked_stdout():
            app(prog_name="plagdet")
    except PlagdetError as error:
        from plagdet.reports.wording import one_line

        sys.exit(f"plagdet: {one_line(str(error))}")


def _interrupt(signal_number: int, frame: FrameType | None) -> None:
    """Unwind, which removes drafts, but do not wait for threads that are still at work."""
    status = 128 + signal_number
    deadline = threading.Timer(SECONDS_TO_TIDY_UP, os._exit, [status])
    deadline.daemon = True
    deadline.start()
    raise KeyboardInterrupt if signal_number == signal.SIGINT else SystemExit(status)
