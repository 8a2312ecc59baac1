"""Words that are close as static vectors."""

import numpy as np

from plagdet.arrays import Floats, unit
from plagdet.features.collection import Collection
from plagdet.features.geometry import above, distinct, without_topic
from plagdet.features.view import Resources, View, WordGrids


class StaticEmbeddings(View):
    def __init__(self, collection: Collection, resources: Resources) -> None:
        super().__init__(collection, resources)
        vectors = resources.static_vectors(collection.vocabulary)
        known = vectors.any(axis=1, keepdims=True)  # words without a vector must not look alike
        vectors -= vectors.sum(axis=0) / (int(known.sum()) + 20)
        vectors *= known
        self._vectors = vectors = unit(vectors)
        bags = collection.bags(collection.ids, collection.rarity, len(vectors))
        self.sentences = without_topic(collection, bags @ self._vectors)

    def word_matches(self, grids: WordGrids) -> dict[str, Floats]:
        ours, theirs = (self._vectors[self.collection.ids[words]] for words in (grids.a, grids.b))
        cosines = ours @ theirs.mT * grids.counted
        return {
            "close": np.minimum(above(cosines, 0.15), 0.5),
            "distinct_other": distinct(cosines) * ~grids.same_stem,
        }
