"""Shared words, weighted by their rarity."""

from plagdet.arrays import Floats
from plagdet.features.base import FeatureSet, WordGrids
from plagdet.features.collection import Collection
from plagdet.features.geometry import compacted
from plagdet.features.resources import Resources


class SharedWords(FeatureSet):
    label = "The same uncommon words"
    is_wording = True

    def __init__(self, collection: Collection, weights: Floats, resources: Resources) -> None:
        super().__init__(collection, weights, resources)
        bags = collection.bags(collection.stem_ids, weights, len(collection.stems))
        self.sentences = compacted(bags)

    def word_matches(self, grids: WordGrids) -> dict[str, Floats]:
        return {"same": grids.same_stem.astype("float32")}
