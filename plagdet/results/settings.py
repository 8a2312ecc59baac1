"""What a check was asked to do, and the limits that every check has."""

from dataclasses import dataclass
from typing import Literal

Situation = Literal["lone-pair", "one-prompt", "own-subjects", "reading-given", "reading-missing"]

SHORTEST_PASSAGE = 8  # honest writers on one subject often share a shorter stretch
TOO_SHORT = f"It is too short to hold a passage. Give a text of at least {SHORTEST_PASSAGE} words."
DEFAULT_THRESHOLD = 0.7
LOWEST_THRESHOLD = 0.2
"""Matches from this probability up are kept, so the threshold can move without a second run."""


@dataclass(frozen=True)
class FalseAlarms:
    """How many honest pairs of one kind a model flagged, in texts that it was not fitted on."""

    kind: Situation
    pairs: int
    thresholds: tuple[float, ...]
    flagged: tuple[int, ...]
    """For each threshold."""


@dataclass(frozen=True)
class Settings:
    threshold: float
    features: tuple[str, ...]
    model: str
    encoder: str | None
    template: str | None = None
    count_quotes: bool = False
    count_references: bool = False
    unused: tuple[str, ...] = ()
    """Feature sets that were asked for, but have nothing for a pair's languages."""
    count_common: bool = False
    false_alarms: tuple[FalseAlarms, ...] = ()
    """What was measured for this model and these feature sets, if anything."""
