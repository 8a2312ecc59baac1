"""Several models' outcomes on the same pairs, as one table."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import pandas as pd
from threadpoolctl import threadpool_limits

from plagdet.evaluation.measures import counts, estimate
from plagdet.evaluation.outcomes import Outcome


def scoreboard(
    results: Mapping[str, Sequence[Outcome]], against: Mapping[str, str], title: str
) -> pd.DataFrame:
    """A row for each corpus and model, named in the column `title`.

    `against` names the model that another's gains are measured from.
    """
    corpora: dict[str, dict[str, list[Outcome]]] = defaultdict(lambda: defaultdict(list))
    for name, outcomes in results.items():
        for outcome in outcomes:
            corpora[outcome.corpus][name].append(outcome)
    rows = []
    for corpus, models in corpora.items():
        with threadpool_limits(1):
            estimates = {name: estimate(outcomes) for name, outcomes in models.items()}
        for name, own in estimates.items():
            row = {"corpus": corpus, title: name, "against": against.get(name, "")}
            gains = own.gains_over(estimates[against[name]]).columns() if name in against else {}
            rows.append(row | counts(models[name]) | own.columns() | gains)
    return pd.DataFrame(rows)
