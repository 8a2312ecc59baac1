"""Standard output, which takes all that is written or says why not."""

import sys
from collections.abc import Buffer, Iterator
from contextlib import contextmanager
from io import BufferedWriter, FileIO, TextIOWrapper

from plagdet.errors import PlagdetError


class _Output(FileIO):
    failed = False

    def write(self, data: Buffer, /) -> int:
        if self.failed:  # or Python would report it again as it exits
            return memoryview(data).nbytes
        try:
            return super().write(data)
        except OSError as error:
            self.failed = True
            if isinstance(error, BrokenPipeError):  # the reader has had enough, as `head` does
                raise SystemExit(1) from error
            raise PlagdetError(
                f"The output is cut short: {error.strerror}. Make room, or send it elsewhere."
            ) from error


@contextmanager
def checked_stdout() -> Iterator[None]:
    """A console that lacks a letter shows the rest. A file or a pipe can hold them all."""
    given = sys.stdout
    if not isinstance(given, TextIOWrapper):
        yield
        return
    if given.isatty() or given is not sys.__stdout__:
        given.reconfigure(errors="replace")
    else:
        # Always with a buffer: without one, Python drops the rest of a partial write.
        buffer = BufferedWriter(_Output(given.fileno(), "w", closefd=False))
        sys.stdout = TextIOWrapper(buffer, "utf-8", "replace", line_buffering=given.write_through)
    try:
        yield
    finally:
        sys.stdout.flush()
