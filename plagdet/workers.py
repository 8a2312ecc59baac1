"""Work spread over this computer's cores. `cluster` spreads the same work over many computers."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

Start = Callable[[Any], Callable[[], Any]]
"""Starts the work on one item, and returns what waits for the result."""


def cores() -> int:
    """The processors that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class Workers:
    jobs: int = 1

    def map[R](self, work: Callable[..., R], items: Iterable[Any], *shared: Any) -> Iterator[R]:
        """`work(*shared, item)` for each item, in order. Few results wait in memory at once."""
        running: deque[Callable[[], R]] = deque()
        with self._starter(work, shared) as start:
            for item in items:
                running.append(start(item))
                if len(running) > 4 * self.jobs:
                    yield running.popleft()()
            while running:
                yield running.popleft()()

    @contextmanager
    def _starter(self, work: Callable[..., Any], shared: tuple[Any, ...]) -> Iterator[Start]:
        if self.jobs == 1:
            yield lambda item: partial(work, *shared, item)
            return
        pool = ThreadPoolExecutor(self.jobs)
        try:
            yield lambda item: pool.submit(work, *shared, item).result
        finally:
            pool.shutdown(cancel_futures=True)
