"""Writing a folder whole or not at all, and never over files that are not ours."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from plagdet.drafts import draft_beside
from plagdet.errors import PlagdetError
from plagdet.saving import writing

_LISTING = ".plagdet-files"


def check_folder(out: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse a place that cannot be written, or where writing would lose or mix up files."""
    with writing(out):
        real = out.resolve()
        for given in inputs:
            if real.is_relative_to(given.resolve()) or given.resolve().is_relative_to(real):
                raise PlagdetError(f"{out} overlaps the input {given}. Write somewhere else.")
        if Path.cwd().is_relative_to(real):
            raise PlagdetError(f"{out} holds the current folder. Give the name of a new one.")
        if real.exists() and not real.is_dir():
            raise PlagdetError(f"{out} is a file. Give the name of a folder.")
        listing = real / _LISTING
        ours = set(os.fsdecode(listing.read_bytes()).splitlines() if listing.is_file() else [])
        if other := next((name for name in _files(real) if name not in ours), None):
            raise PlagdetError(
                f"{out} holds {other}, which would be lost. Move it, or give a new folder."
            )
        (trial := draft_beside(real)).mkdir()
        trial.rmdir()


@contextmanager
def replacing_folder(out: Path) -> Iterator[Path]:
    """A draft beside the folder, which takes its place only if the writing ends well."""
    real = out.resolve()
    draft, old = draft_beside(real), draft_beside(real)
    with writing(out):
        try:
            draft.mkdir()
            yield draft
            (draft / _LISTING).write_bytes(os.fsencode("\n".join(_files(draft))))
            check_folder(out)
            if real.exists():
                real.rename(old)
            draft.rename(real)
        finally:
            if old.exists() and not real.exists():
                old.rename(real)
            for leftover in (draft, old):
                shutil.rmtree(leftover, ignore_errors=True)


def _files(folder: Path) -> Iterator[str]:
    names = (path.relative_to(folder) for path in folder.rglob("*") if not path.is_dir())
    return (n.as_posix() for n in names if n.name not in (_LISTING, ".DS_Store", "Thumbs.db"))
