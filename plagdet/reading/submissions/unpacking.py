"""The files in a folder or a ZIP, one at a time and in memory. Nothing is written to disk."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZipFile, ZipInfo

from plagdet.reading import limits
from plagdet.reading.files import load
from plagdet.reading.sniffing import BOUNDED, ZIP_SIGNATURES, package_format

_LITTER = re.compile(
    r"(?:^|/)(?:__MACOSX|\.git|\.svn|\.ipynb_checkpoints|\.Trash(?:es|-\d+)|\$RECYCLE\.BIN"
    r"|System Volume Information|\.Spotlight-V100|\.fseventsd)(?:/|$)"
    r"|(?:^|/)(?:(?:\._|~\$|\.~lock\.)[^/]*|~WR\w+\.tmp|\.git\w+"
    r"|\.DS_Store|\.localized|Icon\r|Thumbs\.db|desktop\.ini)$",
    re.IGNORECASE,
)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
# Windows writes a ZIP's names in its language's old code page, and macOS in UTF-8. Neither says so.
_LATIN, _OTHER_SCRIPTS = ("utf-8", "cp850"), ("utf-8", "cp866", "gb18030", "cp932", "cp949")
_NO_MERE_ACCENT = re.compile(rb"[\x80-\xff]{4}")
_TOO_MANY = f"It holds more than the limit of {limits.BATCH_FILES:,} files. Split it."
_TOO_MUCH = f"It unpacks to more than the limit of {limits.UNPACKED_BYTES / 1e9:g} GB. Split it."
_TOO_DEEP = f"ZIPs are opened to a depth of {limits.ZIP_LEVELS}. Unpack this one first."
_COMPRESSION = "The ZIP uses an unusual compression. Unpack it, and scan the folder."


class Entry(NamedTuple):
    """A file that has not been loaded yet."""

    path: str
    load: Callable[[], bytes]
    level: int = 0
    """How many ZIPs it lies in."""


class Unpacker:
    """Lists and opens the files of one batch, within the limits for a batch."""

    def __init__(self) -> None:
        self._files = self._bytes = 0

    def folder(self, root: Path, prefix: str = "") -> list[Entry]:
        entries: list[Entry] = []

        def add(path: Path) -> None:
            name = _tidy(path.relative_to(root).as_posix())
            if not is_litter(name):
                self._spend(1, 0)
                entries.append(Entry(prefix + name, partial(_load_file, path)))

        def unlisted(error: OSError) -> None:
            add(Path(error.filename))

        for folder, subfolders, names in os.walk(root, onerror=unlisted):
            for name in names + [name for name in subfolders if Path(folder, name).is_symlink()]:
                add(Path(folder, name))
        return sorted(entries, key=lambda entry: entry.path)

    def zip(self, file: IO[bytes], prefix: str = "", level: int = 1) -> list[Entry]:
        if level > limits.ZIP_LEVELS:
            raise limits.Refusal(_TOO_DEEP)
        archive = _open_zip(file)
        members = archive.infolist()
        names = (_tidy(member.filename.replace("\\", "/")) for member in members)
        entries = [
            Entry(prefix + name.lstrip("/"), partial(_load_member, archive, member), level)
            for member, name in zip(members, names, strict=True)
            if not (name.endswith("/") or is_litter(name))
        ]
        self._spend(len(entries), sum(member.file_size for member in members))
        return sorted(entries, key=lambda entry: entry.path)

    def files(self, entry: Entry) -> Iterator[tuple[str, bytes | limits.Refusal]]:
        """The entry's path and bytes or, if it is a ZIP, those of each file inside it."""
        try:
            raw = entry.load()
            if not is_zip_of_files(BytesIO(raw)):
                yield entry.path, raw
                return
            members = self.zip(BytesIO(raw), f"{entry.path}/", entry.level + 1)
        except limits.Refusal as refusal:
            yield entry.path, refusal
            return
        if not members:
            yield entry.path, limits.Refusal(limits.EMPTY)
        for member in members:
            yield from self.files(member)

    def _spend(self, files: int, size: int) -> None:
        if self._files + files > limits.BATCH_FILES:
            raise limits.Refusal(_TOO_MANY)
        if self._bytes + size > limits.UNPACKED_BYTES:
            raise limits.Refusal(_TOO_MUCH)
        self._files += files
        self._bytes += size


def is_litter(path: str) -> bool:
    return bool(_LITTER.search(path))


def is_zip_of_files(file: IO[bytes]) -> bool:
    """A DOCX or an ODT is a ZIP too, but is one document."""
    return file.read(4) in ZIP_SIGNATURES and package_format(file) is None


def _size_limit(path: str) -> int:
    return limits.INNER_ZIP_BYTES if path.lower().endswith(".zip") else limits.FILE_BYTES


def _load_file(path: Path) -> bytes:
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises where access is denied)
        raise limits.Refusal("This is a link, or cannot be opened. Put the file itself here.")
    return load(path, _size_limit(path.name))


def _load_member(archive: ZipFile, member: ZipInfo) -> bytes:
    if member.flag_bits & _ENCRYPTED:
        raise limits.Refusal(limits.LOCKED)
    if member.compress_type not in BOUNDED:
        raise limits.Refusal(_COMPRESSION)
    if member.file_size > _size_limit(member.filename):
        raise limits.Refusal(limits.too_large(_size_limit(member.filename)))
    try:
        with archive.open(member) as file:
            return file.read(member.file_size)  # never more than it declared
    except Exception as error:  # zipfile passes on whatever its decompressor raises
        raise limits.Refusal(limits.DAMAGED) from error


def _open_zip(file: IO[bytes]) -> ZipFile:
    archive = ZipFile(file)
    undeclared = (m.orig_filename for m in archive.infolist() if not m.flag_bits & _UTF8_NAME)
    if (names := "".join(f"{name}\n" for name in undeclared).encode("cp437")).isascii():
        return archive
    import chardet

    likely = _OTHER_SCRIPTS if _NO_MERE_ACCENT.search(names) else _LATIN
    found = chardet.detect(
        names, max_bytes=len(names), include_encodings=likely, no_match_encoding=None
    )
    with suppress(UnicodeError):  # a name was cut off inside a character
        archive = ZipFile(file, metadata_encoding=found["encoding"])
    return archive


def _tidy(path: str) -> str:
    """Composed, as macOS does not store it, and printable whatever bytes it was made of."""
    return unicodedata.normalize("NFC", path.encode(errors="replace").decode())
