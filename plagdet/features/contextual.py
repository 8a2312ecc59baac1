"""Sentences, and words in their sentences, that are close for a transformer encoder."""

from collections import defaultdict

import numpy as np

from plagdet.arrays import Floats, Ints, unit
from plagdet.features.collection import Collection
from plagdet.features.view import Resources, View
from plagdet.progress import tracked


class Contextual(View):
    def __init__(self, collection: Collection, resources: Resources) -> None:
        super().__init__(collection, resources)
        places = defaultdict(list)
        for number, sentence in enumerate(collection.sentence_keys()):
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
            own = vectors - vectors.mean(axis=0) / 2
            own = np.clip(own * _SCALE, -127, 127).round()
            for number in numbers:
                words = slice(*collection.sentence_words[number : number + 2])
                self._words[words] = own
                sums[number] = ~collection.ignored[words] @ vectors
        counted = np.add.reduceat(~collection.ignored, collection.sentence_words[:-1])
        self.sentences, topic = collection.without_topic(sums, counted)
        self._topic = topic * _SCALE / 2

    def word_matches(self, a: Ints, b: Ints) -> dict[str, Floats]:
        ours, theirs = (unit(self._words[words] - self._topic) for words in (a, b))
        close = np.maximum(ours @ theirs.mT - 0.15, 0) / 0.85
        return {"close": close, "other": close * ~self.collection.same_stems(a, b)}


_SCALE = 400
