"""Word 97 to 2003 documents, with tracked changes accepted."""

import re
from io import BytesIO

import anydoc
from olefile import OleFileIO

from plagdet.reading import limits
from plagdet.reading.content import Content
from plagdet.reading.formats.doc_structures import STYLE, Properties, Run, WordFile
from plagdet.reading.formats.fields import Fields
from plagdet.reading.formats.text_style import BLACK, WHITE, Colour, TextStyle, is_quotation_style
from plagdet.reading.writer import Writer

_WORD_97 = 0xC0
_ENCRYPTED, _SECOND_TABLE = 0x1, 0x2
_OLD_STREAMS = (
    "MN0",
    "CONTENTS",
    "PerfectOffice_MAIN",
    "StarWriterDocument",
    "PowerPoint Document",
)

_DELETED, _CONCEALED, _CHARACTER_STYLE = 0x0800, 0x083C, 0x4A30
_SIZE, _COMPLEX_SIZE, _RIGHT_TO_LEFT = 0x4A43, 0x4A61, 0x085A
_COLOUR, _PALETTE_COLOUR, _HIGHLIGHT = 0x6870, 0x2A42, 0x2A0C
_SHADINGS = ((0xC64D, 0x442D), (0xCA71, 0x4866))  # a paragraph's and a run's, new and old
_IN_TABLE, _CELL_SHADINGS = 0x2416, {0xD609, 0xD612, 0xD670, 0xD62D, 0xD660}
_INDENTS, _FIRST_LINES, _LIST, _DROP_CAP = (0x845E, 0x840F), (0x8460, 0x8411), 0x460B, 0x442C
_PALETTE = {1: BLACK, 8: WHITE}  # no other can be lost on a ground that is known

_CONTROL = re.compile(r"([\x00-\x08\x0b-\x1f])")
_FIELD_MARKS = {"\x13": "begin", "\x14": "separate", "\x15": "end"}
_CHARACTERS = {"\x0b": "\n", "\x1e": "-"}
_PARAGRAPH_ENDS, _NOTE, _PICTURES = "\r\x07\x0c\x0e", "\x02", "\x01\x08"


def parse(raw: bytes) -> Content:
    file, writer = _open(raw), Writer()
    shaded_cells, has_pictures = file.uses(_CELL_SHADINGS), False
    for story, runs in file.stories():
        fields = Fields()
        for run in runs:
            unknown = story == "boxes" or (shaded_cells and _number(run.paragraph, _IN_TABLE))
            if not _is_on(run.character, _DELETED):
                _write(
                    run, file, TextStyle(ground=None if unknown else WHITE), fields, writer, story
                )
                has_pictures |= any(mark in run.text for mark in _PICTURES)
        writer.end_paragraph()
        if fields.hide_text:  # an instruction that never ends would swallow the text
            raise limits.Refusal(limits.DAMAGED)
    # Not its Markdown functions, which can upload the file.
    for asset in anydoc.to_document(raw, "doc").assets if has_pictures else ():
        writer.add_figure(asset.data)
    return writer.finish()


def _open(raw: bytes) -> WordFile:
    with OleFileIO(BytesIO(raw)) as container:
        if container.exists("EncryptedPackage"):  # a DOCX with a password
            raise limits.Refusal(limits.LOCKED)
        if not container.exists("WordDocument"):
            if any(map(container.exists, _OLD_STREAMS)):
                raise limits.Refusal(limits.OLD_FORMAT)
            raise limits.Refusal(limits.OTHER_PROGRAM if container.listdir() else limits.DAMAGED)
        main = container.openstream("WordDocument").read()
        if int.from_bytes(main[2:4], "little") < _WORD_97:
            raise limits.Refusal(limits.OLD_FORMAT)
        if main[11] & _ENCRYPTED:
            raise limits.Refusal(limits.LOCKED)
        table = container.openstream("1Table" if main[11] & _SECOND_TABLE else "0Table").read()
    return WordFile(main, table)


def _write(
    run: Run, file: WordFile, look: TextStyle, fields: Fields, writer: Writer, story: str
) -> None:
    style = run.paragraph.get(STYLE, b"")
    inherited = file.style(style) | run.paragraph | file.style(run.character.get(_CHARACTER_STYLE))
    found = inherited | run.character
    look = _restyled(look, found)._replace(concealed=_is_on(run.character, _CONCEALED, inherited))
    for piece in filter(None, _CONTROL.split(run.text)):
        if piece in _FIELD_MARKS:
            fields.meet(_FIELD_MARKS[piece])
        elif fields.hide_text:
            continue
        elif piece == _NOTE:
            if story == "main" and look.visible:
                writer.mark_note()
        elif piece not in _PARAGRAPH_ENDS:
            writer.add(_CHARACTERS.get(piece, piece), look)
        elif not _number(found, _DROP_CAP):
            quoted = is_quotation_style(file.style_name(style))
            writer.end_paragraph(quoted=quoted, indent=_indent(found))


def _restyled(look: TextStyle, found: Properties) -> TextStyle:
    size = _number(found, _COMPLEX_SIZE if _is_on(found, _RIGHT_TO_LEFT) else _SIZE) or 20
    colour = _PALETTE.get(_number(found, _PALETTE_COLOUR))
    if _COLOUR in found:  # the palette's is only the nearest
        colour = _colour(found[_COLOUR])
    ground = look.ground
    for exact, old in _SHADINGS:
        if shading := found.get(exact):
            patterned = shading[8:] not in (b"\0\0", b"\xff\xff")
            ground = None if patterned else _colour(shading[4:8]) or ground
        elif _number(found, old) not in (0, -1):
            ground = None
    if highlight := _number(found, _HIGHLIGHT):
        ground = _PALETTE.get(highlight)
    return TextStyle(colour, ground, size / 2)


def _colour(raw: bytes | None) -> Colour | None:
    """None for the automatic colour."""
    return tuple(raw[:3]) if raw and raw[3:] == b"\0" else None


def _indent(found: Properties) -> float:
    """In points. Lists and hanging entries are indented for other reasons, and get none."""
    if _number(found, _LIST) or _number(found, *_FIRST_LINES) < 0:
        return 0.0
    return max(_number(found, *_INDENTS) / 20, 0.0)


def _is_on(found: Properties, code: int, inherited: Properties | None = None) -> bool:
    """0x80 stands for the style's value, and 0x81 for its opposite."""
    [setting] = found.get(code) or b"\x80"
    in_style = inherited is not None and _is_on(inherited, code)
    return bool(setting & 1) != (in_style and setting >= 0x80)


def _number(found: Properties, *codes: int) -> int:
    """The operand of the first of these that is set, or 0."""
    operand = next((found[code] for code in codes if code in found), b"")
    return int.from_bytes(operand, "little", signed=True)
