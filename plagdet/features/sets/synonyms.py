"""Words, and runs of words, that match through the thesaurus."""

from functools import cached_property
from itertools import chain

import numpy as np
from scipy import sparse

from plagdet.arrays import Floats, running_totals
from plagdet.features.base import FeatureSet, WordGrids
from plagdet.features.collection import Collection
from plagdet.features.geometry import compacted
from plagdet.features.resources import Resources
from plagdet.features.sets.ngrams import in_phrases
from plagdet.features.thesaurus import senses


class Synonyms(FeatureSet):
    label = "Synonyms in the same places"
    languages = "english"

    def __init__(self, collection: Collection, weights: Floats, resources: Resources) -> None:
        super().__init__(collection, weights, resources)
        stems = collection.bags(collection.stem_ids, weights, len(collection.stems))
        self.sentences = compacted((stems @ self.word_table).sorted_indices())

    @cached_property
    def word_table(self) -> sparse.csr_array:
        """(stems, senses). Every stem has a sense of its own too, so that a word matches itself."""
        own = [[-1 - number, *senses(stem)] for number, stem in enumerate(self.collection.stems)]
        counts = np.array([len(numbers) for numbers in own])
        _, columns = np.unique(list(chain.from_iterable(own)), return_inverse=True)
        shares = np.repeat(counts**-0.5, counts).astype(np.float32)
        return sparse.csr_array(
            (shares, columns.astype(np.int32), running_totals(counts).astype(np.int32))
        )

    def word_matches(self, grids: WordGrids) -> dict[str, Floats]:
        stems = self.collection.stem_ids
        (ours, rows), (theirs, columns) = (
            np.unique(stems[w], return_inverse=True) for w in (grids.a, grids.b)
        )
        linked = (self.word_table[ours] @ self.word_table[theirs].T).astype(bool).toarray()
        matches = np.stack([linked[r][:, c] for r, c in zip(rows, columns, strict=True)])
        swapped = matches & ~grids.same_stem
        return {
            "swapped": swapped.astype(np.float32),
            "phrase": in_phrases(matches & grids.counted),
        }
