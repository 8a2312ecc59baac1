"""Documents of 500 words to fill an archive: real text first, then text from a seeded generator."""

import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, zip_longest
from pathlib import Path

WORDS = 500
CONTEXT = 2  # words that the next one depends on


def filler(bench: Path, seed: int = 0) -> Iterator[str]:
    """The essays of the untouched classes, then the textbooks in pieces, then no end of others."""
    classes = sorted(folder for folder in (bench / "classes").iterdir() if folder.name != "planted")
    essays = [[f.read_text("utf-8") for f in sorted((c / "essays").iterdir())] for c in classes]
    books = [_pieces(book) for book in sorted((bench.parent / "prose").glob("*.txt"))]
    for subjects in (essays, books):
        yield from (text for texts in zip_longest(*subjects) for text in texts if text)

    # Each document keeps to one subject, so that it has close neighbours as real work has.
    chains = [_chain(" ".join(texts).split()) for texts in (*essays, *books)]
    chance = random.Random(seed)
    for number in count():
        yield _generated(*chains[number % len(chains)], chance)


def _pieces(book: Path) -> list[str]:
    words = book.read_text("utf-8").split()
    return [" ".join(words[at : at + WORDS]) for at in range(0, len(words) - WORDS + 1, WORDS)]


def _chain(words: list[str]) -> tuple[list[tuple[str, ...]], dict[tuple[str, ...], list[str]]]:
    """The contexts that end a sentence, and the words that follow each context."""
    followers, ring = defaultdict(list), words + words[:CONTEXT]
    for at in range(len(words)):
        followers[tuple(ring[at : at + CONTEXT])].append(ring[at + CONTEXT])
    return [context for context in followers if context[-1].endswith(".")], followers


def _generated(openings: list, followers: dict, chance: random.Random) -> str:
    words = list(chance.choice(openings))
    for _ in range(WORDS):
        words.append(chance.choice(followers[tuple(words[-CONTEXT:])]))
    return " ".join(words[CONTEXT:])
