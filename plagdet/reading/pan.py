"""PAN's list of pairs to compare."""

from pathlib import Path

from plagdet.errors import PlagdetError
from plagdet.reading.files import read_plain


def read_pairs(listing: Path, sources: Path, suspects: Path) -> list[tuple[Path, Path]]:
    """Each line names a suspect file and a source file."""
    pairs = []
    for number, line in enumerate(read_plain(listing, listing.name).splitlines(), 1):
        match line.split():
            case [suspect, source]:
                pairs.append((suspects / suspect, sources / source))
            case [_, *_]:
                raise PlagdetError(
                    f"{listing}, line {number}: give a suspect's file name, then a source's."
                )
    if not pairs:
        raise PlagdetError(f"{listing} is empty. Give a suspect and a source on each line.")
    return pairs
