"""What each threshold was measured to cost in false alarms. `docs/accuracy.md` has the method."""

from plagdet.features.sets import FEATURE_SETS
from plagdet.results import Settings

CLASS_PAIRS, LONE_PAIRS = 36_126, 1_800
FALSE_ALARMS = {0.2: (12, 25), 0.5: (2, 11), 0.7: (1, 7), 0.9: (0, 3), 0.99: (0, 1)}
"""For each threshold, the honest pairs that were flagged: in whole classes, and compared alone."""


def describe(settings: Settings, in_class: bool) -> str:
    """The rate at the nearest measured threshold that is no stricter than this one."""
    measured = [threshold for threshold in FALSE_ALARMS if threshold <= settings.threshold + 1e-9]
    if not measured or settings.model != "default" or len(settings.features) < len(FEATURE_SETS):
        return "False alarms have not been measured for these settings."
    threshold = max(measured)
    alarms = FALSE_ALARMS[threshold][not in_class]
    pairs, where = (CLASS_PAIRS, "in large classes") if in_class else (LONE_PAIRS, "compared alone")
    flagged = f"{alarms} of {pairs:,} honest pairs of English essays were flagged {where}"
    return f"At {threshold:g}, {flagged}."
