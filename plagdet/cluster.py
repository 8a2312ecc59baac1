"""Workers on a Dask cluster. All they need travels with the tasks, so they share no disk."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache, partial
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from threadpoolctl import threadpool_limits

from plagdet.errors import PlagdetError, installing
from plagdet.workers import Start, Workers, cores

SECONDS_TO_CONNECT = 5
SECONDS_WITHOUT_WORKERS = 20  # time for one that died to be restarted
_TRIES = 3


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

    @contextmanager
    def _starter(self, work: Callable[[Any], Any]) -> Iterator[Start]:
        from distributed import KilledWorker

        try:
            held = self._on_every_worker(work)
            # Dask would search a bare item for its own keys and futures.
            yield lambda item: partial(
                self._result, self.client.submit(partial(_apply, item), held, pure=False)
            )
        except (CancelledError, KilledWorker, OSError) as error:
            raise PlagdetError(
                "The cluster lost its scheduler or too many workers. Restart it and run again."
            ) from error

    def _on_every_worker(self, work: Callable[[Any], Any]) -> Any:
        send = partial(self.client.scatter, work, broadcast=True, hash=False)
        for _ in range(_TRIES - 1):
            with suppress(OSError, KeyError):  # a worker died just as it was to receive it
                return send()
            _threads(self.client, SECONDS_WITHOUT_WORKERS)
        return send()

    def _result(self, future: Any) -> Any:
        while not future.done():
            with suppress(TimeoutError):
                return future.result(timeout=2)
            _threads(self.client, SECONDS_WITHOUT_WORKERS)
        return future.result()


def _apply(item: Any, work: Callable[[Any], Any]) -> Any:
    _one_core_a_task()
    return work(item)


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
        from distributed import Client
    except ImportError as error:
        raise PlagdetError(f"A cluster needs Dask. {installing('cluster')}") from error

    for name in ("distributed", "distributed.client"):  # they print tracebacks and go on
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise PlagdetError(
            f"No Dask scheduler answers at {address}. Start one with 'dask scheduler', and give "
            "the address that it prints."
        ) from error
    with client:
        own = version("plagdet")
        for worker, theirs in client.run(version, "plagdet", on_error="return").items():
            if isinstance(theirs, PackageNotFoundError | str) and theirs != own:
                raise PlagdetError(f"The worker {worker} lacks plagdet {own}. Install it there.")
        yield client
