"""Web pages, and the text that students type into a course system."""

import re
from base64 import b64decode
from collections.abc import Callable
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from plagdet.reading.content import Content
from plagdet.reading.formats import css
from plagdet.reading.formats.plain import decode
from plagdet.reading.formats.text_style import WHITE, TextStyle
from plagdet.reading.writer import Writer

_UNSEEN = re.compile(r"head|script|style|template|noscript|iframe|svg|select|del|rt|rp|-comment")
_BLOCK = re.compile(
    r"p|div|h[1-6]|li|[duo]l|d[dt]|t[dhr]|table|caption|blockquote|pre|hr|section|article|aside"
    r"|header|footer|main|nav|figure|figcaption|address|details|summary|center|form|body"
)
_WHITE_SPACE = re.compile(r"[ \t\r\n\f]+")
_NOTE_MARK = re.compile(r"\s*\[?\d{1,3}\]?\s*")
_INLINE = re.compile(r"data:image/\w+;base64,((?:[A-Za-z0-9+/]{4})*+(?:[A-Za-z0-9+/]{2,3})?)=*")
_OLD_ATTRIBUTES = {"color": "color", "text": "color", "bgcolor": "background-color"}


class _Setting(NamedTuple):
    look: TextStyle
    quoted: bool = False
    indent: float = 0.0
    preformatted: bool = False


def parse(raw: bytes) -> Content:
    return parse_markup(decode(raw))


def parse_markup(markup: str) -> Content:
    write(markup, writer := Writer())
    return writer.finish()


def write(markup: str, writer: Writer, linked: Callable[[str], bytes] = lambda _: b"") -> None:
    """`linked` gives the pictures that are stored beside the page."""
    page = LexborHTMLParser(markup)
    sheet = css.sheet_styles(page)
    # A style sheet that lies elsewhere is never fetched, and may paint any ground.
    look = TextStyle(ground=None if page.css_first("link[rel=stylesheet]") else WHITE)
    # Unclosed tags nest deeper than Python recurses. None stands for the end of a block.
    pending: list[tuple[LexborNode | None, _Setting]] = [(page.root, _Setting(look))]
    while pending:
        node, outer = pending.pop()
        if node is None:
            writer.end_paragraph(quoted=outer.quoted, indent=outer.indent)
        elif node.is_text_node:
            text = node.text_content or ""
            writer.add(text if outer.preformatted else _WHITE_SPACE.sub(" ", text), outer.look)
        elif node.tag == "br":
            writer.add("\n")
        elif node.tag == "img":
            address = node.attributes.get("src") or ""
            inline = _INLINE.fullmatch(address)
            writer.add_figure(b64decode(inline[1] + "==") if inline else linked(address))
        elif node.tag and not _UNSEEN.fullmatch(node.tag):
            inner = _setting(node, outer, sheet.get(node.mem_id, {}))
            if _is_note_mark(node) and inner.look.visible:
                writer.mark_note()
                continue
            if _BLOCK.fullmatch(node.tag):
                writer.end_paragraph(quoted=outer.quoted, indent=outer.indent)
                pending.append((None, inner))
            elif node.tag == "q":
                node.insert_child("”")
                writer.add("“", inner.look)
            pending += [(child, inner) for child in reversed([*node.iter(include_text=True)])]


def _setting(node: LexborNode, outer: _Setting, from_sheet: css.Declarations) -> _Setting:
    own = node.attributes
    style = {name: (own[old] or "").lower() for old, name in _OLD_ATTRIBUTES.items() if old in own}
    if "hidden" in own:
        style["display"] = "none"
    style |= from_sheet | css.declarations(own.get("style") or "")
    return _Setting(
        css.restyled(outer.look, style),
        outer.quoted or node.tag == "blockquote",
        outer.indent + css.left_indent(style),
        outer.preformatted or node.tag == "pre",
    )


def _is_note_mark(node: LexborNode) -> bool:
    return node.tag == "sup" and bool(_NOTE_MARK.fullmatch(node.text()))
