"""Whole processes, timed in turns with the usual sentence-transformers script. Needs Unix."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

PLAGDET = sys.executable, "-m", "plagdet.cli"


def compare_with_recipe(bench: Path) -> None:
    planted, pan = bench / "classes" / "planted" / "essays", bench / "align" / "pan25"
    with TemporaryDirectory() as scratch:
        two, papers, out = (Path(scratch, name) for name in ("two", "papers", "out"))
        for folder, files in ((two, sorted(planted.iterdir())[:2]), (papers, pan.glob("s*/*.txt"))):
            folder.mkdir()
            for file in files:
                shutil.copy(file, folder)
        jobs = {
            "`compare`, two essays": (5, two, ["compare", *sorted(two.iterdir())]),
            "`scan`, `planted`": (3, planted, ["scan", planted, "--csv", out.with_suffix(".csv")]),
            "`align`, `pan25`": (
                1,
                papers,
                ["align", pan / "pairs", pan / "src", pan / "susp", out],
            ),
        }
        print("\n| Job | Recipe | plagdet | Ratio | Peak memory |")
        for label, (turns, folder, arguments) in jobs.items():
            commands = [sys.executable, bench / "recipe.py", folder], [*PLAGDET, *arguments]
            theirs, ours = zip(*([*map(measured, commands)] for _ in range(turns)), strict=True)
            recipe, own = (median(seconds for seconds, _ in runs) for runs in (theirs, ours))
            peak = max(megabytes for _, megabytes in ours)
            print(
                f"| {label} | {recipe:.1f} s | {own:.2f} s | {recipe / own:.1f}× | {peak:.0f} MB |"
            )


def measured(command: list) -> tuple[float, float]:
    """Seconds, and peak megabytes."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"This failed: {' '.join(map(str, command))}")
    unit = 1 if sys.platform == "darwin" else 1024
    return time.perf_counter() - start, usage.ru_maxrss * unit / 1e6
