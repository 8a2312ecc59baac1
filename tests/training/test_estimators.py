import random

import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_val_score

import plagdet
from plagdet.corpora import PAIRS
from plagdet.evaluation import textbook
from plagdet.features.thesaurus import are_synonyms
from plagdet.training.estimators import (
    FeatureSet,
    PairClassifier,
    analyse_pairs,
    graded_maxent,
    load_pairs,
    textbook_maxent,
)
from plagdet.training.indicators import indicators as indicators_of

COPY = PAIRS / "susp/1-verbatim.txt", PAIRS / "src/source-1.txt"
HONEST = PAIRS / "susp/7-honest-same-topic.txt", PAIRS / "src/source-7.txt"


def indicators(*texts):
    return set(indicators_of(*map(plagdet.Document.from_text, texts)))


def test_the_classifier_gives_the_detectors_own_probability(analysed):
    X, y, _ = analysed
    fitted = PairClassifier().fit(X, y)
    pair = PAIRS / "susp/4-reworded.txt", PAIRS / "src/source-4.txt"
    expected = plagdet.compare(*pair, model=fitted.model_).probability
    assert fitted.predict_proba([pair])[0, 1] == pytest.approx(expected)
    assert fitted.predict([COPY, HONEST]).tolist() == [True, False]


@pytest.mark.parametrize(("copied", "honest"), [("copied", "none"), ("yes", "no"), ("q", "p")])
def test_labels_mean_what_they_say_however_they_sort(analysed, copied, honest):
    X, y, _ = analysed
    fitted = PairClassifier(["words"]).fit(X, [copied if label else honest for label in y])
    assert fitted.predict([COPY, HONEST]).tolist() == [copied, honest]
    assert fitted.classes_[fitted.predict_proba([COPY]).argmax()] == copied


def test_the_shipped_weights_are_not_used_on_other_vectors(tmp_path):
    (file := tmp_path / "own.txt").write_text("the 1 0 2\nand 0 1 1\n")
    X = analyse_pairs([COPY, HONEST], ["embeddings"], vectors=file)
    with pytest.raises(plagdet.PlagdetError, match="other vectors"):
        PairClassifier(["embeddings"]).fit(X, [True, False])


def test_cross_validation_and_grid_search_just_work(analysed):
    X, y, groups = analysed
    scores = cross_val_score(PairClassifier(), X, y, cv=2, scoring="roc_auc", error_score="raise")
    assert scores.mean() > 0.7
    search = GridSearchCV(PairClassifier(), {"threshold": [0.5, 1.1]}, cv=GroupKFold(2))
    assert search.fit(X, y, groups=groups).best_params_ == {"threshold": 0.5}


def test_a_feature_set_takes_texts_paths_and_data_frames():
    texts = [[path.read_text("utf-8") for path in pair] for pair in (COPY, HONEST)]
    transformer = FeatureSet("ngrams").set_output(transform="pandas")
    table = transformer.fit_transform(pd.DataFrame(texts))
    assert table.equals(transformer.transform([COPY, HONEST]))
    assert table["ngrams.top_cosine"][0] > 0.9 > 0.3 > table["ngrams.top_cosine"][1]


def test_graded_labels_get_a_probability_for_each_level(labelled):
    X, y, _ = load_pairs(labelled, ["words", "ngrams"], graded=True)
    fitted = graded_maxent(["words", "ngrams"]).fit(X[1:], y[1:])
    assert fitted.classes_.tolist() == ["cut", "heavy", "light", "none"]
    assert fitted.predict([COPY]).tolist() == ["cut"]


def test_the_textbook_has_an_indicator_for_each_thing_shared():
    assert indicators("Big red cars stall.", "A large red car") == {
        "any word in common",
        "word: red",
        "synonym word: big",
        "synonym word: cars",
        "synonym n-gram: big red",
        "synonym n-gram: red cars",
        "synonym n-gram: big red cars",
    }
    assert indicators("violin", "potato") == set()


@pytest.mark.parametrize("seed", range(10))
def test_the_textbooks_ngrams_are_those_of_a_plain_search(seed):
    rng = random.Random(seed)
    a, b = (rng.choices(["big", "large", "car", "auto", "the", "river"], k=12) for _ in "ab")
    expected = set()
    for n in (2, 3):
        theirs = [b[j : j + n] for j in range(len(b) - n + 1)]
        for gram in (a[i : i + n] for i in range(len(a) - n + 1)):
            if any(all(map(are_synonyms, gram, other, strict=False)) for other in theirs):
                expected.add(f"{'' if gram in theirs else 'synonym '}n-gram: {' '.join(gram)}")
    assert {name for name in indicators(" ".join(a), " ".join(b)) if "n-gram" in name} == expected


def test_the_textbook_learns_the_very_words_that_it_saw_copied():
    X = [("violin", "violin"), ("potato", "potato")] * 5
    fitted = textbook_maxent().fit(X, [True, False] * 5)
    heaviest = textbook.heaviest(fitted, fitted[0].transform(X))
    assert heaviest.feature.iloc[[0, -1]].tolist() == ["word: violin", "word: potato"]
    assert fitted.predict_proba([("river", "river")])[0, 1] == pytest.approx(0.5, abs=0.02)
