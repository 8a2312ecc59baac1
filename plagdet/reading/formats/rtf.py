"""Rich Text Format, with tracked changes accepted."""

import re
from collections.abc import Iterable

import anydoc

from plagdet.reading import limits
from plagdet.reading.content import Content
from plagdet.reading.formats.rtf_marks import ABSENT, BLANK, INDENTED, MARK, SEEN, marked
from plagdet.reading.formats.text_style import WHITE, TextStyle
from plagdet.reading.writer import Writer

_ESCAPED = re.compile(rb"\\[\\{}]")
_LOOKS = {SEEN: TextStyle(), BLANK: TextStyle(WHITE, WHITE), ABSENT: TextStyle(concealed=True)}


def parse(raw: bytes) -> Content:
    groups = _ESCAPED.sub(b"", raw)
    if groups.count(b"{") > groups.count(b"}") and b"\\bin" not in groups:
        raise limits.Refusal(limits.DAMAGED)
    try:
        # Not its Markdown functions, which can upload the file.
        document = anydoc.to_document(marked(raw), "rtf")
    except anydoc.ResourceLimitError as error:
        raise limits.Refusal(limits.TOO_LONG) from error
    walk = _Walk(document.assets)
    walk.blocks(document.blocks)
    for note in document.notes:
        walk.blocks(note.blocks)
    return walk.writer.finish()


class _Walk:
    def __init__(self, assets: list[anydoc.Asset]) -> None:
        self.writer = Writer()
        self._assets = assets
        self._look, self._indent = _LOOKS[SEEN], 0

    def blocks(self, blocks: Iterable[anydoc.Block], quoted: bool = False) -> None:
        for block in blocks:
            self._add(block.text or "")
            self._inlines(block.content or ())
            self.writer.end_paragraph(quoted=quoted, indent=self._indent)
            self._look, self._indent = _LOOKS[SEEN], 0
            self.blocks(_inner_blocks(block), quoted or block.kind == "block_quote")

    def _inlines(self, inlines: Iterable[anydoc.Inline]) -> None:
        for inline in inlines:
            if inline.kind == "note_ref":
                self.writer.mark_note()
            elif inline.kind == "line_break":
                self.writer.add("\n")
            elif inline.source and inline.source.asset_id is not None:
                self.writer.add_figure(self._assets[inline.source.asset_id].data)
            else:
                self._add(inline.text or "")
                self._inlines(inline.content or ())

    def _add(self, text: str) -> None:
        for piece in MARK.split(text):
            if piece in _LOOKS:
                self._look = _LOOKS[piece]
            elif MARK.match(piece):
                self._indent = ord(piece) - INDENTED
            else:
                self.writer.add(piece, self._look)


def _inner_blocks(block: anydoc.Block) -> list[anydoc.Block]:
    if block.list:
        return [inner for item in block.list.items for inner in item.blocks]
    if block.table:
        cells = (slot.cell for row in block.table.grid for slot in row if slot.cell)
        return [inner for cell in cells for inner in cell.blocks]
    return block.blocks or []
