"""A collection as its feature sets see it: everything that is computed once."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from plagdet.arrays import Bools, Floats, Ints
from plagdet.detection.origins.excluded import ExcludedMatches
from plagdet.detection.origins.origins import Origins
from plagdet.detection.origins.shared_wording import SharedWording
from plagdet.detection.search.crowds import Crowds, find_crowds
from plagdet.detection.search.exact_runs import LONG_RUN, shared_runs
from plagdet.detection.search.sentence_search import SentenceSearch, search_sentences
from plagdet.detection.slips import shared_slips
from plagdet.features import boxes
from plagdet.features.base import Features, FeatureSet
from plagdet.features.boxes import WordBoxes
from plagdet.features.collection import Collection
from plagdet.features.resources import Resources
from plagdet.features.sets import FEATURE_SETS
from plagdet.workers import Workers


@dataclass(frozen=True, eq=False)
class Analysis:
    collection: Collection
    origins: Origins
    weights: Floats
    """For each word: its rarity, or 0 if it is evidence of nothing."""
    sets: dict[str, FeatureSet]
    search: SentenceSearch
    runs: WordBoxes
    slips: Bools
    crowds: Crowds
    excluded: ExcludedMatches
    shared_wording: SharedWording
    workers: Workers
    measured: dict[str, tuple[Ints, tuple[str, ...], Floats]] = field(default_factory=dict)
    """A stage's rows, features' names and (features, rows), between its fitting and its use."""

    def only(self, names: Iterable[str]) -> Analysis:
        """What the analysis would have been with these feature sets alone."""
        sets = {name: self.sets[name] for name in names}
        if sets == self.sets:
            return self
        return replace(
            self, sets=sets, measured={}, runs=self.runs if _has_runs(sets) else boxes.NONE
        )

    def spread[R](self, work: Callable[..., R], items: Sequence[Any], *shared: Any) -> list[R]:
        """`work(analysis, *shared, item)` for each item, on the workers."""
        if len(items) == 1 or self.workers == Workers():
            return [work(self, *shared, item) for item in items]
        return list(self.workers.map(work, items, self._without_workers, *shared))

    @cached_property
    def _without_workers(self) -> Analysis:
        """One object for all stages, so that a cluster is sent it once."""
        return replace(self, workers=Workers())

    @cached_property
    def long_runs(self) -> WordBoxes:
        """Honest texts share many shorter ones, so only these are searched around."""
        return WordBoxes(self.runs[boxes.sizes(self.runs)[:, 0] >= LONG_RUN])

    def release(self) -> None:
        """Free what is large and quick to make again."""
        self.shared_wording.release()
        for feature_set in self.sets.values():
            feature_set.release()

    def background(self, name: str, sentences: Ints, partners: Ints) -> Features:
        """How close these sentences come to texts other than their partners'."""
        known = {
            column.partition(".")[2]: values[sentences]
            for column, values in self.search.sentences.items()
            if column.startswith(f"{name}.")
        }
        works = self.collection.work_of[self.collection.document_of[partners]]
        is_closest = known.pop("closest_document") == works
        first, second = known.pop("first_window"), known.pop("second_window")
        return known | {"rival_window": np.where(is_closest, second, first)}


def analyse(
    collection: Collection, origins: Origins, names: Iterable[str], resources: Resources
) -> Analysis:
    weights = collection.rarity * ~origins.ignored
    sets = {name: FEATURE_SETS[name](collection, weights, resources) for name in names}
    crowds = find_crowds(collection, origins.ignored & ~origins.words.quoted)
    runs = shared_runs(collection, origins.ignored, crowds) if _has_runs(sets) else boxes.NONE
    search = search_sentences(collection, sets, crowds, resources)
    return Analysis(
        collection,
        origins,
        weights,
        sets,
        search,
        runs,
        shared_slips(collection, origins.ignored),
        crowds,
        ExcludedMatches(collection, origins),
        SharedWording(collection, origins),
        resources.workers,
    )


def _has_runs(sets: dict[str, FeatureSet]) -> bool:
    return any(feature_set.proposes_runs for feature_set in sets.values())
