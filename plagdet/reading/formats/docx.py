"""Word documents, with tracked changes accepted."""

from collections.abc import Iterable
from io import BytesIO
from zipfile import ZipFile

from plagdet.reading import limits
from plagdet.reading.content import Content
from plagdet.reading.formats.docx_styles import (
    Properties,
    Styles,
    is_on,
    is_quotation,
    left_indent,
    load_styles,
    properties,
    restyled,
    value,
)
from plagdet.reading.formats.fields import Fields
from plagdet.reading.formats.package import (
    Element,
    attributes,
    cropping,
    local_name,
    parse_xml,
    part_bytes,
    parts_by_id,
    parts_by_role,
    shown_children,
)
from plagdet.reading.formats.text_style import WHITE, Colour, TextStyle, hex_colour
from plagdet.reading.writer import Writer
from plagdet.text.notices import Notice

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = {"del", "moveFrom", "rt", "pPr", "rPr", "sdtPr", "tblPr", "trPr", "tcPr", "sectPr"}
_IN_FORMULAS = {"num": " ", "den": "/", "mr": " "}  # what goes before each, so that ½ is not 12
_NOTES = {"footnoteReference": "footnotes", "endnoteReference": "endnotes"}


def parse(raw: bytes) -> Content:
    with ZipFile(BytesIO(raw)) as package:
        main = parts_by_role(package, "")["officeDocument"]
        parts = parts_by_role(package, main)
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
        look = restyled(TextStyle(ground=_page_colour(root, package, parts)), styles.base)
        walk = _Walk(styles, package, main)
        walk.children(body, look)
        for reference in list(walk.notes):
            if reference in notes:
                walk.part, walk.fields = parts[reference[0]], Fields()
                walk.children(notes[reference], look)
    if "aFChunk" in parts:
        detail = "Part of the file is another document, which was not read. Save it again in Word."
        walk.writer.notices.append(Notice("unread-part", detail))
    return walk.writer.finish()


def _page_colour(root: Element, package: ZipFile, parts: dict[str, str]) -> Colour:
    """A file may name a colour that its settings do not display."""
    if colour := hex_colour(attributes(root.find("{*}background")).get("color")):
        settings = properties(parse_xml(part_bytes(package, parts.get("settings", ""))))
        return colour if is_on(settings, "displayBackgroundShape") else WHITE
    return WHITE


class _Walk:
    def __init__(self, styles: Styles, package: ZipFile, part: str) -> None:
        self.styles, self._package, self.part = styles, package, part
        self.writer, self.fields = Writer(), Fields()
        self.notes: dict[tuple[str, str | None], None] = {}  # an ordered set
        self._boxes: list[Element] = []
        self._over_picture = False

    def children(self, parent: Iterable[Element], look: TextStyle) -> None:
        for child in parent:
            name = local_name(child)
            if name == "r":
                self._run(child, look)
            elif name == "t":
                shown = look._replace(concealed=True) if self.fields.hide_text else look
                self.writer.add(text := child.text or "", shown.for_script_of(text))
            elif name == "fldChar":
                self.fields.meet(attributes(child).get("fldCharType", ""))
            elif name in _IN_FORMULAS:
                self.writer.add(_IN_FORMULAS[name], look)
                self.children(child, look)
            elif name == "p":
                self._paragraph(child, look)
            elif name in _CHARACTERS:
                self.writer.add(_CHARACTERS[name])
                self._over_picture &= attributes(child).get("type") != "page"
            elif name in _NOTES:
                self.notes[_NOTES[name], attributes(child).get("id")] = None
                if look.visible and not self.fields.hide_text:
                    self.writer.mark_note()
            elif name in ("tbl", "tc"):
                self._table_part(child, look)
            elif name == "AlternateContent":
                self.children(shown_children(child), look)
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
        if _runs_on(paragraph, found):
            return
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
        for child in shown_children(drawing):
            name = local_name(child)
            if name == "txbxContent":
                self._boxes.append(child)
                continue
            if name in ("blip", "imagedata"):
                link = attributes(child).get("embed" if name == "blip" else "id", "")
                picture = parts_by_id(self._package, self.part).get(link, "")
                self.writer.add_figure(part_bytes(self._package, picture), cropping(child))
            self._over_picture |= child.get("behindDoc") in ("1", "true")
            self._drawing(child)


def _runs_on(paragraph: Element, found: Properties) -> bool:
    """A drop cap is a paragraph of its own; and a paragraph's end can be hidden or deleted."""
    if found.get("framePr", {}).get("dropCap", "none") != "none":
        return True
    end = properties(paragraph.find("{*}pPr/{*}rPr"))
    following = paragraph.getnext()
    joins = following is not None and local_name(following) == "p"
    return joins and (is_on(end, "vanish") or "del" in end)
