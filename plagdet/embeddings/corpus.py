"""Text to train on. It is read a file at a time, and only a number for each word is kept."""

import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count, pairwise
from os import PathLike
from pathlib import Path

import numpy as np

from plagdet.arrays import Ints
from plagdet.errors import PlagdetError, UnreadableError
from plagdet.progress import Progress, silent, tracked
from plagdet.reading import limits, read
from plagdet.reading.files import load
from plagdet.reading.formats.plain import decode
from plagdet.reading.sniffing import sniff
from plagdet.reading.submissions.unpacking import Entry, Unpacker
from plagdet.text.words import split_words, with_line_feeds

LONGEST_SECTION = 2_000  # words; gensim would drop all after the 10,000th
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_BLOCK = re.compile(r".{1,500000}\S*", re.DOTALL)  # so that a file's words are never all strings


@dataclass(frozen=True, eq=False)
class Corpus:
    words: list[str]
    """The vocabulary, the most frequent first."""
    ids: Ints
    """The running text, as indices into `words`."""
    edges: Ints
    """Where each section starts, and the last one ends. No context crosses an edge."""

    @classmethod
    def from_texts(cls, texts: Iterable[str]) -> Corpus:
        """A section is what stands between two blank lines."""
        numbers: dict[str, int] = defaultdict(count().__next__)
        running, edges = array("i"), array("q")
        for text in texts:
            for section in _BLANK_LINE.split(with_line_feeds(text)):
                start = len(running)
                for block in _BLOCK.finditer(section):
                    running.extend(map(numbers.__getitem__, split_words(block[0]).keys))
                edges.extend(range(start, len(running), LONGEST_SECTION))
        if not running:
            raise PlagdetError("The text holds no words. Give files or folders with text in them.")
        words, ids = list(numbers), np.asarray(running)
        order = np.argsort(-np.bincount(ids), kind="stable")
        ranks = np.argsort(order).astype(np.int32)
        return cls([words[i] for i in order], ranks[ids], np.array([*edges, len(ids)]))

    @property
    def counts(self) -> Ints:
        return np.bincount(self.ids)

    def without_rare(self, min_count: int, most_words: int) -> Corpus:
        size = min(int((self.counts >= min_count).sum()), most_words)
        if size < 2:
            raise PlagdetError(
                f"The text is too short: it needs two words that occur {min_count} or more times. "
                "Give more text, or lower --min-count."
            )
        kept = np.flatnonzero(self.ids < size)
        return Corpus(self.words[:size], self.ids[kept], np.unique(kept.searchsorted(self.edges)))

    def __iter__(self) -> Iterator[list[str]]:
        """Each section's words."""
        for start, stop in pairwise(self.edges):
            yield [self.words[word] for word in self.ids[start:stop].tolist()]


def read_corpus(
    *paths: str | PathLike[str],
    uploads: Iterable[tuple[str, bytes]] = (),
    skipped: Callable[[UnreadableError], object] | None = None,
    progress: Progress = silent,
) -> Corpus:
    """Read files, folders and ZIPs. A file that cannot be read goes to `skipped`, or is raised.

    `uploads` are the names and contents of files that are in memory.
    """
    named = [Path(path) for path in paths]
    entries = [entry for path in named for entry in _entries(path)]
    entries += [Entry(name, partial(bytes, raw)) for name, raw in uploads]
    return Corpus.from_texts(_texts(entries, named, skipped, progress))


def _texts(
    entries: list[Entry],
    paths: list[Path],
    skipped: Callable[[UnreadableError], object] | None,
    progress: Progress,
) -> Iterator[str]:
    for entry in tracked(entries, len(entries), "Reading", progress):
        for name, raw in Unpacker().files(entry):
            try:
                yield _text(name, raw)
            except UnreadableError as error:
                if skipped is None or Path(name) in paths:  # a file asked for by name must be there
                    raise
                skipped(error)


def _entries(path: Path) -> list[Entry]:
    with limits.refusals_of(path):
        if path.is_dir():
            return [e._replace(path=str(path / e.path)) for e in Unpacker().folder(path)]
    return [Entry(str(path), partial(load, path))]


def _text(name: str, raw: bytes | limits.Refusal) -> str:
    with limits.refusals_of(name):
        if isinstance(raw, limits.Refusal):
            raise raw
        # `read` would hold a corpus to the length of a submission.
        return decode(raw) if raw and sniff(raw, name) == "plain" else read(raw, name).text
