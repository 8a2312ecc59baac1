"""The detector's decisions, in the order in which they are taken. Each has its own maxent."""

from collections.abc import Sequence
from typing import Any

from plagdet.detection.analysis import Analysis
from plagdet.detection.stages.base import Stage, Trial
from plagdet.detection.stages.edge import Edge
from plagdet.detection.stages.join import Join
from plagdet.detection.stages.link import Link
from plagdet.detection.stages.origin import Origin
from plagdet.detection.stages.passage import Passage
from plagdet.detection.stages.pool import Pool
from plagdet.detection.stages.screen import Screen
from plagdet.detection.stages.second_look import Rest, Whole
from plagdet.detection.stages.trim import Trim

STAGES: tuple[Stage, ...] = (
    Link(),
    Join(),
    Edge(),
    Trim(),
    Screen(),
    Passage(),
    Pool(),
    Origin(),
    Whole(),
    Rest(),
)


_PASSAGE = [type(stage) for stage in STAGES].index(Passage)
FINDING, JUDGING = STAGES[:_PASSAGE], STAGES[_PASSAGE:]


def through(stages: Sequence[Stage], analysis: Analysis, trials: Sequence[Trial]) -> list[Any]:
    """What each trial has found after these stages."""
    for stage in stages:
        trials = stage.apply(analysis, trials)
    return [trial.found for trial in trials]
