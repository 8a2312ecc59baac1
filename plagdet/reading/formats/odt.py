"""OpenDocument text and slides, with tracked changes accepted."""

import re
from io import BytesIO
from zipfile import ZipFile

from plagdet.reading import limits
from plagdet.reading.content import Content
from plagdet.reading.formats.package import (
    Element,
    attributes,
    local_name,
    parse_xml,
    part_bytes,
    part_name,
)
from plagdet.reading.formats.text_style import TextStyle, hex_colour, points
from plagdet.reading.writer import Writer

_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_UNSEEN = {"tracked-changes", "annotation", "note-citation", "ruby-text", "desc", "title", "script"}
_SHAPES = {"text-box", "custom-shape", "rect", "ellipse"}
_FAMILIES = {"p": "paragraph", "h": "paragraph", "span": "text", "a": "text"}
_RUNNING = {"page-number", "date-time", "footer", "header"}
_ALWAYS = re.compile(r"(?:ooow:)?(?:[1-9]\d*|true|(\w+) ?(?:==|eq) ?\1)", re.IGNORECASE)
_DEEPEST_INHERITANCE = 20


def parse(raw: bytes) -> Content:
    with ZipFile(BytesIO(raw)) as package:
        if b"encryption-data" in part_bytes(package, "META-INF/manifest.xml"):
            raise limits.Refusal(limits.LOCKED)
        content = parse_xml(part_bytes(package, "content.xml"))
        shared = parse_xml(part_bytes(package, "styles.xml"))
        body = content.find("{*}body")
        if body is None:
            raise limits.Refusal(limits.DAMAGED)
        look = _restyled(TextStyle(), attributes(shared.find(".//{*}page-layout-properties")))
        styles = [*shared.iterfind("{*}styles/{*}style"), *content.iterfind("*/{*}style")]
        walk = _Walk(styles, package)
        walk.children(body, look)
        for note in walk.notes:
            walk.children(note, look)
    return walk.writer.finish()


def _restyled(look: TextStyle, found: dict[str, str]) -> TextStyle:
    if "color" in found:
        automatic = found.get("use-window-font-color") == "true"
        look = look._replace(colour=None if automatic else hex_colour(found["color"]))
    if (size := points(found.get("font-size"), look.size)) is not None:
        look = look._replace(size=size)
    if (size := points(found.get("font-size-complex"), look.complex_size)) is not None:
        look = look._replace(complex_size=size)
    if found.get("display") == "none":
        look = look._replace(concealed=True)
    if ground := hex_colour(found.get("background-color")):
        look = look._replace(ground=ground)
    elif found.get("fill", "none") != "none":
        look = look._replace(ground=hex_colour(found.get("fill-color")))
    return look


def _is_hidden(element: Element, name: str) -> bool:
    """Sections, paragraphs and fields can be hidden, outright or on a condition."""
    if name in ("p", "h"):
        return any(_is_hidden(field, "") for field in element.iterfind("{*}hidden-paragraph"))
    found = attributes(element)
    if found.get("display") == "none" or found.get("is-hidden") == "true":
        return True
    conditional = name in ("", "hidden-text") or found.get("display") == "condition"
    return conditional and bool(_ALWAYS.fullmatch(found.get("condition", "")))


class _Walk:
    def __init__(self, styles: list[Element], package: ZipFile) -> None:
        self._package = package
        self.writer = Writer()
        self.notes: list[Element] = []
        self._boxes: list[tuple[Element, TextStyle]] = []
        self._styles = {(a.get("family"), a.get("name")): s for s in styles if (a := attributes(s))}

    def children(self, parent: Element, look: TextStyle) -> None:
        self._add(parent.text, look)
        for child in parent:
            self._element(child, look)
            self._add(child.tail, look)

    def _add(self, text: str | None, look: TextStyle) -> None:
        if text:  # line ends in the XML are only spaces
            self.writer.add(text.replace("\n", " ").replace("\t", " "), look.for_script_of(text))

    def _element(self, element: Element, look: TextStyle) -> None:
        name = local_name(element)
        if _is_hidden(element, name):
            look = look._replace(concealed=True)
        if name in _CHARACTERS:
            count = attributes(element).get("c", "1")  # of spaces
            self.writer.add(_CHARACTERS[name] * (1 if count == "1" else 2))
        elif name == "page":
            self.writer.start_page()
            self.children(element, look._replace(ground=None))
            self._write_boxes()
        elif name == "frame" and attributes(element).get("class") in _RUNNING:
            pass
        elif name == "note-body":
            self.notes.append(element)
            if look.visible:
                self.writer.mark_note()
        elif name in _SHAPES:
            self._boxes.append((element, look))
        elif name == "image":
            name = part_name("", attributes(element).get("href", ""))
            self.writer.add_figure(part_bytes(self._package, name))
        # The "source" of a bibliography or an index is the pattern that its entries are made by.
        elif name and name not in _UNSEEN and not name.endswith("-source"):
            found = self._style(_FAMILIES.get(name, name), attributes(element).get("style-name"))
            self.children(element, _restyled(look, found))
            if name in ("p", "h"):
                hanging = found.get("text-indent", "").startswith("-")
                indent = 0.0 if hanging else max(points(found.get("margin-left")) or 0.0, 0.0)
                self.writer.end_paragraph(quoted="quotation" in found, indent=indent)
            if name in ("p", "h", "text"):
                self._write_boxes()

    def _write_boxes(self) -> None:
        """After their paragraph, so that they cut no sentence in two."""
        boxes, self._boxes = self._boxes, []
        for box, look in boxes:
            self.children(box, TextStyle(ground=None, concealed=look.concealed))
        self.writer.end_paragraph()

    def _style(self, family: str, name: str | None) -> dict[str, str]:
        """A style's properties, with those that it inherits."""
        found: dict[str, str] = {}
        for _ in range(_DEEPEST_INHERITANCE):
            style = self._styles.get((family, name))
            if style is None:
                break
            for group in style:
                own = attributes(group)
                if "color" in own:
                    own.setdefault("use-window-font-color", "false")
                found = own | found
            if name == "Quotations":
                found["quotation"] = "true"
            name = attributes(style).get("parent-style-name")
        return found
