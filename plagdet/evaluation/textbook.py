"""The textbook's maxent as a baseline, and what it learns."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
from sklearn.pipeline import Pipeline

from plagdet.errors import PlagdetError
from plagdet.evaluation.outcomes import Outcome, truths
from plagdet.training.corpora.cases import Case
from plagdet.training.corpora.groups import Split
from plagdet.training.indicators import ANY_WORD, indicator_maxent, indicators


def textbook_outcomes(splits: list[Split]) -> tuple[list[Outcome], pd.DataFrame]:
    cases = [*splits[0].fitted_on, *splits[0].tested_on]
    if any(case.is_class for case in cases):
        raise PlagdetError("The textbook maxent takes pairs, not classes. Give a corpus of pairs.")
    shared = {case: indicators(*case.documents) for case in cases}

    def fit(cases: list[Case]) -> Any:
        x, y = [shared[case] for case in cases], [bool(case.copies) for case in cases]
        return indicator_maxent().fit(x, y)

    results = []
    for fitted_on, tested_on in splits:
        probabilities = fit(fitted_on).predict_proba([shared[case] for case in tested_on])[:, 1]
        for case, probability in zip(tested_on, probabilities.tolist(), strict=True):
            ((truth, _),) = truths(case)
            results.append(truth._replace(probability=probability, flagged=probability >= 0.5))
    learned = cases if len(splits) > 1 else splits[0].fitted_on
    return results, heaviest(fit(learned), [shared[case] for case in learned])


def heaviest(fitted: Pipeline, seen: Sequence[Sequence[str]], count: int = 10) -> pd.DataFrame:
    """The features that speak most for copying, then those that speak most against it.

    Hashing forgets names, so they come from the indicators that were `seen`.
    """
    names = sorted({name for pair in seen for name in pair})
    weights = fitted[-2].transform([name] for name in names or [ANY_WORD]) @ fitted[-1].coef_[0]
    table = pd.DataFrame({"feature": names or [ANY_WORD], "weight": weights})
    ranked = table.sort_values("weight", ascending=False, kind="stable")
    ends = ranked[ranked.weight > 0].head(count), ranked[ranked.weight < 0].tail(count)
    return pd.concat(ends, ignore_index=True)
