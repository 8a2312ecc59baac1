"""What a process costs, and a stopwatch for a part of one. Needs Unix."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import NamedTuple

import psutil

PLAGDET = sys.executable, "-m", "plagdet.cli"
SECONDS_BETWEEN_LOOKS = 0.3

# A child's peak memory starts from its parent's, so a bare interpreter is the parent.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[2], sys.argv[2:], os.environ), 0)
peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
with open(sys.argv[1], "w") as file:
    print([time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak], file=file)
sys.exit(status != 0)
"""


class Failure(Exception):
    """A job broke, or missed what it had to find. Its time would mean nothing."""


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float
    """The process's own peak, plus the most that its subprocesses were seen to hold."""


class Watched:
    """A running command. It has a `cost` once `watched` has ended."""

    cost: Cost

    def __init__(self, launcher: psutil.Popen, log: Path) -> None:
        self.launcher, self._log, self.helper_bytes = launcher, log, 0

    @property
    def printed(self) -> str:
        return self._log.read_text("utf-8", "replace")

    def stop(self) -> None:
        with suppress(psutil.Error):
            for process in self.launcher.children():
                process.terminate()

    def follow_helpers(self, ended: Event) -> None:
        while not ended.wait(SECONDS_BETWEEN_LOOKS):
            with suppress(psutil.Error):
                family = self.launcher.children(recursive=True)
                held = sum(p.memory_info().rss for p in family if p.ppid() != self.launcher.pid)
                self.helper_bytes = max(self.helper_bytes, held)


@contextmanager
def watched(command: Sequence[object], folder: Path | None = None) -> Iterator[Watched]:
    """Start a command in a folder, and on leaving wait for it to end well."""
    with TemporaryDirectory() as scratch, Path(scratch, "log").open("wb") as log:
        figures, ended = Path(scratch, "figures"), Event()
        launch = [sys.executable, "-I", "-S", "-c", _LAUNCHER, figures, *map(str, command)]
        launcher = psutil.Popen(launch, cwd=folder, stdout=log, stderr=subprocess.STDOUT)
        process = Watched(launcher, Path(log.name))
        Thread(target=process.follow_helpers, args=[ended], daemon=True).start()
        try:
            yield process
            if launcher.wait():
                raise Failure(f"{' '.join(map(str, command))}\n{process.printed[-2000:]}")
        finally:
            ended.set()
            process.stop()
            launcher.wait()
        seconds, processor_seconds, peak = json.loads(figures.read_text())
        process.cost = Cost(seconds, processor_seconds, (peak + process.helper_bytes) / 1e6)


def finished(command: Sequence[object], folder: Path | None = None) -> tuple[Cost, str]:
    """What a whole process cost, and what it printed."""
    with watched(command, folder) as process:
        process.launcher.wait()
        printed = process.printed
    return process.cost, printed


def measured(command: Sequence[object]) -> tuple[float, float]:
    """Seconds, and peak megabytes."""
    cost, _ = finished(command)
    return cost.seconds, cost.megabytes


class Stopwatch:
    """`with stopwatch:` marks the part of a job that a user waits for."""

    start: float
    stop: float

    def __enter__(self) -> None:
        self.start = time.perf_counter()

    def __exit__(self, *error: object) -> None:
        self.stop = time.perf_counter()

    @property
    def seconds(self) -> float:
        return self.stop - self.start
