"""Sentences, and words in their sentences, that are close for a transformer encoder."""

import numpy as np
from scipy import sparse

from plagdet.arrays import Floats, chunks, concatenated_ranges, summing, unit
from plagdet.features.collection import Collection
from plagdet.features.geometry import above, distinct, sample, trust, whitening, without_topic
from plagdet.features.view import Resources, View, WordGrids
from plagdet.progress import tracked

_BYTE_SCALE = 400  # a unit vector's components stay well under a third


class Contextual(View):
    def __init__(self, collection: Collection, resources: Resources) -> None:
        super().__init__(collection, resources)
        # A sentence that many have, such as the assignment's, is encoded once.
        twins = collection.twins
        firsts = np.flatnonzero(twins == np.arange(len(twins)))
        lengths, width = collection.lengths[firsts], resources.encoder.width
        starts = np.append(0, np.cumsum(lengths))
        row_of = np.searchsorted(firsts, twins)
        self._rows = concatenated_ranges(starts[row_of], starts[row_of + 1])
        # Bytes, since a large class's word vectors would fill the memory as floats.
        self._words = np.empty((starts[-1], width), np.int8)
        sums = np.empty((len(twins), width), np.float32)
        # Its uses differ in which of their words count.
        weights = sparse.csr_array((collection.rarity, self._rows, collection.sentence_words))
        uses = np.argsort(row_of, kind="stable")

        tasks = chunks(np.arange(len(firsts)), resources.encoder.at_once)
        keys = [[collection.sentence_keys[number] for number in firsts[task]] for task in tasks]
        encoded = tracked(
            resources.word_vectors(keys), len(tasks), "Reading for meaning", resources.progress
        )
        for task, vectors in zip(tasks, map(unit, encoded), strict=True):
            first, stop = task[0], task[-1] + 1
            words, edges = (
                slice(starts[first], starts[stop]),
                starts[first : stop + 1] - starts[first],
            )
            own = uses[slice(*np.searchsorted(row_of, [first, stop], sorter=uses))]
            sums[own] = weights[own][:, words] @ vectors
            # Half of the sentence is taken out, or all its words would look alike.
            halves = summing(edges[:-1], edges[1:], len(vectors)) @ vectors
            halves /= 2 * lengths[task, None]
            vectors -= np.repeat(halves, lengths[task], axis=0)
            vectors *= _BYTE_SCALE
            self._words[words] = np.rint(vectors, out=vectors).clip(-127, 127, out=vectors)

        sums, some = without_topic(collection, sums), sample(collection.fresh)
        self.sentences = sums @ whitening(sums[some], 1 + 300 / len(some))
        some = sample(collection.fresh[collection.sentence_of])
        typical = self._words[self._rows[some]].astype(np.float32)
        self._topic = typical.mean(axis=0) * trust(len(some))
        self._whitening = whitening(typical - self._topic, 0.3 + 3000 / len(some))

    def word_matches(self, grids: WordGrids) -> dict[str, Floats]:
        ours, theirs = (
            unit((self._words[self._rows[words]] - self._topic) @ self._whitening)
            for words in (grids.a, grids.b)
        )
        cosines = ours @ theirs.mT * grids.counted
        close, apart = above(cosines, 0.1), distinct(cosines)
        return {
            "close": np.minimum(close, 0.5),
            "close_other": close * ~grids.same_stem,
            "distinct": apart,
            "distinct_other": apart * ~grids.same_stem,
        }
