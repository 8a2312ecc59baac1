"""The detector's decisions, in the order in which they are taken. Each has its own maxent."""

from collections.abc import Sequence

from plagdet.detection.analysis import Analysis
from plagdet.detection.candidates import Judged
from plagdet.detection.stages.base import Stage, Trial
from plagdet.detection.stages.edge import Edge
from plagdet.detection.stages.join import Join
from plagdet.detection.stages.link import Link
from plagdet.detection.stages.origin import Origin
from plagdet.detection.stages.passage import Passage
from plagdet.detection.stages.screen import Screen
from plagdet.detection.stages.trim import Trim

STAGES: tuple[Stage, ...] = (Link(), Join(), Edge(), Trim(), Screen(), Passage(), Origin())


def through_all_stages(analysis: Analysis, trials: Sequence[Trial]) -> list[Judged]:
    for stage in STAGES:
        trials = stage.apply(analysis, trials)
    return [trial.found for trial in trials]
