"""Words that are close as static vectors."""

import numpy as np

from plagdet.arrays import Floats, Ints, unit
from plagdet.features.collection import Collection
from plagdet.features.view import Resources, View


class StaticEmbeddings(View):
    def __init__(self, collection: Collection, resources: Resources) -> None:
        super().__init__(collection, resources)
        vectors = resources.encoder.static_vectors(collection.vocabulary)
        self._vectors = unit(vectors - vectors.mean(axis=0))
        bags = collection.bags(collection.ids, collection.rarity, len(vectors))
        self.sentences = collection.without_topic(bags @ self._vectors, bags.sum(axis=1))[0]

    def word_matches(self, a: Ints, b: Ints) -> dict[str, Floats]:
        ids = self.collection.ids
        close = np.maximum(self._vectors[ids[a]] @ self._vectors[ids[b]].mT - 0.15, 0) / 0.85
        return {"close": close, "other": close * ~self.collection.same_stems(a, b)}
