"""The document model of `anydoc`, which parses RTF and DOC, to text."""

from collections.abc import Iterable

import anydoc

from plagdet.reading import limits
from plagdet.reading.content import Content
from plagdet.reading.writer import Writer


def convert(raw: bytes, format: anydoc.Format, *, drop_struck: bool = False) -> Content:
    try:
        document = anydoc.to_document(raw, format)  # its Markdown functions can upload the file
    except anydoc.EncryptedError as error:
        raise limits.Refusal(limits.LOCKED) from error
    except anydoc.ResourceLimitError as error:
        raise limits.Refusal(limits.TOO_LONG) from error
    writer = Writer()
    writer.has_pictures = bool(document.assets)

    def write_inlines(inlines: Iterable[anydoc.Inline]) -> None:
        for inline in inlines:
            if inline.kind == "note_ref":
                writer.mark_note()
            elif inline.kind == "line_break":
                writer.add("\n")
            elif not (drop_struck and inline.style and inline.style.strike):
                writer.add(inline.text or "")
                write_inlines(inline.content or ())

    def write_blocks(blocks: Iterable[anydoc.Block], quoted: bool = False) -> None:
        for block in blocks:
            writer.add(block.text or "")
            write_inlines(block.content or ())
            writer.end_paragraph(quoted=quoted)
            write_blocks(_inner_blocks(block), quoted or block.kind == "block_quote")

    write_blocks(document.blocks)
    for note in document.notes:
        write_blocks(note.blocks)
    return writer.finish()


def _inner_blocks(block: anydoc.Block) -> list[anydoc.Block]:
    if block.list:
        return [inner for item in block.list.items for inner in item.blocks]
    if block.table:
        cells = (slot.cell for row in block.table.grid for slot in row if slot.cell)
        return [inner for cell in cells for inner in cell.blocks]
    return block.blocks or []
