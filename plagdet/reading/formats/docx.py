"""Word documents, with tracked changes accepted."""

import posixpath
from io import BytesIO
from zipfile import ZipFile

from plagdet.reading import limits
from plagdet.reading.content import Content
from plagdet.reading.formats.docx_styles import (
    Styles,
    is_quotation,
    left_indent,
    load_styles,
    properties,
    restyled,
    value,
)
from plagdet.reading.formats.package import Element, attributes, local_name, parse_xml, part_bytes
from plagdet.reading.formats.text_style import WHITE, TextStyle, hex_colour
from plagdet.reading.writer import Writer
from plagdet.text.notices import Notice

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = {"del", "moveFrom", "rt", "pPr", "rPr", "sdtPr", "tblPr", "trPr", "tcPr", "sectPr"}
_NOTES = {"footnoteReference": "footnotes", "endnoteReference": "endnotes"}


def parse(raw: bytes) -> Content:
    with ZipFile(BytesIO(raw)) as package:
        main = _related_parts(package, "")["officeDocument"]
        parts = _related_parts(package, main)
        root = parse_xml(part_bytes(package, main))
        styles = load_styles(part_bytes(package, parts.get("styles", "")))
        notes = {
            (kind, attributes(note).get("id")): note
            for kind in _NOTES.values()
            for note in parse_xml(part_bytes(package, parts.get(kind, "")))
        }
    body = root.find("{*}body")
    if body is None:
        raise limits.Refusal(limits.DAMAGED)
    page = hex_colour(attributes(root.find("{*}background")).get("color")) or WHITE
    look = restyled(TextStyle(ground=page), styles.base)
    walk = _Walk(styles)
    walk.children(body, look)
    for reference in list(walk.notes):
        if reference in notes:
            walk.children(notes[reference], look)
    if "aFChunk" in parts:
        detail = "Part of the file is another document, which was not read. Save it again in Word."
        walk.writer.notices.append(Notice("unread-part", detail))
    return walk.writer.finish()


def _related_parts(package: ZipFile, part: str) -> dict[str, str]:
    """The names of the parts that this one refers to, by their role."""
    folder, name = posixpath.split(part)
    relations = parse_xml(part_bytes(package, posixpath.join(folder, "_rels", f"{name}.rels")))
    return {
        posixpath.basename(relation.get("Type", "")): posixpath.normpath(
            posixpath.join("/", folder, relation.get("Target", ""))
        ).lstrip("/")
        for relation in relations
    }


class _Walk:
    def __init__(self, styles: Styles) -> None:
        self.styles = styles
        self.writer = Writer()
        self.notes: dict[tuple[str, str | None], None] = {}  # an ordered set
        self._boxes: list[Element] = []
        self._over_picture = False

    def children(self, parent: Element, look: TextStyle) -> None:
        for child in parent:
            name = local_name(child)
            if name == "r":
                self._run(child, look)
            elif name == "t":
                self.writer.add(child.text or "", look)
            elif name == "p":
                self._paragraph(child, look)
            elif name in _CHARACTERS:
                self.writer.add(_CHARACTERS[name])
                self._over_picture &= attributes(child).get("type") != "page"
            elif name in _NOTES:
                self.notes[_NOTES[name], attributes(child).get("id")] = None
                if look.visible:
                    self.writer.mark_note()
            elif name in ("tbl", "tc"):
                self._table_part(child, look)
            elif name == "AlternateContent":  # the same thing twice, for new and for old readers
                self.children(child[:1], look)
            elif name in ("drawing", "pict", "object"):
                self._drawing(child)
            elif name == "lastRenderedPageBreak":
                self._over_picture = False
            elif name not in _UNSEEN:
                self.children(child, look)

    def _run(self, run: Element, look: TextStyle) -> None:
        if direct := properties(run.find("{*}rPr")):
            look = restyled(look, self.styles[value(direct, "rStyle")] | direct)
        self.children(run, look._replace(ground=None) if self._over_picture else look)

    def _paragraph(self, paragraph: Element, look: TextStyle) -> None:
        direct = properties(paragraph.find("{*}pPr"))
        found = self.styles[value(direct, "pStyle") or self.styles.default_paragraph] | direct
        self.children(paragraph, restyled(look, found))
        self.writer.end_paragraph(quoted=is_quotation(found), indent=left_indent(found))
        boxes, self._boxes = self._boxes, []
        for box in boxes:  # after their paragraph, so that they cut no sentence in two
            self.children(box, look._replace(ground=None))

    def _table_part(self, part: Element, look: TextStyle) -> None:
        found = properties(part.find("{*}tblPr"), part.find("{*}tcPr"))
        if self.styles.shades_cells(value(found, "tblStyle")):
            look = look._replace(ground=None)
        self.children(part, restyled(look, found))

    def _drawing(self, drawing: Element) -> None:
        for child in drawing:
            name = local_name(child)
            if name == "txbxContent":
                self._boxes.append(child)
                continue
            self.writer.has_pictures |= name in ("blip", "imagedata")
            self._over_picture |= child.get("behindDoc") in ("1", "true")
            self._drawing(child[:1] if name == "AlternateContent" else child)
