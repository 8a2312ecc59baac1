"""Saying how long a stage will take, from how long its first steps took on this computer."""

import time
from collections.abc import Callable

from plagdet.progress import Progress

FIRST_AFTER, THEN_EVERY = 8, 60  # seconds


def with_estimates(
    progress: Progress, say: Callable[[str], object], clock: Callable[[], float] = time.monotonic
) -> Progress:
    current, first, last, started, due = ("", 0), 0, 0, 0.0, 0.0

    def report(stage: str, done: int, total: int) -> None:
        nonlocal current, first, last, started, due
        progress(stage, done, total)
        now = clock()
        if (stage, total) != current or done < last:  # a stage may come again, as for each fold
            current, first, started, due = (stage, total), done, now, now + FIRST_AFTER
        last = done
        if now >= due and first < done < total:  # a resumed stage starts above 0
            left = (now - started) / (done - first) * (total - done)
            say(f"{stage}: {done:,} of {total:,}, about {_duration(left)} left.")
            due = now + THEN_EVERY

    return report


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(10, round(seconds, -1)):.0f} seconds"
    return f"{seconds / 60:.0f} minutes" if seconds < 5400 else f"{seconds / 3600:.1f} hours"
