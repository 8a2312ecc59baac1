"""Which subsets of the feature sets an ablation refits, and what each is compared with."""

from collections.abc import Iterable, Sequence

from plagdet.features.sets import chosen_sets

Subset = tuple[str, ...]
Plan = dict[Subset, Subset | None]

ALL = chosen_sets(None)
LADDER = [ALL[:size] for size in range(1, len(ALL) + 1)]


def _in_turn(subsets: Sequence[Subset]) -> Plan:
    return dict(zip(subsets, [None, *subsets], strict=False))


PLANS: dict[str, Plan] = {
    "ladder": _in_turn(LADDER),
    "alone": {(name,): None for name in ALL},
    "left-out": {ALL: None} | {tuple(s for s in ALL if s != out): ALL for out in ALL},
}


def plan_for(subsets: str | Iterable[str | Sequence[str]]) -> Plan:
    """Each item names a plan, or lists feature sets. A list is compared with the list before."""
    plan: Plan = {}
    previous = None
    for item in [subsets] if isinstance(subsets, str) else subsets:
        if isinstance(item, str) and item in PLANS:
            rows = PLANS[item]
        else:
            names = item.split(",") if isinstance(item, str) else item
            subset = chosen_sets(name.strip() for name in names)
            rows, previous = {subset: previous}, subset
        plan |= {subset: plan.get(subset) or against for subset, against in rows.items()}
    if not plan:
        raise ValueError(f"Name at least one of {', '.join(PLANS)}, or a subset.")
    return plan
