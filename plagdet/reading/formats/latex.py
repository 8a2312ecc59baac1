"""LaTeX source, read as the text that it typesets. Other files are never included."""

import re

from pylatexenc import latex2text, latexwalker
from pylatexenc.latex2text import EnvironmentTextSpec, LatexNodes2Text, MacroTextSpec
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

from plagdet.reading.content import Content
from plagdet.reading.formats.plain import decode
from plagdet.reading.writer import Writer

_NOTE, _QUOTE = "\ufdd4", "\ufdd5"  # noncharacters, which carry structure through the conversion
_CITE = ("cite", "citep", "citet", "parencite", "textcite", "autocite", "footcite", "supercite")
_QUOTATIONS = ("quote", "quotation", "displayquote", "verse")
_HEADINGS = ("part", "chapter", "section", "subsection", "subsubsection", "paragraph")
_MACROS = {  # the arguments that each takes, and the text that it stands for
    "href": ("{{", "%(2)s"),
    "enquote": ("*{", "“%(2)s”"),
    "textcolor": ("[{{", "%(3)s"),
    "caption": ("*[{", "\n\n%(3)s\n\n"),
    "bibitem": ("[{", "\n\n"),
    "item": ("[", "\n\n"),
    "par": ("", "\n\n"),
    "maketitle": ("", ""),  # would print today's date
    "today": ("", ""),
    "includegraphics": ("*[{", ""),
    "ref": ("{", ""),
    **dict.fromkeys(_CITE, ("*[[{", _NOTE)),
    **dict.fromkeys(_HEADINGS, ("*[{", "\n\n%(3)s\n\n")),
    **dict.fromkeys(("texttt", "textsf", "textup", "mbox", "uline"), ("{", "%(1)s")),
}
_BLANK_LINE = re.compile(r"\n\s*\n")
# pylatexenc takes the line end along with a comment, and with it the end of a paragraph.
_COMMENT_LINE = re.compile(r"^[ \t]*%.*\n", re.MULTILINE)


def parse(raw: bytes) -> Content:
    source = _COMMENT_LINE.sub("", decode(raw).replace("\r\n", "\n"))
    body = source.split(r"\begin{document}", 1)[-1].split(r"\end{document}")[0]
    writer = Writer()
    for paragraph in _BLANK_LINE.split(_typeset(body)):
        first, *rest = " ".join(paragraph.replace(_QUOTE, "").split()).split(_NOTE)
        writer.add(first)
        for piece in rest:
            writer.mark_note()
            writer.add(piece)
        writer.end_paragraph(quoted=_QUOTE in paragraph)
    return writer.finish()


def _typeset(source: str) -> str:
    notes: list[str] = []

    # pylatexenc passes the converter to a callback that has a parameter named `l2tobj`.
    def footnote(node: latexwalker.LatexMacroNode, l2tobj: LatexNodes2Text) -> str:
        notes.append(l2tobj.nodelist_to_text(node.nodeargd.argnlist[-1:] if node.nodeargd else []))
        return _NOTE

    def quotation(node: latexwalker.LatexEnvironmentNode, l2tobj: LatexNodes2Text) -> str:
        paragraphs = _BLANK_LINE.split(l2tobj.nodelist_to_text(node.nodelist))
        return "".join(f"\n\n{_QUOTE}{paragraph.strip()}\n\n" for paragraph in paragraphs)

    grammar = latexwalker.get_default_latex_context_db()
    grammar.add_context_category(
        "essays",
        macros=[MacroSpec(name, arguments) for name, (arguments, _) in _MACROS.items()],
        environments=[EnvironmentSpec("thebibliography", "{")],
        prepend=True,
    )
    meanings = latex2text.get_default_latex_context_db()
    meanings.add_context_category(
        "essays",
        macros=[
            MacroTextSpec("footnote", footnote),
            *(MacroTextSpec(name, text) for name, (_, text) in _MACROS.items()),
        ],
        environments=[
            EnvironmentTextSpec("comment", discard=True),
            EnvironmentTextSpec("thebibliography", "\n\nReferences\n\n%s"),
            *(EnvironmentTextSpec(name, quotation) for name in _QUOTATIONS),
        ],
        prepend=True,
    )
    converter = LatexNodes2Text(meanings, strict_latex_spaces=True)
    return "\n\n".join([converter.latex_to_text(source, latex_context=grammar), *notes])
