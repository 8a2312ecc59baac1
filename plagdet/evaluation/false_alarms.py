"""The rates of false alarms that a model file holds, and the views quote."""

from plagdet.evaluation.metrics import ClassScore
from plagdet.results import DEFAULT_THRESHOLD, LOWEST_THRESHOLD, FalseAlarms, Situation

THRESHOLDS = (LOWEST_THRESHOLD, 0.5, DEFAULT_THRESHOLD, 0.9, 0.99)


def false_alarms(kind: Situation, score: ClassScore) -> FalseAlarms:
    """`score` must be that of texts which the model was not fitted on."""
    return FalseAlarms(kind, score.honest_pairs, THRESHOLDS, tuple(map(score.alarms, THRESHOLDS)))
