"""Every way of scoring a pair runs the same detector."""

import numpy as np
import pytest

import plagdet
from plagdet.corpora import PAIRS, TRANSLATED
from plagdet.detection.model import load_model
from plagdet.evaluation.outcomes import outcomes
from plagdet.features.base import FeatureSet
from plagdet.features.sets import FEATURE_SETS, chosen_sets
from plagdet.reading import Batch
from plagdet.reading.pan import read_pairs
from plagdet.results import LOWEST_THRESHOLD
from plagdet.training.corpora.cases import labelled_pair
from plagdet.training.estimators import PairClassifier
from plagdet.training.train import train
from plagdet.training.trainer import trainer_for

LADDER = PAIRS.with_name("ladder")
SAMPLES = [
    *read_pairs(PAIRS / "pairs", PAIRS / "src", PAIRS / "susp"),
    *((LADDER / f"{name}-suspect.txt", LADDER / f"{name}-source.txt") for name in FEATURE_SETS),
    (TRANSLATED / "suspect.txt", TRANSLATED / "source.txt"),
]


@pytest.mark.parametrize("paths", SAMPLES, ids=lambda paths: paths[0].stem)
def test_compare_a_scan_of_two_the_estimator_and_the_benchmarks_agree(paths):
    pair = [plagdet.read(path) for path in paths]
    expected = plagdet.compare(*pair).probability

    (scanned,) = plagdet.scan(Batch(tuple(pair))).comparisons
    estimator = PairClassifier()
    vars(estimator).update(model_=load_model(), copied_column_=1)
    trainer = trainer_for([], chosen_sets(None))
    (prepared,) = trainer.prepared([labelled_pair("", *pair, copied=True)])
    (outcome,) = outcomes(prepared, trainer.judge(load_model(), trainer.sets))

    found = scanned.probability, estimator.predict_proba([pair])[0, 1], outcome.probability
    # Below the lowest threshold, only the last two keep a match.
    assert [p * (p >= LOWEST_THRESHOLD) for p in found] == pytest.approx([expected] * 3, abs=1e-4)


def test_a_model_for_one_subset_has_its_features_alone_and_the_shipped_pooling():
    model = train(PAIRS, features=["words", "synonyms"]).model
    steps = model.steps(model.sets)
    owners = {name.partition(".")[0] for name in steps["passage"].weights}
    assert owners == {"shape", "words", "synonyms"}
    assert steps["pool"] == load_model().steps(model.sets)["pool"]
    assert model.false_alarms == ()


def test_models_fitted_side_by_side_are_those_fitted_alone():
    sets = "words", "ngrams"
    alone, together = (train(PAIRS, features=own).model.steps(sets) for own in (sets, None))
    for stage, maxent in alone.items():
        assert together[stage].weights.keys() == maxent.weights.keys()
        both = [list(m.weights.values()) for m in (together[stage], maxent)]
        assert np.allclose(*both, atol=0.05)


def test_a_sixth_feature_set_is_one_class_one_row_and_a_refit(monkeypatch):
    class Lengths(FeatureSet):
        label = "Words of the same length"

        def __init__(self, collection, weights, resources):
            super().__init__(collection, weights, resources)
            self.lengths = np.array(list(map(len, collection.vocabulary)))[collection.ids]
            self.sentences = collection.bags(self.lengths, weights, self.lengths.max() + 1)

        def word_matches(self, grids):
            same = self.lengths[grids.a][:, :, None] == self.lengths[grids.b][:, None, :]
            return {"same": same.astype(np.float32)}

    monkeypatch.setitem(FEATURE_SETS, "lengths", Lengths)
    model = train(PAIRS, features=["ngrams", "contextual", "lengths"]).model
    (passage,) = plagdet.compare(*SAMPLES[0], model=model).passages
    assert list(passage.evidence) == ["ngrams", "contextual", "lengths"]
    assert "lengths.cosine" in model.steps(model.sets)["passage"].weights
    assert plagdet.compare(*SAMPLES[0]).flagged
