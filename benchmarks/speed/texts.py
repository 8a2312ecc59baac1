"""Real texts from the benchmark's data, by file name."""

import csv
import random
import re
from bisect import bisect
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, chain, zip_longest
from math import ceil
from pathlib import Path

Texts = dict[str, str]

ESSAY_WORDS, FEWEST_WORDS, MANY_ESSAYS = 450, 350, 2_000
SHORT_WORDS = 60
SETS_WITH_ESSAYS = ("same-topic", "llm-rewrite", "verbatim", "human-paraphrase")


def planted(bench: Path) -> Texts:
    return _essays(bench / "classes" / "planted")


def copies(bench: Path) -> list[tuple[str, str]]:
    """The suspects and sources of `planted`, those that are surest to be found first."""
    listing = (bench / "classes" / "planted" / "copies.csv").read_text("utf-8")
    rows = sorted(csv.DictReader(listing.splitlines()), key=lambda row: row["kind"] != "verbatim")
    return [(row["suspect"], row["source"]) for row in rows]


@cache
def many_essays(bench: Path) -> Texts:
    """Every class's essays, then the other sets' sources, then pieces of the four textbooks."""
    classes = sorted((bench / "classes").iterdir())
    essays = {name: text for folder in classes for name, text in _essays(folder).items()}
    books = [
        _joined(_paragraphs(book), "\n\n") for book in sorted(bench.parent.glob("prose/*.txt"))
    ]
    others = chain(_without_filler(bench), filter(None, chain(*zip_longest(*books))))
    return essays | {f"other-{n}.txt": next(others) for n in range(MANY_ESSAYS - len(essays))}


@cache
def short_texts(bench: Path) -> Texts:
    """Pieces of those essays, as long as a short answer."""
    pieces = (
        " ".join(words[first : first + SHORT_WORDS])
        for words in map(str.split, many_essays(bench).values())
        for first in range(0, len(words) - SHORT_WORDS, SHORT_WORDS)
    )
    return {f"{number}.txt": text for number, text in enumerate(dict.fromkeys(pieces))}


def sample(texts: Texts, pairs: list[tuple[str, str]], size: int) -> tuple[Texts, int]:
    """Some of the texts at random, with their share of the copied pairs; and how many that is."""
    kept = pairs[: ceil(len(pairs) * size / len(texts))]
    names = dict.fromkeys([*chain(*kept), *random.Random(0).sample(sorted(texts), len(texts))])
    return {name: texts[name] for name in list(names)[: max(size, 2)]}, len(kept)


def paragraphs(bench: Path, book: str, words: int) -> list[str]:
    """A textbook's first paragraphs, up to that many words."""
    distinct = _paragraphs(bench.parent / "prose" / f"{book}.txt")
    return distinct[: bisect([*accumulate(len(p.split()) for p in distinct)], words)]


def _essays(folder: Path) -> Texts:
    return {file.name: file.read_text("utf-8") for file in sorted((folder / "essays").iterdir())}


def _without_filler(bench: Path) -> Iterator[str]:
    """These sets use a sentence many times over, which would spare plagdet its encoding."""
    seen: set[str] = set()
    for name in SETS_WITH_ESSAYS:
        for file in sorted((bench / "align" / name / "src").iterdir()):
            sentences = dict.fromkeys(re.split(r"(?<=[.!?])\s+", file.read_text("utf-8").strip()))
            text = next(_joined([s for s in sentences if s not in seen], " "), None)
            seen.update(sentences if text else ())
            yield from [text] if text else ()


def _paragraphs(book: Path) -> list[str]:
    """Without the repeats, which would make a long book cheaper by the word than a short one."""
    return [line for line in dict.fromkeys(book.read_text("utf-8").splitlines()) if line]


def _joined(parts: list[str], between: str) -> Iterator[str]:
    """Runs of whole parts, each as near to an essay's length as they allow."""
    run: list[str] = []
    words = 0
    for part in parts:
        if words >= FEWEST_WORDS and words + len(part.split()) / 2 > ESSAY_WORDS:
            yield between.join(run)
            run, words = [], 0
        run.append(part)
        words += len(part.split())
    if words >= FEWEST_WORDS:
        yield between.join(run)
