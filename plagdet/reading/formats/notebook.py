"""Jupyter notebooks: the Markdown cells. Code, output and settings are alike in a whole class."""

import json

from plagdet.reading import limits
from plagdet.reading.content import Content
from plagdet.reading.formats import html, markdown
from plagdet.reading.formats.plain import decode
from plagdet.reading.writer import Writer


def parse(raw: bytes) -> Content:
    notebook, writer = json.loads(decode(raw)), Writer()
    for sheet in notebook.get("worksheets") or [notebook]:  # the first is nbformat 3
        for cell in sheet["cells"]:
            if cell["cell_type"] in ("markdown", "heading"):
                html.write(markdown.rendered(_source(cell)), writer)
    content = writer.finish()
    if not content.text:
        raise limits.Refusal("The notebook has no Markdown text, and its code is not compared.")
    return content


def _source(cell: dict) -> str:
    source = "".join(cell.get("source", ""))
    for name, forms in (cell.get("attachments") or {}).items():
        for kind, encoded in forms.items():
            address = f"data:{kind};base64,{''.join(''.join(encoded).split())}"
            source = source.replace(f"(attachment:{name})", f"({address})", 1)
    return source
