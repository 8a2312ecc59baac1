"""Sentences, and words in their sentences, that are close for a transformer encoder."""

from collections import defaultdict

import numpy as np

from plagdet.arrays import Floats, unit
from plagdet.features.collection import Collection
from plagdet.features.geometry import above, distinct, sample, trust, whitening, without_topic
from plagdet.features.view import Resources, View, WordGrids
from plagdet.progress import tracked

_BYTE_SCALE = 400  # a unit vector's components stay well under a third


class Contextual(View):
    def __init__(self, collection: Collection, resources: Resources) -> None:
        super().__init__(collection, resources)
        places = defaultdict(list)
        for number, sentence in enumerate(collection.sentence_keys):
            places[sentence].append(number)
        width = resources.encoder.width
        sums = np.zeros((len(collection.lengths), width), np.float32)
        # Bytes, since a large class's word vectors would fill the memory as floats.
        self._words = np.zeros((len(collection.ids), width), np.int8)

        encoded = resources.encoder.encode(list(places), resources.jobs)
        encoded = tracked(encoded, len(places), "Reading for meaning", resources.progress)
        for numbers, vectors in zip(places.values(), encoded, strict=True):
            vectors = unit(vectors)
            # Half of the sentence is taken out, or all its words would look alike.
            own = np.rint((vectors - vectors.mean(axis=0) / 2) * _BYTE_SCALE).clip(-127, 127)
            for number in numbers:
                inside = slice(*collection.sentence_words[number : number + 2])
                self._words[inside], sums[number] = own, collection.rarity[inside] @ vectors

        sums, some = without_topic(collection, sums), sample(collection.fresh)
        self.sentences = sums @ whitening(sums[some], 1 + 300 / len(some))
        words = self._words[sample(collection.fresh[collection.sentence_of])].astype(np.float32)
        self._topic = words.mean(axis=0) * trust(len(words))
        self._whitening = whitening(words - self._topic, 0.3 + 3000 / len(words))

    def word_matches(self, grids: WordGrids) -> dict[str, Floats]:
        ours, theirs = (
            unit((self._words[words] - self._topic) @ self._whitening)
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
