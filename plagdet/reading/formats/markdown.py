"""Markdown, read as the page that it renders to."""

import re

from markdown_it import MarkdownIt

from plagdet.reading.content import Content
from plagdet.reading.formats.html import parse_markup
from plagdet.reading.formats.plain import decode

_NOTE_MARK = re.compile(r"\[\^[^\]\s]{1,40}\](:?)")
# Line ends are kept, since they may be all that parts the entries of a reference list.
_RENDERER = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
# R Markdown and Quarto keep their settings and their code in the text.
_SETTINGS = re.compile(r"\A---\s*\n[\w-]+:.{,1000}?\n---\s*\n", re.DOTALL)
_CHUNK = re.compile(r"^```+ ?\{.*\n(?:(?!```).*\n)*+```+", re.MULTILINE)


def parse(raw: bytes) -> Content:
    source = re.sub(r"\r\n?", "\n", decode(raw))
    return parse_markup(rendered(_CHUNK.sub("", _SETTINGS.sub("", source))))


def rendered(source: str) -> str:
    source = _NOTE_MARK.sub(lambda mark: "\n" if mark[1] else "<sup>1</sup>", source)
    return _RENDERER.render(source)
