"""Files that a command writes: checked before the work, and written whole or not at all."""

from collections.abc import Iterable
from pathlib import Path

from plagdet.drafts import draft_beside
from plagdet.errors import PlagdetError
from plagdet.saving import is_stream, replacing, writing


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | None]) -> None:
    """Refuse paths that cannot be written, or that would replace an input or each other."""
    protected = {_identity(path) for path in inputs if path} - {None}
    seen: set[Path] = set()
    for path in filter(None, outputs):
        with writing(path):
            if is_stream(path):
                continue
            real = path.resolve()
            if real in seen:
                raise PlagdetError(f"{path} is given for two outputs. Give each its own name.")
            seen.add(real)
            if real.is_dir():
                raise PlagdetError(f"{path} is a folder. Give the name of a file.")
            if real.exists():
                if protected & {_identity(place) for place in (real, *real.parents)}:
                    raise PlagdetError(f"{path} is one of the inputs. Write somewhere else.")
                real.open("ab").close()
            # Where it may not write, `tempfile` tries two billion names on Windows.
            (draft := draft_beside(real)).touch()
            draft.unlink()


def check_folder(path: Path, inputs: Iterable[Path | None]) -> None:
    """Make a folder for reports, unless they would land among the inputs."""
    real, given = path.resolve(), [place for place in inputs if place]
    if ({_identity(p) for p in given} - {None}) & {_identity(p) for p in (real, *real.parents)}:
        raise PlagdetError(f"{path} is among the inputs. Write somewhere else.")
    make_folder(path)
    check_outputs([path / "report.html"], ())


def make_folder(path: Path) -> None:
    with writing(path):
        path.mkdir(parents=True, exist_ok=True)


def write(path: Path, text: str) -> None:
    content = text.encode(errors="replace")  # file names need not be valid Unicode
    with writing(path), replacing(path) as file:
        file.write(content)


def _identity(path: Path) -> tuple[int, int] | Path | None:
    """Equal for two names of one file, whatever their links or their case."""
    try:
        status = path.stat()
    except OSError:
        return None
    # On Windows, some network and cloud drives number every file 0.
    return (status.st_dev, status.st_ino) if status.st_ino else path.resolve()
