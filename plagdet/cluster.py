"""Workers on a Dask cluster. All they need travels with the tasks, so they share no disk."""

import logging
import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache, partial
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from threadpoolctl import threadpool_limits

from plagdet.errors import PlagdetError, installing
from plagdet.workers import Start, Workers, cores

SECONDS_TO_CONNECT = 5
SECONDS_WITHOUT_WORKERS = 20  # time for one that died to be restarted


@contextmanager
def working(jobs: int | None = None, scheduler: str | None = None) -> Iterator[Workers]:
    """This computer's cores, or the cluster at that address."""
    if scheduler is None:
        yield Workers(jobs or cores())
        return
    with _connected(scheduler) as client:
        yield Cluster(_threads(client, SECONDS_TO_CONNECT), client)


@dataclass(frozen=True)
class Cluster(Workers):
    client: Any = None
    _sent: dict[int, tuple[Any, Any]] = field(default_factory=dict)
    """What the last `map` shared, by identity, and its copy on the workers. The next may too."""

    @contextmanager
    def _starter(self, work: Callable[..., Any], shared: tuple[Any, ...]) -> Iterator[Start]:
        from distributed import KilledWorker

        try:
            sent = {id(x): self._sent.get(id(x)) or (x, self._on_every_worker(x)) for x in shared}
            self._sent.clear()
            self._sent.update(sent)
            held = [sent[id(value)][1] for value in shared]
            # Dask would search a bare item for its own keys and futures.
            yield lambda item: partial(
                self._result, self.client.submit(partial(_apply, work, item), *held, pure=False)
            )
        except (CancelledError, KilledWorker, OSError) as error:
            raise PlagdetError(
                "The cluster lost its scheduler or too many workers. Restart it and run again."
            ) from error

    def _on_every_worker(self, value: Any) -> Any:
        """As a task, which Dask can run again. Its `scatter` hangs if a worker dies meanwhile."""
        held = self.client.submit(pickle.loads, pickle.dumps(value), pure=False)
        fetching = [
            self.client.submit(id, held, workers=worker, allow_other_workers=True, pure=False)
            for worker in self.client.nthreads()
        ]
        for future in fetching:
            self._result(future)
        return held

    def _result(self, future: Any) -> Any:
        """Even a finished result may be lost with its worker, so no wait is without end."""
        seconds = 2
        while True:
            with suppress(TimeoutError):
                return future.result(timeout=seconds)
            _threads(self.client, SECONDS_WITHOUT_WORKERS)
            seconds += 1  # a slow transfer must be able to finish


def _apply(work: Callable[..., Any], item: Any, *shared: Any) -> Any:
    _one_core_a_task()
    return work(*shared, item)


@cache
def _one_core_a_task() -> None:
    """As on the user's own computer. More threads would round differently."""
    threadpool_limits(1)


def _threads(client: Any, patience: float) -> int:
    deadline = time.monotonic() + patience
    while not (threads := sum(client.nthreads().values())):
        if time.monotonic() > deadline:
            raise PlagdetError("The cluster has no workers. Start some with: dask worker ADDRESS")
        time.sleep(0.2)
    return int(threads)


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    try:
        from dask import config
        from distributed import Client
    except ImportError as error:
        raise PlagdetError(f"A cluster needs Dask. {installing('cluster')}") from error

    for name in ("distributed", "distributed.client", "asyncio"):  # they print tracebacks
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise PlagdetError(
            f"No Dask scheduler answers at {address}. Start one with 'dask scheduler', and give "
            "the address that it prints."
        ) from error
    with client, config.set({"distributed.admin.large-graph-warning-threshold": "1 TB"}):
        own = version("plagdet")
        for worker, theirs in client.run(version, "plagdet", on_error="return").items():
            if isinstance(theirs, PackageNotFoundError | str) and theirs != own:
                raise PlagdetError(f"The worker {worker} lacks plagdet {own}. Install it there.")
        yield client
