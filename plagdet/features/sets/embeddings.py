"""Words that are close as static vectors."""

from functools import cached_property

import numpy as np

from plagdet.arrays import Floats, unit
from plagdet.features.base import FeatureSet, WordGrids
from plagdet.features.collection import Collection
from plagdet.features.geometry import above, compacted, distinct, without_topic
from plagdet.features.resources import Resources


class StaticEmbeddings(FeatureSet):
    label = "Words of similar meaning"
    languages = "encoded"
    uses_encoder = True

    def __init__(self, collection: Collection, weights: Floats, resources: Resources) -> None:
        super().__init__(collection, weights, resources)
        # Without the workers and the progress bar, which cannot be sent to a cluster.
        self._resources = Resources(
            resources.encoder_name, resources.vectors_file, gpu=resources.gpu
        )
        self.word_table = _centred(resources.static_vectors(collection.vocabulary))
        bags = collection.bags(collection.ids, weights, len(self.word_table))
        self.sentences = compacted(without_topic(collection, weights, bags @ self.word_table))

    @cached_property
    def word_table(self) -> Floats:
        return _centred(self._resources.static_vectors(self.collection.vocabulary))

    def word_matches(self, grids: WordGrids) -> dict[str, Floats]:
        ours, theirs = (self.word_table[self.collection.ids[words]] for words in (grids.a, grids.b))
        cosines = ours @ theirs.mT * grids.counted
        return {
            "close": np.minimum(above(cosines, 0.15), 0.5),
            "distinct_other": distinct(cosines) * ~grids.same_stem,
        }


def _centred(vectors: Floats) -> Floats:
    known = vectors.any(axis=1, keepdims=True)  # words without a vector must not look alike
    vectors -= vectors.sum(axis=0) / (int(known.sum()) + 20)
    return unit(vectors * known)
