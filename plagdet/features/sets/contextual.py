"""Sentences, and words in their sentences, that are close for a transformer encoder."""

from functools import cached_property

import numpy as np
from scipy import sparse

from plagdet.arrays import Floats, Ints, chunks, each_once, unit
from plagdet.features.base import FeatureSet, WordGrids
from plagdet.features.collection import Collection
from plagdet.features.geometry import (
    above,
    compacted,
    distinct,
    sample,
    trust,
    whitening,
    without_topic,
)
from plagdet.features.resources import BYTE_SCALE, Resources

_SENTENCES_AT_ONCE = 256


class Contextual(FeatureSet):
    label = "Sentences that say the same"
    languages = "encoded"
    crosses_languages = uses_encoder = True

    def __init__(self, collection: Collection, weights: Floats, resources: Resources) -> None:
        super().__init__(collection, weights, resources)
        self._encoded = resources.encoded(collection.sentence_keys)
        parts = chunks(np.arange(len(self._encoded)), _SENTENCES_AT_ONCE)
        sums = without_topic(
            collection, weights, np.concatenate([*map(self._weighted_sums, parts)])
        )
        some = sample(collection.is_usual_text)
        self.sentences = compacted(sums @ whitening(sums[some], 1 + 300 / len(some)))

    def _weighted_sums(self, sentences: Ints) -> Floats:
        """For consecutive sentences, the sum of each one's words."""
        edges = self.collection.sentence_words[sentences[0] : sentences[-1] + 2]
        weights, edges = self.weights[edges[0] : edges[-1]], edges - edges[0]
        words, halves = zip(*(self._encoded[number] for number in sentences), strict=True)
        adding = sparse.csr_array((weights / BYTE_SCALE, np.arange(len(weights)), edges))
        totals = np.add.reduceat(weights, edges[:-1])[:, None]
        return adding @ np.concatenate(words, dtype=np.float32) + totals * np.array(halves)

    def _vectors(self, words: Ints) -> Floats:
        collection, holders = self.collection, self.collection.sentence_of[words]
        sentences = each_once(holders)
        table = np.concatenate([self._encoded[number].words for number in sentences.tolist()])
        shifts = np.cumsum(collection.lengths[sentences]) - collection.sentence_words[sentences + 1]
        return table[words + shifts[np.searchsorted(sentences, holders)]].astype(np.float32)

    @cached_property
    def word_table(self) -> tuple[Floats, Floats]:
        """The mean word, and the whitening of the words around it."""
        some = sample(self.collection.is_usual_text[self.collection.sentence_of])
        typical = np.concatenate([self._vectors(words) for words in chunks(some, 1024)])
        topic = typical.mean(axis=0) * trust(len(some))
        return topic, whitening(typical - topic, 0.3 + 3000 / len(some))

    def word_matches(self, grids: WordGrids) -> dict[str, Floats]:
        ours, theirs = self._whitened(grids.a), self._whitened(grids.b)
        cosines = ours @ theirs.mT * grids.counted
        close, apart = above(cosines, 0.1), distinct(cosines)
        return {
            "close": np.minimum(close, 0.5),
            "close_other": close * ~grids.same_stem,
            "distinct": apart,
            "distinct_other": apart * ~grids.same_stem,
        }

    def _whitened(self, words: Ints) -> Floats:
        """Passages overlap, so each word is worked out once."""
        (topic, spread), once = self.word_table, each_once(words)
        return unit((self._vectors(once) - topic) @ spread)[np.searchsorted(once, words)]
