"""A collection as its feature sets see it: everything that is computed once."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from plagdet.arrays import Ints
from plagdet.detection.survey import Survey, survey
from plagdet.features.collection import Collection
from plagdet.features.sets import FEATURE_SETS
from plagdet.features.view import Features, Resources, View
from plagdet.workers import Workers

R = TypeVar("R")


@dataclass(frozen=True)
class Analysis:
    collection: Collection
    views: dict[str, View]
    survey: Survey
    runs: dict[str, Ints]
    workers: Workers

    def only(self, sets: Iterable[str]) -> "Analysis":
        """What the analysis would have been with these feature sets alone."""
        return replace(self, views={name: self.views[name] for name in sets})

    def spread(self, work: Callable[..., R], items: Sequence[Any], *shared: Any) -> list[R]:
        """`work(analysis, *shared, item)` for each item, on the workers."""
        workers = self.workers if len(items) > 1 else Workers()
        return list(workers.map(work, items, self._as_workers_see_it, *shared))

    @cached_property
    def _as_workers_see_it(self) -> "Analysis":
        """One object for all steps, so that a cluster is sent it once."""
        return replace(self, workers=Workers())

    @property
    def all_runs(self) -> Ints:
        return np.vstack(
            [np.empty((0, 4), np.int64), *(self.runs[n] for n in self.views if n in self.runs)]
        )

    def background(self, name: str, sentences: Ints, partners: Ints) -> Features:
        """How close these sentences come to texts other than their partners'."""
        known = {
            column.partition(".")[2]: values[sentences]
            for column, values in self.survey.sentences.items()
            if column.startswith(f"{name}.")
        }
        is_closest = known.pop("closest_document") == self.collection.document_of[partners]
        first, second = known.pop("first_window"), known.pop("second_window")
        return known | {"rival_window": np.where(is_closest, second, first)}


def analyse(collection: Collection, sets: Iterable[str], resources: Resources) -> Analysis:
    views = {name: FEATURE_SETS[name](collection, resources) for name in sets}
    runs = {name: found for name, view in views.items() if (found := view.runs()) is not None}
    return Analysis(
        collection, views, survey(collection, views, resources), runs, resources.workers
    )
