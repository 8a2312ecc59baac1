"""Rich Text Format, with tracked changes accepted."""

import re

from plagdet.reading import limits
from plagdet.reading.content import Content
from plagdet.reading.formats.anydoc_blocks import convert

_ESCAPED = re.compile(rb"\\[\\{}]")
_STRUCK_OR_DELETED = re.compile(rb"\\\\|\\(strike|striked|deleted)(?![a-z])")
# anydoc keeps deletions but reports strike-through, so deletions take over that control word.
_RENAMED = {None: rb"\\", b"deleted": rb"\strike", b"strike": rb"\outl", b"striked": rb"\outl"}


def parse(raw: bytes) -> Content:
    groups = _ESCAPED.sub(b"", raw)
    if groups.count(b"{") > groups.count(b"}") and b"\\bin" not in groups:
        raise limits.Refusal(limits.DAMAGED)
    marked = _STRUCK_OR_DELETED.sub(lambda word: _RENAMED[word[1]], raw)
    return convert(marked, "rtf", drop_struck=True)
