"""The part of CSS that decides whether text is seen."""

import re
from contextlib import suppress

from selectolax.lexbor import LexborHTMLParser, SelectolaxError

from plagdet.reading.formats.text_style import BLACK, WHITE, Colour, TextStyle, hex_colour, points

Declarations = dict[str, str]

_COMMENT = re.compile(r"/\*.*?(?:\*/|$)|<!--|-->|@(?:import|charset)[^;]*;", re.DOTALL)
_RELEVANT = re.compile(r"color|background|font|display|visibility|opacity|margin|padding")
_NAMED = {"white": WHITE, "black": BLACK, "snow": (255, 250, 250), "whitesmoke": (245, 245, 245)}
_SEE_THROUGH = re.compile(r"transparent|rgba\(.*[,/]\s*0?\.?0*\s*\)|#[0-9a-f]{6}00")
_NO_GROUND = ("none", "inherit", "initial", "unset")


def declarations(block: str) -> Declarations:
    pairs = (line.partition(":") for line in block.lower().split(";"))
    return {name.strip(): value.replace("!important", "").strip() for name, _, value in pairs}


def sheet_styles(page: LexborHTMLParser) -> dict[int, Declarations]:
    """What the page's own style sheets declare for each element, by the element's `mem_id`."""
    sheets = _COMMENT.sub("", "".join(sheet.text() for sheet in page.css("style")))
    styles: dict[int, Declarations] = {}
    for selector, block in sorted(_rules(sheets), key=lambda rule: _specificity(rule[0])):
        declared = declarations(block)
        with suppress(SelectolaxError):  # a browser, too, skips a selector that it cannot parse
            for element in page.css(selector):
                styles.setdefault(element.mem_id, {}).update(declared)
    return styles


def _rules(sheet: str) -> list[tuple[str, str]]:
    """The rules outside `@media` and the like, which hold only on some screens."""
    rules, open_blocks = [], []
    pieces = re.split(r"([{}])", sheet)
    for text, brace in zip(pieces[::2], pieces[1::2], strict=False):
        if brace == "{":
            open_blocks.append(text.strip())
        elif open_blocks:
            selectors = open_blocks.pop()
            if not open_blocks and not selectors.startswith("@") and _RELEVANT.search(text):
                rules += [(selector, text) for selector in selectors.split(",") if selector]
    return rules


def _specificity(selector: str) -> tuple[int, int, int]:
    return selector.count("#"), selector.count(".") + selector.count("["), len(selector.split())


def restyled(look: TextStyle, style: Declarations) -> TextStyle:
    colour = style.get("color", "inherit")
    if colour != "inherit":
        look = look._replace(colour=look.ground if _SEE_THROUGH.fullmatch(colour) else _rgb(colour))
    for name in ("background", "background-color", "background-image"):
        ground = style.get(name, "none")
        if ground not in _NO_GROUND and not _SEE_THROUGH.fullmatch(ground):
            look = look._replace(ground=_rgb(ground))
    if size := style.get("font-size"):
        length = points(size, look.size)
        look = look._replace(size=TextStyle().size if length is None else length)
    if (
        style.get("display") == "none"
        or style.get("visibility") == "hidden"
        or re.fullmatch(r"0?\.0\d*|0%?", style.get("opacity", ""))
    ):
        look = look._replace(concealed=True)
    return look


def left_indent(style: Declarations) -> float:
    if style.get("text-indent", "").startswith("-"):  # a hanging entry
        return 0.0
    return sum(max(points(style.get(name)) or 0.0, 0.0) for name in ("margin-left", "padding-left"))


def _rgb(colour: str) -> Colour | None:
    if re.fullmatch(r"#[0-9a-f]{3}", colour):
        return hex_colour("".join(digit * 2 for digit in colour[1:]))
    if channels := re.match(r"rgba?\(\s*(\d{1,3})[\s,]+(\d{1,3})[\s,]+(\d{1,3})", colour):
        return tuple(map(int, channels.groups()))
    return _NAMED.get(colour) or hex_colour(colour)
