import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from plagdet import Archive, Document
from plagdet.corpora import ESSAYS
from plagdet.reading import Batch

COPIERS = {"dmitri", "leo", "farah", "jonas"}


@pytest.fixture(scope="session")
def essays():
    return {path.stem: path.read_text("utf-8") for path in sorted(ESSAYS.iterdir())}


@pytest.fixture(scope="session")
def handed_in():
    """A batch from texts by their authors, as a course system would name them."""

    def batch(**texts):
        return Batch(
            tuple(
                replace(Document.from_text(text, f"{author}/essay.txt"), author=author)
                for author, text in texts.items()
            )
        )

    return batch


@pytest.fixture(scope="session")
def last_year(tmp_path_factory, essays, handed_in):
    archive = Archive(tmp_path_factory.mktemp("archive") / "past.db")
    archive.add(handed_in(**{a: t for a, t in essays.items() if a not in COPIERS}), label="2025")
    return archive


@pytest.fixture
def archive(last_year, tmp_path):
    """Last year's eight essays, in a copy that the test may change."""
    return Archive(shutil.copy(last_year, tmp_path / "past.db"))


@pytest.fixture(scope="session")
def sql():
    def run(archive, statement, *values):
        with closing(sqlite3.connect(archive)) as db, db:
            return db.execute(statement, values).fetchall()

    return run
