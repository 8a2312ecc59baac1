"""Hidden names for unfinished output, and clearing away what a killed run left."""

import os
import platform
import re
import shutil
import time
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

_HOST = f"{zlib.crc32(os.fsencode(platform.node())):08x}"
_NAME = re.compile(r"\.plagdet-(?:(?P<host>[0-9a-f]{8})-(?P<process>\d{1,9})-)?[0-9a-f]{16}")
_SECONDS_UNTOUCHED = 86_400


def draft_beside(path: Path) -> Path:
    _clear_abandoned(path.parent)
    return path.with_name(f".plagdet-{_HOST}-{os.getpid()}-{os.urandom(8).hex()}")


@cache  # once, since a command may write thousands of files there
def _clear_abandoned(folder: Path) -> None:
    for draft in folder.glob(".plagdet-*"):
        with suppress(OSError):
            if _is_abandoned(draft):
                (shutil.rmtree if draft.is_dir() else os.unlink)(draft)


def _is_abandoned(draft: Path) -> bool:
    if not (name := _NAME.fullmatch(draft.name)):
        return False
    if name["host"] == _HOST and os.name == "posix":  # on Windows, signal 0 is a Ctrl-C
        try:
            os.kill(int(name["process"]), 0)
        except ProcessLookupError:
            return True
        return False
    touched = max(path.stat().st_mtime for path in (draft, *draft.rglob("*")))
    return time.time() - touched > _SECONDS_UNTOUCHED
