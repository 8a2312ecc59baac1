"""Which pairs a class's report prints in full, when very many of them share one text."""

from collections import Counter
from collections.abc import Iterable, Iterator

from plagdet.results import Comparison, Passage

MOST_REPEATS = 30

Triple = tuple[str, str, str]


def without_repeats(pairs: Iterable[Comparison]) -> Iterator[Comparison]:
    """Leaves out a pair if most of each of its passages has been printed `MOST_REPEATS` times."""
    printed: Counter[Triple] = Counter()
    worn: set[Triple] = set()
    for pair in pairs:
        passages = [_triples(pair, passage) for passage in pair.passages]
        if any(2 * len(triples & worn) <= len(triples) for triples in passages):
            shown = set[Triple]().union(*passages)
            printed.update(shown)
            worn.update(triple for triple in shown if printed[triple] >= MOST_REPEATS)
            yield pair


def _triples(pair: Comparison, passage: Passage) -> set[Triple]:
    words = pair.suspect.words
    keys = words.keys[words.within(passage.suspect)]
    return set(zip(keys, keys[1:], keys[2:], strict=False))
