"""The SQLite file: its format, and how it is recognised, created, opened and scrubbed."""

import os
import re
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from plagdet.drafts import draft_beside
from plagdet.errors import PlagdetError

APPLICATION_ID = int.from_bytes(b"plag")
FORMAT = 1
SECONDS_TO_WAIT = 30

INDEXES = """
CREATE TABLE fingerprints (hash INTEGER, entry INTEGER, PRIMARY KEY (hash, entry)) WITHOUT ROWID;
CREATE TABLE vectors (entry INTEGER NOT NULL, windows BLOB NOT NULL);
"""
_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE settings (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;
CREATE TABLE entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    author TEXT NOT NULL,
    author_known INTEGER NOT NULL,
    label TEXT NOT NULL,
    words INTEGER NOT NULL,
    added TEXT NOT NULL DEFAULT CURRENT_DATE,
    content TEXT NOT NULL,
    UNIQUE (content, author, author_known, label)
);
CREATE TABLE texts (entry INTEGER PRIMARY KEY, details TEXT NOT NULL, text TEXT NOT NULL);
{INDEXES}
"""
_PRAGMAS = """
PRAGMA trusted_schema = OFF;
PRAGMA secure_delete = ON;
PRAGMA synchronous = FULL;
PRAGMA cache_size = -65536;
"""
_BUSY = "is in use by another program. Try again when that has finished."
_NO_ACCESS = "cannot be opened or changed. Check its path, and its and its folder's permissions."
_TROUBLES = {
    sqlite3.SQLITE_BUSY: _BUSY,
    sqlite3.SQLITE_PROTOCOL: _BUSY,
    sqlite3.SQLITE_CANTOPEN: _NO_ACCESS,
    sqlite3.SQLITE_READONLY: _NO_ACCESS,
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full. Make room and run this again.",
    sqlite3.SQLITE_IOERR: "met a disk error. If the disk is full, make room and run this again.",
}


def is_archive(path: str | os.PathLike[str]) -> bool:
    return _format(Path(path)) is not None


def _format(path: Path) -> int | None:
    """The format in an archive's header. This takes no lock and writes nothing."""
    # Through SQLite: closing a plain file would drop the locks that our other threads hold on it.
    with suppress(sqlite3.Error, OSError, ValueError):
        if path.is_file():
            with closing(_connect(path, "mode=ro&immutable=1")) as db:
                db.execute("PRAGMA writable_schema = ON")  # the journal may hold the last pages
                if _pragma(db, "application_id") == APPLICATION_ID:
                    return _pragma(db, "user_version")
    return None


def create(path: Path, settings: Mapping[str, Any]) -> None:
    """An empty archive appears whole or not at all, and never in another file's place."""
    real = path.resolve()
    draft = draft_beside(real)
    with _explained(path):
        try:
            with closing(_connect(draft, "mode=rwc")) as db:
                db.executescript(f"PRAGMA journal_mode = OFF; BEGIN; {_SCHEMA} COMMIT;")
                set_settings(db, settings)
                db.execute("PRAGMA journal_mode = WAL")
            if _journal(real).exists() and not real.exists():
                _journal(real).unlink(missing_ok=True)  # a deleted archive's would spoil this one
            try:
                os.link(draft, real)
            except OSError:  # another writer was first, or the disk has no links
                if not real.exists():
                    draft.rename(real)
        finally:
            with suppress(OSError):
                draft.unlink()


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    with _explained(path):
        _check(path, _format(path))
        real = path.resolve()
        # In any other mode SQLite makes a journal. It cannot in a read-only folder, and the one
        # that it leaves beside a read-only file keeps every later writer out.
        writable = os.access(real, os.W_OK) and os.access(real.parent, os.W_OK)
        frozen = not writable and not _journal(real).exists()
        with closing(_connect(path, "mode=ro&immutable=1" if frozen else "mode=rw")) as db:
            _check(path, _pragma(db, "user_version"))
            with damage_suspected():  # SQLite's word on a damaged schema need not be Unicode
                db.executescript(_PRAGMAS)
            yield db


@contextmanager
def transaction(db: sqlite3.Connection, writing: bool = False) -> Iterator[None]:
    """One state of the archive to read, or one change that is made whole or not at all."""
    db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
    with db:
        yield


def settings(db: sqlite3.Connection) -> dict[str, Any]:
    return dict(db.execute("SELECT name, value FROM settings"))


def set_settings(db: sqlite3.Connection, values: Mapping[str, Any]) -> None:
    db.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", values.items())


def scrub(db: sqlite3.Connection) -> bool:
    """Leave no byte of what was deleted. False if a reader still holds on to the old pages."""
    db.execute("VACUUM")  # secure_delete misses the copies that moving a row leaves in a page
    blocked, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not blocked


def _check(path: Path, format: int | None) -> None:
    if format is None and not path.exists():
        raise PlagdetError(
            f"There is no archive at {path}. Check the path, or add work to make it."
        )
    if format is None:
        raise PlagdetError(
            f"{path} is not a plagdet archive, or cannot be read. Name another file."
        )
    if format > FORMAT:
        raise PlagdetError(f"{path} was made by a newer plagdet. Update plagdet to open it.")


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    # SQLite refuses the host in a Windows share's file://server/…, but takes file:////server/….
    address = re.sub("^file://(?!/)", "file:////", path.resolve().as_uri()) + f"?{mode}"
    return sqlite3.connect(address, timeout=SECONDS_TO_WAIT, isolation_level=None, uri=True)


def _pragma(db: sqlite3.Connection, name: str) -> int:
    return int(db.execute(f"PRAGMA {name}").fetchone()[0])


def _journal(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


@contextmanager
def damage_suspected() -> Iterator[None]:
    """Around the decoding of stored values, which SQLite itself does not check."""
    try:
        yield
    except (ValueError, TypeError, LookupError) as error:
        raise sqlite3.DataError("a value cannot be read") from error


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        damaged = f"is damaged ({error}). Restore a backup, or add the work to a new archive."
        trouble = _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, damaged)
        raise PlagdetError(f"The archive {path} {trouble}") from error
    except OSError as error:
        if error.filename is None:  # not about a file: a closed pipe, or a cluster's trouble
            raise
        raise PlagdetError(f"{error.filename}: {error.strerror}. Check the path.") from error
