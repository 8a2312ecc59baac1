"""Where work runs: on this computer's cores, or on a Dask cluster."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from plagdet.errors import PlagdetError

R = TypeVar("R")


def cores() -> int:
    """The processors that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class Workers:
    """Threads on this computer."""

    jobs: int = 1

    def map(self, work: Callable[..., R], items: Iterable[Any], *shared: Any) -> Iterator[R]:
        """`work(*shared, item)` for each item, in order. Few results wait in memory at once."""
        running: deque[Future[R]] = deque()
        with self._submitter(work, shared) as submit:
            for item in items:
                running.append(submit(item))
                if len(running) > 4 * self.jobs:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()

    @contextmanager
    def _submitter(self, work: Callable[..., R], shared: tuple[Any, ...]) -> Iterator[Any]:
        pool = ThreadPoolExecutor(self.jobs)
        try:
            yield lambda item: pool.submit(work, *shared, item)
        finally:
            pool.shutdown(cancel_futures=True)


@contextmanager
def working(jobs: int | None = None, scheduler: str | None = None) -> Iterator[Workers]:
    if scheduler is None:
        yield Workers(jobs or cores())
        return
    raise PlagdetError("A cluster cannot be used yet.")
