"""A progress bar on standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from plagdet.progress import Progress, is_set_up
from plagdet.time_left import with_estimates


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar that is gone when the work is done. Logs and pipes get a line for a download."""
    if not sys.stderr.isatty():
        say_once = cache(say)
        yield lambda stage, done, total: say_once(stage) if is_set_up(stage) else None
        return
    from rich import progress as bars
    from rich.console import Console

    console = Console(stderr=True)
    columns = bars.TextColumn("{task.description}", markup=False), bars.BarColumn()
    figures = bars.TaskProgressColumn(), bars.TimeElapsedColumn()
    with bars.Progress(*columns, *figures, console=console, transient=True) as bar:
        console.show_cursor()  # Ctrl-C may end the process before the bar could restore it
        task = bar.add_task("Starting", total=None)
        yield lambda stage, done, total: bar.update(
            task, description=stage, completed=done, total=total
        )


def say(line: str) -> None:
    from plagdet.reports.wording import one_line

    print(one_line(line), file=sys.stderr)


@contextmanager
def timed_progress() -> Iterator[Progress]:
    """A bar, and now and then a line with the time left, which a log gets too."""
    with progress_bar() as progress:
        yield with_estimates(progress, say)
