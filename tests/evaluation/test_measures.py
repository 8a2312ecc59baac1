import math

import numpy as np
import pytest
from sklearn import metrics

from plagdet.evaluation.measures import Measures, estimate
from plagdet.evaluation.metrics import pan_score
from plagdet.evaluation.outcomes import Outcome
from plagdet.results import Passage
from plagdet.text.span import Span
from plagdet.training.corpora.cases import Case, Copy


def outcomes(seed, size=80):
    rng = np.random.default_rng(seed)
    levels = rng.choice(["none", "light", "cut"], size)
    given = np.where(rng.random(size) < 0.6, levels, rng.choice(["none", "cut"], size))
    probabilities = (rng.uniform(0.1, 0.6, size) + 0.3 * (levels != "none")).round(1)
    return [
        Outcome("", "", "", level != "none", level.replace("none", ""), level, p, p >= 0.7, grade)
        for level, p, grade in zip(levels.tolist(), probabilities, given, strict=True)
    ]


def test_the_pan_score_matches_a_worked_example():
    def found(start, end):
        return Passage(Span(start, end), Span(start, end), "verbatim", 1, {})

    copied = Case("", (), (Copy("a", "b", Span(0, 100), Span(0, 100)),))
    clean = Case("", (), ())
    score = pan_score(
        [
            (copied, [found(0, 30), found(80, 120)]),
            (copied, []),
            (clean, [found(0, 9)]),
            (clean, []),
        ]
    )
    # Passages are all, half and not at all right. Copies are half found, in two pieces, and missed.
    assert (score.precision, score.recall, score.granularity) == (0.5, 0.25, 2)
    assert (score.clean_pairs, score.alarms) == (2, 1)
    assert score.plagdet == pytest.approx(1 / 3 / math.log2(3))


@pytest.mark.parametrize("seed", range(10))
def test_any_resample_is_measured_as_scikit_learn_would(seed):
    pairs = outcomes(seed)
    drawn = np.random.default_rng(seed).integers(len(pairs), size=len(pairs))
    ours = Measures(pairs)(np.bincount(drawn, minlength=len(pairs)).astype(float))
    _, _, _, y, kind, level, p, flagged, given, _ = zip(*(pairs[n] for n in drawn), strict=True)
    theirs = {
        "precision": metrics.precision_score(y, flagged),
        "recall": metrics.recall_score(y, flagged),
        "f1": metrics.f1_score(y, flagged),
        "roc_auc": metrics.roc_auc_score(y, p),
        "log_loss": metrics.log_loss(y, p),
        "macro_f1": metrics.f1_score(level, given, average="macro"),
        "recall_of_cut": np.mean(flagged, where=np.array(kind) == "cut"),
    }
    assert {name: ours[name] for name in theirs} == pytest.approx(theirs)


def test_calibration_error_is_the_gap_between_probability_and_frequency():
    pairs = [Outcome("", "", "", n < 2, "", "", 0.25 if n % 2 else 0.75) for n in range(8)]
    assert Measures(pairs)(np.ones(8))["calibration_error"] == pytest.approx((0 + 0.5) / 2)


def test_an_interval_is_as_wide_as_the_binomial_says():
    pairs = [Outcome("", "", "", True, "", "", flagged=n < 200) for n in range(400)]
    found = estimate(pairs).columns()
    assert (found["recall_low"], found["recall_high"]) == pytest.approx((0.451, 0.549), abs=0.01)


def test_a_paired_interval_sees_a_gain_that_separate_intervals_hide():
    before = outcomes(0, 200)
    missed = [pair for pair in before if pair.copied and not pair.flagged][:8]
    after = [p._replace(flagged=p.flagged or any(p is m for m in missed)) for p in before]
    old, new = estimate(before), estimate(after)
    assert new.columns()["f1_low"] < old.columns()["f1_high"]
    assert new.gains_over(old).columns()["f1_gain_low"] > 0
