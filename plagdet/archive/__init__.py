"""Past work in one SQLite file, and look-up in it by fingerprints and by vectors."""

from plagdet.archive.archive import Added, Archive
from plagdet.archive.entries import Entry
from plagdet.archive.storage import is_archive

__all__ = ["Added", "Archive", "Entry", "is_archive"]
