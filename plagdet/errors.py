"""The errors that a user can do something about."""

import sys


class PlagdetError(Exception):
    """A job that could not be done. The message is one line: the cause, then the remedy."""


class MissingModelError(PlagdetError):
    """A model that is not on this computer, and could not be downloaded."""


class UnreadableError(PlagdetError):
    """A file that cannot be checked. A scan lists it and goes on."""

    def __init__(self, file: str, reason: str) -> None:
        super().__init__(file, reason)
        self.file, self.reason = file, reason

    def __str__(self) -> str:
        return f"{self.file}: {self.reason}"


def installing(extra: str) -> str:
    """The remedy for a missing extra. Never by name: on PyPI, that is not ours."""
    return f'In plagdet\'s source folder, run: {sys.executable} -m pip install ".[{extra}]"'
