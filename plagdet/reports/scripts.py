"""Text for a terminal, in scripts that have no spaces or that run from right to left."""

from collections.abc import Iterator
from dataclasses import dataclass

import regex
from rich.cells import cell_len, chop_cells
from rich.console import Console, ConsoleOptions
from rich.measure import Measurement
from rich.text import Text

from plagdet.reports.wording import isolated, one_line
from plagdet.text.words import UNSPACED

_START_RIGHT_TO_LEFT, _END = "\u2067", "\u2069"
# A line may break after a space, or around a character with the punctuation that clings to it.
_UNBROKEN = regex.compile(
    rf"[\p{{Ps}}\p{{Pi}}]*(?:(?=[{UNSPACED}])\X|[^ {UNSPACED}]+)[\p{{Pe}}\p{{Pf}}\p{{Po}}ー]* ?",
    regex.V1,
)


@dataclass(frozen=True)
class Lines:
    """Someone's text, wrapped so that no line's direction reaches into the cell beside it."""

    text: str
    right_to_left: bool = False

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement(1, cell_len(one_line(self.text)))

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        for line in _wrapped(one_line(self.text), max(options.max_width, 2)):
            if self.right_to_left:
                yield Text(f"{_START_RIGHT_TO_LEFT}{line}{_END}", justify="right")
            else:
                yield Text(isolated(line))


def _wrapped(text: str, width: int) -> Iterator[str]:
    line = ""
    for piece in _UNBROKEN.findall(text):
        for part in chop_cells(piece, width) if cell_len(piece.rstrip()) > width else [piece]:
            if line and cell_len((line + part).rstrip()) > width:
                yield line.rstrip()
                line = ""
            line = (line + part).lstrip()
    yield line.rstrip()
