"""Other scripts' punctuation and digits, in the forms that citations are looked for in."""

import re
import unicodedata

from plagdet.text.words import with_line_feeds

_FORMS = {
    "（": "(",
    "）": ")",
    "［【〔": "[",
    "］】〕": "]",
    "，、،": ",",
    "；؛": ";",
    "：": ":",
    "．": ".",
    "＂״": '"',
    "｢﹁〝": "「",
    "｣﹂〞〟": "」",
    "！？؟۔।॥｡": "。",  # unlike a dot, these always end a sentence
    "\u3000\u200e\u200f\u061c": " ",
}
_PLAIN = {sign: plain for signs, plain in _FORMS.items() for sign in signs}
_OTHER_FORM = re.compile(rf"[{''.join(_PLAIN)}]|[^\D0-9]")


def with_plain_punctuation(text: str) -> str:
    """A copy with the same offsets, and with line feeds."""
    text = with_line_feeds(text)
    return text if text.isascii() else _OTHER_FORM.sub(_plain, text)


def _plain(sign: re.Match[str]) -> str:
    return _PLAIN.get(sign[0]) or str(unicodedata.decimal(sign[0]))
