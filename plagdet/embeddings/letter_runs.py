"""How fastText builds a vector for any word: from the runs of letters in it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from plagdet.arrays import Floats

_LONGEST_WORD = 100


@dataclass(frozen=True, eq=False)
class LetterRuns:
    """gensim does this too, but takes longer to import than a comparison takes to run."""

    buckets: Floats
    """A run's vector is the row that its hash selects."""
    shortest: int
    longest: int

    def __call__(self, words: Sequence[str]) -> Floats:
        vectors = np.zeros((len(words), self.buckets.shape[1]), np.float32)
        for vector, word in zip(vectors, words, strict=True):
            if rows := [_hash(run) % len(self.buckets) for run in self.parts(word)]:
                vector[:] = self.buckets[rows].mean(axis=0)
        return vectors

    def parts(self, word: str) -> list[str]:
        if not any(map(str.isalnum, word)):
            return []
        marked = f"<{word[:_LONGEST_WORD]}>"
        runs = (
            marked[start : start + length]
            for length in range(self.shortest, min(self.longest, len(marked)) + 1)
            for start in range(len(marked) - length + 1)
        )
        return [run for run in runs if run not in ("<", ">")]


def _hash(run: str) -> int:
    """32-bit FNV-1a, over signed bytes as in fastText."""
    value = 2166136261
    for byte in memoryview(run.encode(errors="replace")).cast("b"):
        value = (value ^ byte) * 16777619 & 0xFFFFFFFF
    return value
