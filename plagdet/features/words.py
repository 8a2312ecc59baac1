"""Shared words, weighted by their rarity."""

from plagdet.arrays import Floats, Ints
from plagdet.features.collection import Collection
from plagdet.features.view import Resources, View


class SharedWords(View):
    def __init__(self, collection: Collection, resources: Resources) -> None:
        super().__init__(collection, resources)
        self.sentences = collection.bags(
            collection.stem_ids, collection.rarity, len(collection.stems)
        )

    def word_matches(self, a: Ints, b: Ints) -> dict[str, Floats]:
        return {"same": self.collection.same_stems(a, b).astype("float32")}
