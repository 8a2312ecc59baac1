"""The figures as Markdown."""

import sys
from collections.abc import Iterable, Iterator

from benchmarks.speed.interfaces import Run
from benchmarks.speed.measuring import PLAGDET, finished
from plagdet.workers import cores

Runs = dict[str, Run]
"""For each interface, the median of its turns."""

COLUMNS = (
    *("Row", "Job", "Found", "Recipe", "Command", "Ratio", "Cores busy", "Encoder"),
    *("Python", "Encoder", "App"),
)
METHOD = f"""\
On {cores()} cores, with models on disk and no result cached. A time is the median of its turns.
Recipe and Command are whole processes. Python is the call alone, in a warm process. App is from
upload or click to result, in Chromium. Memory is the process's peak plus its parsers'; for the app,
the server's. Encoder is the processor time spent in the encoder during the Python call, divided by
the cores, as a share of the time to its left: what would remain if all else were free."""
LIGHT = {"plagdet", "typer", "click", "shellingham", "annotated_doc", "typing_extensions"}
"""All that `--help` may import, beside the standard library."""


def line(cells: Iterable[object]) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def head(columns: tuple[str, ...]) -> str:
    return f"{line(columns)}\n{'|---' * len(columns)}|"


def row(name: str, title: str, runs: Runs) -> str:
    recipe, command, python, app = map(runs.get, ("recipe", "command", "python", "app"))
    found = dict.fromkeys(f"{run.found:,}" for run in (command, python, app) if run)
    encoder = python.encoder_seconds / cores() if python else 0

    def cost(run: Run | None) -> str:
        return f"{run.seconds:.{2 if run.seconds < 10 else 1}f} s, {_memory(run)}" if run else ""

    def share(run: Run | None) -> str:
        return f"{encoder / run.seconds:.0%}" if run and encoder else ""

    ratio = f"{recipe.seconds / command.seconds:.1f}×" if recipe and command else ""
    busy = f"{command.processor_seconds / command.seconds:.1f}" if command else ""
    whole = cost(recipe), cost(command), ratio, busy, share(command)
    return line((name, title, " / ".join(found), *whole, cost(python), share(python), cost(app)))


def targets(results: dict[str, Runs]) -> Iterator[str]:
    """A line for each target whose rows were measured."""
    ours, theirs = (
        {name: runs[interface] for name, runs in results.items() if interface in runs}
        for interface in ("command", "recipe")
    )
    for name, title, aim in (
        ("pair", "One pair of essays", "15×"),
        ("planted", "`planted`", "8×"),
        ("essays-2000", "2,000 essays", "8×, under 1,500 MB"),
        ("sources-400", "One essay against 400 sources", "15×"),
    ):
        if name in ours and name in theirs:
            figure = f"{theirs[name].seconds / ours[name].seconds:.1f}×, {_memory(ours[name])}"
            yield line((f"{title}, beside the recipe", figure, aim))
    for large, small, title, memory in (
        ("essays-2000", "essays-200", "2,000 essays beside 200", ""),
        ("short-10000", "short-1000", "10,000 short texts beside 1,000", ""),
        ("books-200k", "books-20k", "Books of 200,000 words beside 20,000", ", under 2,000 MB"),
    ):
        if large in ours and small in ours:
            times = ours[large].seconds / ours[small].seconds
            figure = f"{times:.1f} times the time, {_memory(ours[large])}"
            yield line((title, figure, f"at most 12{memory}; better 10"))
    if "help" in ours:
        bare = _imports(sys.executable, "-c", "")
        heavy = _imports(*PLAGDET, "--help") - bare - LIGHT - sys.stdlib_module_names
        yield line(("Heavy imports of `--help`", ", ".join(sorted(heavy)) or "none", "none"))


def _imports(python: str, *arguments: str) -> set[str]:
    _, log = finished([python, "-v", *arguments])
    loaded = (entry.split("'")[1] for entry in log.splitlines() if entry.startswith("import '"))
    return {module.partition(".")[0] for module in loaded}


def _memory(run: Run) -> str:
    return f"{run.megabytes:,.0f} MB"
