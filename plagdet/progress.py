"""How long work tells a command line or a browser where it stands."""

from collections.abc import Callable, Iterable, Iterator

Progress = Callable[[str, int, int], None]
"""Called with a stage's name, the steps done and the steps in all."""


def silent(stage: str, done: int, total: int) -> None:
    """The progress that shows nothing."""


def is_set_up(stage: str) -> bool:
    """Work that only the first run does, such as a download, says ", once" in its name."""
    return ", once" in stage


def only_set_up(progress: Progress) -> Progress:
    """For one of many small jobs, whose own stages would drown the progress of the whole."""
    if progress is silent:
        return silent
    return lambda stage, done, total: progress(stage, done, total) if is_set_up(stage) else None


def tracked[T](items: Iterable[T], total: int, stage: str, progress: Progress) -> Iterator[T]:
    progress(stage, 0, total)
    for done, item in enumerate(items, 1):
        yield item
        progress(stage, done, total)
