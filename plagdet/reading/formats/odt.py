"""OpenDocument text, with tracked changes accepted."""

from io import BytesIO
from zipfile import ZipFile

from plagdet.reading import limits
from plagdet.reading.content import Content
from plagdet.reading.formats.package import Element, attributes, local_name, parse_xml, part_bytes
from plagdet.reading.formats.text_style import TextStyle, hex_colour, points
from plagdet.reading.writer import Writer

_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_UNSEEN = {"tracked-changes", "annotation", "note-citation", "ruby-text", "desc", "title", "script"}
_SHAPES = {"text-box", "custom-shape", "rect", "ellipse"}
_FAMILIES = {"p": "paragraph", "h": "paragraph", "span": "text", "a": "text"}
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
    walk = _Walk([*shared.iterfind("{*}styles/{*}style"), *content.iterfind("*/{*}style")])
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
    if found.get("display") == "none":
        look = look._replace(concealed=True)
    if ground := hex_colour(found.get("background-color")):
        look = look._replace(ground=ground)
    elif found.get("fill", "none") != "none":
        look = look._replace(ground=hex_colour(found.get("fill-color")))
    return look


class _Walk:
    def __init__(self, styles: list[Element]) -> None:
        self.writer = Writer()
        self.notes: list[Element] = []
        self._boxes: list[Element] = []
        self._styles = {(a.get("family"), a.get("name")): s for s in styles if (a := attributes(s))}

    def children(self, parent: Element, look: TextStyle) -> None:
        self.writer.add(_collapsed(parent.text), look)
        for child in parent:
            self._element(child, look)
            self.writer.add(_collapsed(child.tail), look)

    def _element(self, element: Element, look: TextStyle) -> None:
        name = local_name(element)
        if name in _CHARACTERS:
            self.writer.add(_CHARACTERS[name])
        elif name == "note-body":
            self.notes.append(element)
            if look.visible:
                self.writer.mark_note()
        elif name in _SHAPES:
            self._boxes.append(element)
        elif name == "image":
            self.writer.has_pictures = True
        # The "source" of a bibliography or an index is the pattern that its entries are made by.
        elif name and name not in _UNSEEN and not name.endswith("-source"):
            found = self._style(_FAMILIES.get(name, name), attributes(element).get("style-name"))
            self.children(element, _restyled(look, found))
            if name in ("p", "h"):
                hanging = found.get("text-indent", "").startswith("-")
                indent = 0.0 if hanging else max(points(found.get("margin-left")) or 0.0, 0.0)
                self.writer.end_paragraph(quoted="quotation" in found, indent=indent)
            if name in ("p", "h", "text"):
                boxes, self._boxes = self._boxes, []
                for box in boxes:  # after their paragraph, so that they cut no sentence in two
                    self.children(box, look._replace(ground=None))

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


def _collapsed(text: str | None) -> str:
    """Line ends in the XML are only spaces."""
    return (text or "").replace("\n", " ").replace("\t", " ")
