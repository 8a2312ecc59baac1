"""WordNet's senses, by stem. `scripts/build_thesaurus.py` builds the table."""

import gzip
from functools import cache, lru_cache
from pathlib import Path

from plagdet.text.stems import stem

TABLE = Path(__file__).parent / "data" / "thesaurus.tsv.gz"


@cache
def _table() -> dict[str, str]:
    cells = gzip.decompress(TABLE.read_bytes()).decode().replace("\n", "\t").split("\t")
    return dict(zip(cells[::2], cells[1::2], strict=True))


@lru_cache(maxsize=50_000)
def senses(word_stem: str) -> tuple[int, ...]:
    """The numbers of the senses that this stem shares with others."""
    return tuple(map(int, _table().get(word_stem, "").split()))


def are_synonyms(first: str, second: str) -> bool:
    """Whether two match keys share a sense, or are forms of one word."""
    one, other = stem(first), stem(second)
    return one == other or not set(senses(one)).isdisjoint(senses(other))
