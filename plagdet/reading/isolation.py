"""Parses in another process, so that a crash or a hang costs one file.

The process is a fresh interpreter on a pipe. Unlike `multiprocessing`, that never runs the
caller's script again and never forks a program with threads.
"""

import atexit
import os
import pickle
import subprocess
import sys
import threading
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from plagdet.reading import limits
from plagdet.reading.content import Content, Picture

_PROGRAM = "from plagdet.reading.worker import serve; serve()"
_STOPPED = (
    "The file made its parser crash, or run for over {seconds} seconds, and is probably damaged. "
    "Save it again, or ask for another format."
)


class _Worker:
    def __init__(self) -> None:
        # Never the current folder, which may hold a student's json.py.
        paths = [path for path in sys.path if Path(path).is_absolute()]
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(paths), "OPENBLAS_NUM_THREADS": "1"},
        )

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, format: str, raw: bytes | Picture) -> Content | str:
        assert self._process.stdin and self._process.stdout
        deadline = threading.Timer(limits.PARSER_SECONDS, self._process.kill)
        deadline.start()
        try:
            pickle.dump((format, raw), self._process.stdin)
            self._process.stdin.flush()
            return pickle.load(self._process.stdout)
        except BaseException:
            self.close()
            raise
        finally:
            deadline.cancel()

    def close(self) -> None:
        with suppress(OSError), self._process:  # closes the pipes and waits
            self._process.kill()


# Kept between files, because starting one costs as much as parsing fifty.
# By process id, because a forked child must not talk on its parent's pipes.
_idle: defaultdict[int, list[_Worker]] = defaultdict(list)


def parse_isolated(format: str, raw: bytes | Picture) -> Content:
    worker = _take_worker()
    try:
        answer = worker.ask(format, raw)
    except (EOFError, OSError, pickle.UnpicklingError) as error:
        raise limits.Refusal(_STOPPED.format(seconds=limits.PARSER_SECONDS)) from error
    _idle[os.getpid()].append(worker)
    if isinstance(answer, str):
        raise limits.Refusal(answer)
    return answer


def _take_worker() -> _Worker:
    with suppress(IndexError):
        while not (worker := _idle[os.getpid()].pop()).alive:
            worker.close()
        return worker
    return _Worker()


@atexit.register
def close_workers() -> None:
    for worker in _idle.pop(os.getpid(), []):
        worker.close()
