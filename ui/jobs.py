"""Work that runs on the server's own thread, whatever the browser does meanwhile."""

import logging
import threading
import traceback
from collections.abc import Callable
from typing import Literal, NamedTuple

from plagdet.errors import PlagdetError

UNEXPECTED = "That failed through a fault in plagdet. The window that started it has the details."


class Cancelled(BaseException):
    """Like Ctrl-C, it must pass through code that turns any `Exception` into a message."""


class Message(NamedTuple):
    text: str
    kind: Literal["done", "note", "problem"]


Work = Callable[["Job"], object]


class Job(threading.Thread):
    def __init__(self, title: str, work: Work) -> None:
        super().__init__(daemon=True)
        self.title, self.stage, self.share = title, "Starting", 0.0
        self.messages: list[Message] = []
        self.ending: Literal["finished", "cancelled", "failed"] | None = None
        self.is_cancelled = False
        self._work = [work]  # taken out to run, so that an ended job holds none of its inputs

    def run(self) -> None:
        try:
            self._work.pop()(self)
        except Cancelled:
            self.messages.insert(0, Message(f"{self.title} was cancelled.", "note"))
            self.ending = "cancelled"
        except Exception as error:
            if not (is_expected := isinstance(error, PlagdetError)):
                traceback.print_exc()
            self.messages.append(Message(str(error) if is_expected else UNEXPECTED, "problem"))
            self.ending = "failed"
        else:
            self.ending = "finished"

    def progress(self, stage: str, done: int, total: int) -> None:
        self.stage, self.share = stage, min(done / max(total, 1), 1.0)
        self.stop_if_cancelled()

    def stop_if_cancelled(self) -> None:
        # A download reports from threads of its own, which are not ours to end.
        if self.is_cancelled and threading.current_thread() is self:
            raise Cancelled

    def cancel(self) -> None:
        self.is_cancelled = True

    def say(self, text: str, kind: Literal["done", "note", "problem"] = "note") -> None:
        self.messages.append(Message(text, kind))


class WarningsToJobs(logging.Handler):
    """What the library would tell a terminal goes to the page whose job it concerns."""

    def emit(self, record: logging.LogRecord) -> None:
        if isinstance(job := threading.current_thread(), Job):
            job.say(record.getMessage())
