"""Refit the decision on a pair, from labels that do not say where the copy is.

A pair is flagged when its best passage is, so this is a correction to the passage maxent: a factor
on each feature set's evidence, and a bias. A prior holds both near the model that they correct.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize

from plagdet.arrays import Bools, Floats, Ints
from plagdet.detection.maxent import Maxent, Steps
from plagdet.detection.stages import FINDING, JUDGING, through
from plagdet.detection.stages.base import Trial
from plagdet.features.sets import Sets
from plagdet.training.examples import Example

FACTOR_SPREAD, BIAS_SPREAD = 0.25, 2.0  # the prior's standard deviations


@dataclass(frozen=True)
class Evidence:
    """The candidate passages of one example."""

    shares: Floats
    """(candidates, owners of features)"""
    pairs: Ints
    """Each candidate's pair of documents, numbered without gaps."""
    copied: Bools
    """For each of those pairs."""
    class_weight: float


def evidence_in(example: Example, models: Sequence[tuple[Sets, Steps]]) -> list[Evidence | None]:
    analysis, collection = example.analysis, example.analysis.collection
    names = [document.name for document in collection.documents]
    copies = {frozenset((copy.suspect, copy.source)) for copy in example.case.copies}
    trials = [Trial(analysis.only(sets), steps) for sets, steps in models]
    found: list[Evidence | None] = [None] * len(trials)
    for number, judged in enumerate(through([*FINDING, JUDGING[0]], analysis, trials)):
        if len(judged.boxes):
            owners = trials[number].steps["passage"].biases
            zeros = np.zeros(len(judged.boxes))
            shares = np.transpose([zeros + judged.shares[owner] for owner in owners])
            pairs, places = np.unique(
                collection.documents_in(judged.boxes), axis=0, return_inverse=True
            )
            copied = np.array([{names[a], names[b]} in copies for a, b in pairs])
            found[number] = Evidence(shares, places.ravel(), copied, collection.class_weight)
    analysis.release()
    return found


def with_refitted_decision(steps: Steps, evidence: Sequence[Evidence | None]) -> Steps:
    """Lone pairs correct only a lone pair's weights, and classes only a class's."""
    lone = [e for e in evidence if e and not e.class_weight]
    classes = [e for e in evidence if e and e.class_weight]
    maxent = steps["passage"]
    corrections = np.transpose([_correction(side, len(maxent.biases)) for side in (lone, classes)])
    factors = dict(zip(maxent.biases, corrections[:-1], strict=True))

    def corrected(name: str, old: tuple[float, float]) -> tuple[float, float]:
        new = factors[name.partition(".")[0]] * old + corrections[-1] * (name == "shape")
        return round(float(new[0]), 4), round(float(new[1]), 4)

    tables = ({n: corrected(n, w) for n, w in t.items()} for t in (maxent.weights, maxent.biases))
    return steps | {"passage": Maxent(*tables)}


def _correction(evidence: Sequence[Evidence], owners: int) -> Floats:
    """The factors, then the bias. scikit-learn can fit neither this prior nor a best row."""
    unchanged = np.append(np.ones(owners), 0)
    if not evidence:
        return unchanged
    shares = np.concatenate([e.shares for e in evidence], dtype=float)
    firsts = np.cumsum([0, *(len(e.copied) for e in evidence)])
    pairs = np.concatenate([e.pairs + first for e, first in zip(evidence, firsts, strict=False)])
    signs = np.where(np.concatenate([e.copied for e in evidence]), 1, -1)
    spread = np.append(np.full(owners, FACTOR_SPREAD), BIAS_SPREAD)

    def loss(correction: Floats) -> float:
        best = np.full(len(signs), -np.inf)
        np.maximum.at(best, pairs, shares @ correction[:-1] + correction[-1])
        prior = np.square((correction - unchanged) / spread).sum() / 2
        return float(np.logaddexp(0, -signs * best).sum() + prior)

    return minimize(loss, unchanged, bounds=[*[(0, None)] * owners, (None, None)]).x
