"""Which subsets of the feature sets an ablation refits, and what each is compared with."""

from collections.abc import Iterable, Sequence

from plagdet.features.sets import chosen_sets

Subset = tuple[str, ...]
Plan = dict[Subset, Subset | None]

ALL = chosen_sets(None)


def ladder(sets: Subset) -> Plan:
    return {sets[: below + 1]: sets[:below] or None for below in range(len(sets))}


def _alone(sets: Subset) -> Plan:
    return {(name,): None for name in sets}


def _left_out(sets: Subset) -> Plan:
    rests = (tuple(name for name in sets if name != out) for out in sets)
    return {sets: None} | {rest: sets for rest in rests if rest}


PLANS = {"ladder": ladder, "alone": _alone, "left-out": _left_out}


def plan_for(subsets: str | Iterable[str | Sequence[str]], sets: Subset = ALL) -> Plan:
    """Each item names a plan for the `sets`, or is a list, to compare with the list before."""
    plan: Plan = {}
    previous = None
    for item in [subsets] if isinstance(subsets, str) else subsets:
        if isinstance(item, str) and item in PLANS:
            rows = PLANS[item](sets)
        else:
            names = item.split(",") if isinstance(item, str) else item
            subset = chosen_sets(name.strip() for name in names)
            rows, previous = {subset: previous}, subset
        plan |= {subset: plan.get(subset) or against for subset, against in rows.items()}
    if not plan:
        raise ValueError(f"Name at least one of {', '.join(PLANS)}, or a subset.")
    return plan
