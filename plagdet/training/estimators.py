"""The feature sets and the detector as scikit-learn transformers and estimators.

`X` holds pairs: a suspect and a source, each a text, a `Path` or a `Document`. Pairs from
`analyse_pairs` or `load_pairs` serve as well, and are not analysed again in every fold.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import FeatureUnion, Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.validation import check_is_fitted
from threadpoolctl import threadpool_limits

from plagdet.arrays import Floats
from plagdet.detection.detector import Detector
from plagdet.detection.model import shipped_for
from plagdet.errors import PlagdetError
from plagdet.features.sets import Sets, chosen_sets
from plagdet.reading import read
from plagdet.results import DEFAULT_THRESHOLD, SHORTEST_PASSAGE, TOO_SHORT
from plagdet.text.document import Document
from plagdet.training.corpora.cases import labelled_pair
from plagdet.training.corpora.groups import groups_of
from plagdet.training.corpora.loading import Corpora, load_corpora
from plagdet.training.corpora.pair_lists import HONEST, level_of
from plagdet.training.decision import evidence_in, with_refitted_decision
from plagdet.training.examples import PreparedCase
from plagdet.training.indicators import indicator_maxent, indicators
from plagdet.training.pair_features import pair_features
from plagdet.training.trainer import FLOOR, trainer_for


def analyse_pairs(
    X: Any, features: Sequence[str] | None = None, **resources: Any
) -> list[PreparedCase]:
    """`resources` are `encoder`, `vectors`, `jobs` and `progress`, as for `train`."""
    sets, pairs = chosen_sets(features), _pairs(X)
    if all(
        isinstance(p, PreparedCase) and set(sets) <= set(p.detector.settings.features)
        for p in pairs
    ):
        return pairs
    cases = [labelled_pair("", *_documents(pair), copied=False) for pair in pairs]
    return trainer_for(cases, sets, **resources).prepared(cases)


def load_pairs(
    corpora: Corpora, features: Sequence[str] | None = None, graded: bool = False, **resources: Any
) -> tuple[list[PreparedCase], np.ndarray, list[int]]:
    """`X`, `y` and `groups`. `y` says whether each pair holds a copy or, if `graded`, its level."""
    cases = load_corpora(corpora)
    if any(case.is_class for case in cases):
        raise PlagdetError("The estimators take pairs, not whole classes. Give a corpus of pairs.")
    if graded and not all(case.level for case in cases):
        raise PlagdetError("Not every pair has a level. Give a corpus with graded labels.")
    y = np.array([case.level if graded else bool(case.copies) for case in cases])
    return (
        trainer_for(cases, chosen_sets(features), **resources).prepared(cases),
        y,
        groups_of(cases),
    )


def _pairs(X: Any) -> list:
    return list(X.to_numpy() if hasattr(X, "to_numpy") else X)


def _documents(
    pair: PreparedCase | Iterable[str | PathLike[str] | Document],
) -> tuple[Document, Document]:
    def document(text: str | PathLike[str] | Document) -> Document:
        if isinstance(text, str):
            return Document.from_text(text)
        return text if isinstance(text, Document) else read(text)

    suspect, source = pair.case.documents if isinstance(pair, PreparedCase) else map(document, pair)
    if not (len(suspect.words) and len(source.words)):
        raise PlagdetError("A pair has a text without words. Remove that pair.")
    return replace(suspect, author=None), replace(source, author=None)


class FeatureSet(TransformerMixin, BaseEstimator):
    """One feature set's feature_set of each pair, as a few numbers."""

    def __init__(self, name: str = "words") -> None:
        self.name = name

    def fit(self, X: Any, y: Any = None) -> Self:
        (first,) = analyse_pairs(_pairs(X)[:1], [self.name])
        self.names_ = list(pair_features(first, self.name))
        return self

    def transform(self, X: Any) -> Floats:
        examples = analyse_pairs(X, [self.name])
        with threadpool_limits(1):
            return np.array([[*pair_features(e, self.name).values()] for e in examples])

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        check_is_fitted(self)
        return np.array(self.names_, object)


class Indicators(TransformerMixin, BaseEstimator):
    """The names of the textbook's indicators that hold for each pair, for a `FeatureHasher`."""

    def fit(self, X: Any, y: Any = None) -> Self:
        return self

    def transform(self, X: Any) -> list[list[str]]:
        return [indicators(*_documents(pair)) for pair in _pairs(X)]


class PairClassifier(ClassifierMixin, BaseEstimator):
    """The detector. Fitting corrects its decision, as `train` does with labelled pairs."""

    def __init__(
        self, features: Sequence[str] | None = None, threshold: float = DEFAULT_THRESHOLD
    ) -> None:
        self.features, self.threshold = features, threshold

    def fit(self, X: Any, y: Any) -> Self:
        """The labels are read as in a CSV. Of two unknown ones, the last in order means copied."""
        self.classes_, labels = np.unique(y, return_inverse=True)
        if len(self.classes_) != 2:
            raise ValueError("PairClassifier needs two labels. For more, use graded_maxent.")
        first, second = (level_of(str(label)) for label in self.classes_)
        self.copied_column_ = int(first in (HONEST, None) and second != HONEST)
        sets = chosen_sets(self.features)
        pairs = _as_shipped(X, sets)
        blank, evidence = pairs[0].detector.model, []
        steps = shipped_for(blank.encoder, sets).steps(sets)
        with threadpool_limits(1):
            for pair, copied in zip(pairs, labels == self.copied_column_, strict=True):
                for example in (e for e in pair.examples if e.analysis.sets.keys() >= set(sets)):
                    (found,) = evidence_in(example, [(sets, steps)])
                    evidence += [replace(found, copied=np.array([copied]))] if found else []
            steps = with_refitted_decision(steps, evidence)
        self.model_ = replace(blank, subsets={sets: steps})
        return self

    def predict_proba(self, X: Any) -> Floats:
        check_is_fitted(self)
        detector, prepared = (
            Detector.of(self.model_, threshold=FLOOR),
            _as_shipped(X, self.model_.sets),
        )
        for number, pair in enumerate(prepared):
            if min(len(document.words) for document in pair.case.documents) < SHORTEST_PASSAGE:
                raise PlagdetError(
                    f"A text of the pair at index {number} cannot be judged. {TOO_SHORT}"
                )
        with threadpool_limits(1):
            pairs = [pair.judged_by(detector)[0] for pair in prepared]
        both = np.array([[1 - pair.probability, pair.probability] for pair in pairs])
        return both if self.copied_column_ else both[:, ::-1]

    def predict(self, X: Any) -> np.ndarray:
        copied = self.predict_proba(X)[:, self.copied_column_] >= self.threshold
        return self.classes_[np.where(copied, self.copied_column_, 1 - self.copied_column_)]


def _as_shipped(X: Any, sets: Sets) -> list[PreparedCase]:
    pairs = analyse_pairs(X, sets)
    models = (pair.detector.model for pair in pairs)
    if not all(model.reads_as(shipped_for(model.encoder, sets), sets) for model in models):
        raise PlagdetError(
            "PairClassifier corrects the shipped model, which was fitted for another encoder or "
            "other vectors. Analyse the pairs without those, or use graded_maxent."
        )
    return pairs


def multinomial_maxent() -> Pipeline:
    """Every level counts alike, however rare."""
    return make_pipeline(
        StandardScaler(), LogisticRegression(class_weight="balanced", max_iter=1000)
    )


def graded_maxent(features: Sequence[str] | None = None) -> Pipeline:
    """From pairs to any number of levels."""
    sets = [(name, FeatureSet(name)) for name in chosen_sets(features)]
    union = FeatureUnion(sets, verbose_feature_names_out=False)
    return Pipeline([("features", union), *multinomial_maxent().steps])


def textbook_maxent() -> Pipeline:
    return Pipeline([("indicators", Indicators()), *indicator_maxent().steps])
