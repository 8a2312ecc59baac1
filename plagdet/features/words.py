"""Shared words, weighted by their rarity."""

from plagdet.arrays import Floats
from plagdet.features.collection import Collection
from plagdet.features.geometry import compacted
from plagdet.features.view import Resources, View, WordGrids


class SharedWords(View):
    def __init__(self, collection: Collection, resources: Resources) -> None:
        super().__init__(collection, resources)
        bags = collection.bags(collection.stem_ids, collection.rarity, len(collection.stems))
        self.sentences = compacted(bags)

    def word_matches(self, grids: WordGrids) -> dict[str, Floats]:
        return {"same": grids.same_stem.astype("float32")}
