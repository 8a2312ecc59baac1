"""Markdown, read as the page that it renders to."""

import re

from markdown_it import MarkdownIt

from plagdet.reading.content import Content
from plagdet.reading.formats.html import parse_markup
from plagdet.reading.formats.plain import decode

_NOTE_MARK = re.compile(r"\[\^[^\]\s]{1,40}\](:?)")


def parse(raw: bytes) -> Content:
    source = _NOTE_MARK.sub(lambda mark: "\n" if mark[1] else "<sup>1</sup>", decode(raw))
    # Line ends are kept, since they may be all that parts the entries of a reference list.
    renderer = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    return parse_markup(renderer.render(source))
