"""Run the chosen jobs, and print each one's row as soon as it is measured."""

import shutil
import sys
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp

from benchmarks.speed import tables
from benchmarks.speed.inputs import Maker, Place
from benchmarks.speed.interfaces import INTERFACES, Run
from benchmarks.speed.jobs import GROUPS, JOBS, Job
from benchmarks.speed.measuring import Failure

QUICK_SECONDS = 2  # Python and the app get further turns only if they are quicker than this


def measure(
    bench: Path,
    rows: Sequence[str] = (),
    through: Sequence[str] = (),
    turns: int | None = None,
    scale: float = 1,
) -> None:
    names = dict.fromkeys(name for row in rows or GROUPS for name in GROUPS.get(row, [row]))
    results, failed, bench = {}, [], bench.resolve()
    wanted = [way for way in INTERFACES if way in through or not through]
    print(f"\n{tables.METHOD}")
    if scale != 1:
        print(f"Inputs are scaled by {scale}, so they are not what the titles say.")
    print(f"\n{tables.head(tables.COLUMNS)}", flush=True)
    with TemporaryDirectory() as scratch:

        @cache
        def made(make: Maker) -> tuple[Place, int]:
            place = Place(bench, Path(mkdtemp(dir=scratch)), scale)
            return place, make(place)

        for name, job in ((name, JOBS[name]) for name in names):
            if ways := [way for way in wanted if getattr(job, way)]:
                try:
                    results[name] = _in_turns(job, ways, turns or job.turns, *made(job.make))
                    print(tables.row(name, job.title, results[name]), flush=True)
                except Failure as failure:
                    failed.append(name)
                    print(tables.line((name, job.title, "FAILED")), flush=True)
                    print(failure, file=sys.stderr)
    if lines := list(tables.targets(results)):
        print("", tables.head(("Whole process", "Measured", "Target")), *lines, sep="\n")
    if failed:
        sys.exit(f"These failed: {' '.join(failed)}")


def _in_turns(job: Job, ways: list[str], turns: int, place: Place, least: int) -> tables.Runs:
    runs: dict[str, list[Run]] = defaultdict(list)
    for way in ways * turns:
        if way in ("python", "app") and runs[way] and runs[way][0].seconds > QUICK_SECONDS:
            continue
        with TemporaryDirectory() as scratch:
            folder = shutil.copytree(place.folder, Path(scratch, "job"))
            run = INTERFACES[way](job, folder, place.bench)
        if way != "recipe" and run.found < least:
            raise Failure(f"{job.title}: the {way} run found {run.found}, of at least {least}.")
        runs[way].append(run)
    return {way: _middle(own) for way, own in runs.items()}


def _middle(runs: list[Run]) -> Run:
    seconds, megabytes, found, processor, encoder = zip(*runs, strict=True)
    return Run(median(seconds), max(megabytes), min(found), median(processor), median(encoder))
