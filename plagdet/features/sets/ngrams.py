"""Shared runs of words, and of characters inside words."""

import zlib
from functools import cached_property

import numpy as np
from scipy import sparse

from plagdet.arrays import Bools, Floats, ngram_hashes, unit
from plagdet.features.base import FeatureSet, WordGrids
from plagdet.features.collection import Collection
from plagdet.features.geometry import above, compacted
from plagdet.features.resources import Resources

_SPELLING_SIZE = 128


class SharedNgrams(FeatureSet):
    label = "The same runs of words"
    is_wording = proposes_runs = True

    def __init__(self, collection: Collection, weights: Floats, resources: Resources) -> None:
        super().__init__(collection, weights, resources)
        bags = [_ngram_bags(collection, weights, n) for n in (2, 3)]
        self.sentences = compacted(sparse.hstack(bags, "csr"))

    def word_matches(self, grids: WordGrids) -> dict[str, Floats]:
        ids = self.collection.ids
        spelling = self.word_table[ids[grids.a]] @ self.word_table[ids[grids.b]].mT
        return {
            "phrase": in_phrases(grids.same_stem),
            "spelling": above(spelling, 0.35),
        }

    @cached_property
    def word_table(self) -> Floats:
        """Each word's letter trigrams, hashed. A typo or another ending changes only a few."""
        vectors = np.zeros((len(self.collection.vocabulary), _SPELLING_SIZE), np.float32)
        for row, key in zip(vectors, self.collection.vocabulary, strict=True):
            padded = f"<{key}>".encode()
            for start in range(len(padded) - 2):
                row[zlib.crc32(padded[start : start + 3]) % _SPELLING_SIZE] = 1
        return unit(vectors)


def _ngram_bags(collection: Collection, words: Floats, n: int) -> sparse.csr_array:
    """Each sentence's n-grams, weighted by the rarity of their words and of the whole."""
    columns = np.unique(ngram_hashes(collection.stem_ids, n), return_inverse=True)[1]
    counts = np.bincount(columns, collection.is_usual_text[collection.sentence_of[: len(columns)]])
    rarity = np.convolve(words, np.ones(n, np.float32) / n, "valid")
    weights = np.sqrt(rarity / np.maximum(counts[columns] - 1, 1) ** 0.5, dtype=np.float32)
    return collection.bags(columns, weights, len(counts))


def in_phrases(matches: Bools) -> Floats:
    """The matches whose neighbour on either side matches too."""
    pairs = matches[:, 1:, 1:] & matches[:, :-1, :-1]
    kept = np.zeros_like(matches)
    kept[:, 1:, 1:] = pairs
    kept[:, :-1, :-1] |= pairs
    return kept.astype(np.float32)
