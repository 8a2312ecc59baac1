"""What each threshold was measured to cost in false alarms."""


def describe(threshold: float, in_class: bool) -> str:
    return "The false alarms at this threshold have not been measured yet."
