"""An entry: a document with its author and label, as rows and back."""

import hashlib
import json
import sqlite3
import unicodedata
from dataclasses import astuple, dataclass
from typing import Any, NamedTuple

from plagdet.archive.storage import damage_suspected
from plagdet.reading.authors import has_known_author
from plagdet.text.document import Document, Notice
from plagdet.text.span import Span


@dataclass(frozen=True)
class Entry:
    id: int
    """Never used again for another entry."""
    name: str
    author: str
    author_known: bool
    """False for a loose file, whose author is only its name again."""
    label: str
    words: int
    added: str
    content: str
    """The SHA-256 of the text."""


class Identity(NamedTuple):
    """What makes two entries the same one."""

    content: str
    author: str
    author_known: bool
    label: str

    @classmethod
    def of(cls, document: Document, label: str = "", author: str | None = None) -> "Identity":
        content = hashlib.sha256(_encodable(document.text).encode()).hexdigest()
        known = bool(author) or has_known_author(document)
        return cls(content, stored_name(author or document.author or ""), known, stored_name(label))


def stored_name(name: str) -> str:
    """One spelling for a name, whichever system wrote its accents."""
    return unicodedata.normalize("NFC", _encodable(name)).strip()


def _encodable(text: str) -> str:
    """File names need not be valid Unicode. Every offset stays as it was."""
    return text.encode(errors="replace").decode()


def select(db: sqlite3.Connection, **wanted: Any) -> list[Entry]:
    """The entries whose columns have these values, oldest first. None stands for any value."""
    given = {column: value for column, value in wanted.items() if value is not None}
    conditions = " AND ".join(f"{column} = :{column}" for column in given) or "TRUE"
    rows = db.execute(
        "SELECT id, name, author, author_known, label, words, added, content FROM entries"
        f" WHERE {conditions} ORDER BY id",
        given,
    )
    return [Entry(id, name, who, bool(known), *rest) for id, name, who, known, *rest in rows]


def insert(db: sqlite3.Connection, identity: Identity, document: Document, words: int) -> Any:
    """The new entry's id."""
    id = db.execute(
        "INSERT INTO entries (content, author, author_known, label, name, words)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (*identity, stored_name(document.name), words),
    ).lastrowid
    details = {
        "sha256": document.sha256,
        "page_starts": document.page_starts,
        "block_quotes": document.block_quotes,
        "note_marks": document.note_marks,
        "note_pages": document.note_pages,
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
        )


def delete(db: sqlite3.Connection, entries: list[Entry]) -> None:
    ids = json.dumps([entry.id for entry in entries])
    columns = {"entries": "id", "texts": "entry", "fingerprints": "entry", "vectors": "entry"}
    for table, column in columns.items():
        db.execute(f"DELETE FROM {table} WHERE {column} IN (SELECT value FROM json_each(?))", [ids])
