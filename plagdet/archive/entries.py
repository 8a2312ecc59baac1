"""An entry: a document with its author and label, as rows and back."""

import hashlib
import json
import re
import sqlite3
import unicodedata
from dataclasses import astuple, dataclass
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from plagdet.archive.storage import damage_suspected
from plagdet.reading.submissions.authors import has_known_author
from plagdet.reading.submissions.names import is_team, members
from plagdet.text.document import Document, Notice
from plagdet.text.span import Span

_SEAT = re.compile(r"\D*\d{1,3}")  # "student7" or "07": someone else's folder each year


@dataclass(frozen=True)
class Entry:
    id: int
    """Never used again for another entry."""
    name: str
    author: str
    author_known: bool
    """False for a loose file, a numbered folder or a group, whose name stands in for the author."""
    label: str
    words: int
    added: str
    content: str
    """The SHA-256 of the text."""

    @property
    def names(self) -> set[str]:
        """Those by which it is listed and erased: a team's members', and a loose file's own."""
        if not self.author_known and self.author.startswith(f"{PurePosixPath(self.name).stem} ("):
            return {self.author, PurePosixPath(self.name).stem}  # "ada (late/ada.pdf)"
        return {self.author, *members(self.author)}


class Identity(NamedTuple):
    """What makes two entries the same one."""

    content: str
    author: str
    author_known: bool
    label: str

    @classmethod
    def of(cls, document: Document, label: str = "", author: str | None = None) -> Identity:
        content = hashlib.sha256(_encodable(document.text).encode()).hexdigest()
        if given := stored_name(author or ""):
            return cls(content, given, True, stored_name(label))
        name = document.author or PurePosixPath(document.name).stem
        return cls(content, stored_name(name), is_one_persons(document), stored_name(label))


def is_one_persons(document: Document) -> bool:
    """Whether the name of its author means the same person in another year."""
    author, folders = document.author or "", PurePosixPath(document.name).parent.parts
    numbered = _SEAT.fullmatch(author) and not {author, f"{author}.zip"}.isdisjoint(folders)
    # "Team A (Ada Lee, Ben Rao)" names its people. "Team A", or a form's "17", does not.
    nameless = (is_team(author) and not members(author)) or (author.isdigit() and len(author) <= 3)
    return has_known_author(document) and not numbered and not nameless


def stored_name(name: str) -> str:
    """One spelling for a name, whichever system wrote its accents."""
    return unicodedata.normalize("NFC", _encodable(name)).strip()


def _encodable(text: str) -> str:
    """File names need not be valid Unicode. Every offset stays as it was."""
    return text.encode(errors="replace").decode()


def select(db: sqlite3.Connection, **wanted: Any) -> list[Entry]:
    """The entries whose columns have these values, oldest first."""
    conditions = " AND ".join(f"{column} = :{column}" for column in wanted) or "TRUE"
    return _where(db, conditions, wanted)


def matching(db: sqlite3.Connection, author: str | None = None, **wanted: Any) -> list[Entry]:
    return [entry for entry in select(db, **wanted) if author is None or author in entry.names]


def repeated(db: sqlite3.Connection) -> list[Entry]:
    """The entries whose text another one has too, oldest first."""
    texts = "SELECT content FROM entries GROUP BY content HAVING count() > 1"
    return _where(db, f"content IN ({texts})", {})


def _where(db: sqlite3.Connection, conditions: str, values: dict[str, Any]) -> list[Entry]:
    rows = db.execute(
        "SELECT id, name, author, author_known, label, words, added, content FROM entries"
        f" WHERE {conditions} ORDER BY id",
        values,
    )
    return [Entry(id, name, who, bool(known), *rest) for id, name, who, known, *rest in rows]


def insert(
    db: sqlite3.Connection, identity: Identity, document: Document, words: int, language: str
) -> Any:
    """The new entry's id."""
    id = db.execute(
        "INSERT INTO entries (content, author, author_known, label, name, words)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (*identity, stored_name(document.name), words),
    ).lastrowid
    details = {
        "sha256": document.sha256,
        "language": language,
        "page_starts": document.page_starts,
        "block_quotes": document.block_quotes,
        "note_marks": document.note_marks,
        "note_pages": document.note_pages,
        "pictured": document.pictured,
        "notices": [astuple(notice) for notice in document.notices],
    }
    row = id, json.dumps(details, default=int), _encodable(document.text)
    db.execute("INSERT INTO texts VALUES (?, ?, ?)", row)
    return id


def load(db: sqlite3.Connection, entry: Entry) -> Document:
    with damage_suspected():
        row = db.execute("SELECT details, text FROM texts WHERE entry = ?", [entry.id]).fetchone()
        details = json.loads(row[0])
        return Document(
            entry.name,
            row[1],
            details["sha256"],
            author=entry.author if entry.author_known else None,
            page_starts=tuple(details["page_starts"]),
            block_quotes=tuple(Span(*span) for span in details["block_quotes"]),
            note_marks=tuple(details["note_marks"]),
            note_pages=tuple((offset, page) for offset, page in details["note_pages"]),
            notices=tuple(Notice(*notice) for notice in details["notices"]),
            pictured=tuple(Span(*span) for span in details.get("pictured", ())),
        )


def languages(db: sqlite3.Connection) -> set[str]:
    """Those of the entries that have theirs recorded."""
    rows = db.execute("SELECT DISTINCT json_extract(details, '$.language') FROM texts")
    return {language for (language,) in rows if language}


def delete(db: sqlite3.Connection, entries: list[Entry]) -> None:
    ids = json.dumps([entry.id for entry in entries])
    columns = {"entries": "id", "texts": "entry", "fingerprints": "entry", "vectors": "entry"}
    for table, column in columns.items():
        db.execute(f"DELETE FROM {table} WHERE {column} IN (SELECT value FROM json_each(?))", [ids])
