"""PowerPoint slides, each followed by its speaker's notes."""

from io import BytesIO
from zipfile import ZipFile

from plagdet.reading.content import Content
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
from plagdet.reading.formats.text_style import WHITE, TextStyle, hex_colour
from plagdet.reading.writer import Writer

_RUNNING = {"sldNum", "dt", "ftr", "hdr"}
_PAINTED = ("{*}pic", "{*}tbl", "{*}style", "{*}bgPr", "{*}spPr/{*}solidFill", "{*}gradFill")


def parse(raw: bytes) -> Content:
    writer = Writer()
    with ZipFile(BytesIO(raw)) as package:
        main = parts_by_role(package, "")["officeDocument"]
        slides = parts_by_id(package, main)
        for entry in parse_xml(part_bytes(package, main)).iterfind("{*}sldIdLst/{*}sldId"):
            # It has a plain `id` too.
            slide = next(slides[value] for key, value in entry.items() if key.endswith("}id"))
            writer.start_page()
            _Part(package, slide, writer).write(_is_white(package, slide))
            if notes := parts_by_role(package, slide).get("notesSlide"):
                _Part(package, notes, writer).write(on_white=False)
    return writer.finish()


def _is_white(package: ZipFile, slide: str) -> bool:
    """Whether nothing on the slide, its layout or its master could show up white letters."""
    layout = parts_by_role(package, slide).get("slideLayout", "")
    master = parts_by_role(package, layout).get("slideMaster", "")
    for root in (parse_xml(part_bytes(package, name)) for name in (slide, layout, master)):
        grounds = {colour.get("val") for colour in root.iterfind(".//{*}bgRef/*")}
        mapped = {mapping.get("bg1") for mapping in root.iterfind(".//*[@bg1]")}
        painted = any(root.find(f".//{path}") is not None for path in _PAINTED)
        if painted or grounds - {"bg1"} or mapped - {"lt1"}:
            return False
    return True


class _Part:
    def __init__(self, package: ZipFile, name: str, writer: Writer) -> None:
        self._package, self._name, self._writer = package, name, writer
        self._linked = parts_by_id(package, name)

    def write(self, on_white: bool) -> None:
        root = parse_xml(part_bytes(self._package, self._name))
        self._walk(root, TextStyle(ground=WHITE if on_white else None))
        self._writer.end_paragraph()

    def _walk(self, parent: Element, look: TextStyle) -> None:
        for child in shown_children(parent):
            name = local_name(child)
            if name == "sp" and attributes(child.find("*/*/{*}ph")).get("type") in _RUNNING:
                continue
            if name == "t":
                self._writer.add(child.text or "", _restyled(look, parent.find("{*}rPr")))
            elif name == "br":
                self._writer.add("\n")
            elif name == "blip":
                picture = self._bytes(attributes(child).get("embed"))
                self._writer.add_figure(picture, cropping(child))
            elif name == "relIds":  # SmartArt keeps its text in a part of its own
                diagram = parse_xml(self._bytes(attributes(child).get("dm")))
                for paragraph in diagram.iter("{*}p"):
                    self._walk(paragraph, TextStyle(ground=None))
                    self._writer.end_paragraph()
            elif name != "bg":
                hidden = attributes(child.find("*/{*}cNvPr")).get("hidden") in ("1", "true")
                self._walk(child, look._replace(concealed=True) if hidden else look)
                if name == "p":
                    self._writer.end_paragraph()

    def _bytes(self, link: str | None) -> bytes:
        return part_bytes(self._package, self._linked.get(link or "", ""))


def _restyled(look: TextStyle, run: Element | None) -> TextStyle:
    if run is None:
        return look
    if (hundredths := run.get("sz", "")).isdecimal():
        look = look._replace(size=int(hundredths) / 100)
    if run.find("{*}highlight") is not None:
        look = look._replace(ground=None)
    colour = run.find("{*}solidFill/*")
    if colour is None or len(colour):  # its children make it darker or lighter
        return look
    named = colour.get("val")
    return look._replace(colour=WHITE if named in ("bg1", "white") else hex_colour(named))
