"""What a run of pretraining or fine-tuning is given: its settings, and the batch of each step.

Each step's batch and dropout follow from the seed and the step's number alone, so a run that was
interrupted ends with the weights of one that was not.
"""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from typing import Any

import numpy as np

from plagdet.adapting import pretrained
from plagdet.arrays import Ints

BATCH = 32
SORTED_BATCHES = 20  # so many are drawn together and sorted by length, to spare padding


@dataclass(frozen=True)
class Settings:
    start: str | None = pretrained.CHECKPOINT
    """A hub name or a folder. None is from scratch."""
    epochs: int | None = None
    steps: int | None = None
    """If given, it counts instead of `epochs`."""
    learning_rate: float | None = None
    seed: int = 0
    spans: bool = False
    """For pretraining: mask runs of whole words, not single pieces."""


@dataclass(frozen=True)
class Course:
    stage: str
    settings: Settings
    examples: Sequence[Any]
    lengths: tuple[int, ...]
    collate: Callable[[list[Any], np.random.Generator], dict[str, Any]]
    epochs: int
    learning_rate: float
    """This and `epochs` hold where the settings are silent."""
    new_weights: frozenset[str] = frozenset()
    """These learn alone at first, and faster, so that their noise does not undo the others."""

    @property
    def steps(self) -> int:
        per_epoch = ceil(len(self.examples) / BATCH)
        return self.settings.steps or (self.settings.epochs or self.epochs) * per_epoch

    def batch(self, step: int) -> dict[str, Any]:
        seed, (epoch, place) = self.settings.seed, divmod(step, ceil(len(self.examples) / BATCH))
        rows = [self.examples[n] for n in _batches(self.lengths, seed, epoch)[place]]
        return self.collate(rows, np.random.default_rng([seed, step, 1]))

    @property
    def recipe(self) -> str:
        return hashlib.sha256(repr((self.stage, self.settings, self.examples)).encode()).hexdigest()


@lru_cache(1)
def _batches(lengths: tuple[int, ...], seed: int, epoch: int) -> list[Ints]:
    rng = np.random.default_rng([seed, epoch])
    drawn = rng.permutation(len(lengths))
    order = np.lexsort([drawn, np.array(lengths), drawn // (BATCH * SORTED_BATCHES)])
    batches = np.array_split(order, ceil(len(lengths) / BATCH))
    return [batches[number] for number in rng.permutation(len(batches))]
