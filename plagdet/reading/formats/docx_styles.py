"""What Word's styles and direct formatting make of a run or a paragraph."""

from functools import lru_cache

from plagdet.reading.formats.package import Element, attributes, local_name, parse_xml
from plagdet.reading.formats.text_style import (
    BLACK,
    WHITE,
    TextStyle,
    blends,
    hex_colour,
    is_quotation_style,
    points,
)

Properties = dict[str, dict[str, str]]
"""Each formatting element's attributes, by its name."""

_OFF = ("0", "false", "off")
_DEEPEST_INHERITANCE = 20


def properties(*holders: Element | None) -> Properties:
    return {
        local_name(child): attributes(child)
        for holder in holders
        if holder is not None
        for child in holder
    }


def value(found: Properties, name: str) -> str:
    return found.get(name, {}).get("val", "")


def is_on(found: Properties, name: str) -> bool:
    return name in found and value(found, name) not in _OFF


class Styles:
    def __init__(self, root: Element) -> None:
        self._styles = {attributes(s).get("styleId"): s for s in root.iterfind("{*}style")}
        self._resolved: dict[str, Properties] = {}
        self.base = properties(root.find("{*}docDefaults/{*}rPrDefault/{*}rPr"))
        self.default_paragraph = next(
            (
                found.get("styleId", "")
                for found in map(attributes, self._styles.values())
                if found.get("type") == "paragraph" and found.get("default", "0") not in _OFF
            ),
            "",
        )

    def __getitem__(self, style_id: str) -> Properties:
        """A style's properties, with those that it inherits."""
        if style_id not in self._resolved:
            found: Properties = {}
            for style in reversed(self._lineage(style_id)):
                found |= properties(style, style.find("{*}pPr"), style.find("{*}rPr"))
            self._resolved[style_id] = found
        return self._resolved[style_id]

    def shades_cells(self, table_style: str) -> bool:
        fills = (
            hex_colour(attributes(shading).get("fill"))
            for style in self._lineage(table_style)
            for shading in style.iter("{*}shd")
        )
        return any(fill and not blends(fill, WHITE) for fill in fills)

    def _lineage(self, style_id: str) -> list[Element]:
        lineage: list[Element] = []
        while style_id in self._styles and len(lineage) < _DEEPEST_INHERITANCE:
            lineage.append(self._styles[style_id])
            style_id = attributes(lineage[-1].find("{*}basedOn")).get("val", "")
        return lineage


@lru_cache(maxsize=8)
def load_styles(raw: bytes) -> Styles:
    """Essays made from one template share their styles, which are most of each file."""
    return Styles(parse_xml(raw))


def restyled(look: TextStyle, found: Properties) -> TextStyle:
    if "color" in found:
        look = look._replace(colour=hex_colour(value(found, "color")))
    if (half_points := value(found, "sz")).isdecimal():
        look = look._replace(size=int(half_points) / 2)
    if (half_points := value(found, "szCs")).isdecimal():
        look = look._replace(complex_size=int(half_points) / 2)
    if is_on(found, "rtl") or is_on(found, "cs"):
        look = look._replace(size=look.complex_size)
    if "vanish" in found:
        look = look._replace(concealed=is_on(found, "vanish"))
    if shading := found.get("shd"):
        if shading.get("val", "clear") not in ("clear", "nil"):  # a pattern, in a second colour
            solid = shading["val"] == "solid"
            look = look._replace(ground=hex_colour(shading.get("color")) if solid else None)
        elif fill := hex_colour(shading.get("fill")):
            look = look._replace(ground=fill)
    if (highlight := value(found, "highlight")) not in ("", "none"):
        look = look._replace(ground={"white": WHITE, "black": BLACK}.get(highlight))
    return look


def is_quotation(found: Properties) -> bool:
    return is_quotation_style(value(found, "name"))


def left_indent(found: Properties) -> float:
    """In points. Lists and hanging entries are indented for other reasons, and get none."""
    indent = found.get("ind", {})
    if "numPr" in found or indent.get("hanging", "0") != "0":
        return 0.0
    left = indent.get("left") or indent.get("start") or "0"
    return max(int(left) / 20 if left.isdecimal() else points(left) or 0.0, 0.0)
