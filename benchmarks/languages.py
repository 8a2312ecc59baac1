"""Accuracy outside English, always on texts that the model in use was not fitted on."""

from collections import defaultdict
from pathlib import Path

import plagdet
from benchmarks import subjects
from benchmarks.accuracy import print_pan
from plagdet.encoders.loading import MULTILINGUAL_ENCODER
from plagdet.features.sets import chosen_sets, usable_sets
from plagdet.results import DEFAULT_THRESHOLD
from plagdet.training.corpora.loading import load_corpus
from plagdet.training.trainer import trainer_for

ENGLISH_SETS = ("verbatim", "human-paraphrase", "llm-rewrite", "same-topic")
FOLDS = 3
SETS = usable_sets(chosen_sets(None), "ru", "ru")


def measure(bench: Path) -> None:
    cases = load_corpus(bench / "align" / "translated")
    print_by_language("translated", [(c, plagdet.compare(*c.documents).passages) for c in cases])
    cross_validated(bench)


def cross_validated(bench: Path) -> None:
    """The shipped model saw these two sets, so each third is judged by a fit without it."""
    english = [case for name in ENGLISH_SETS for case in load_corpus(bench / "align" / name)]
    english += load_corpus(bench / "training-classes") + subjects.fitted(bench)
    foreign = [c for n in ("other-languages", "russian") for c in load_corpus(bench / "align" / n)]
    folds = [[case for case in foreign if case.fold % FOLDS == k] for k in range(FOLDS)]
    trainer = trainer_for(english + foreign, SETS, MULTILINGUAL_ENCODER)
    fitted = trainer.fit(
        [(english + [c for c in foreign if c not in out], [SETS]) for out in folds]
    )
    results = defaultdict(list)
    for steps, fold in zip(fitted, folds, strict=True):
        detector = trainer.judge(trainer.model_with(steps), SETS, DEFAULT_THRESHOLD)
        for prepared in trainer.prepared(fold):
            (pair,) = prepared.judged_by(detector)
            results[prepared.case.corpus].append((prepared.case, pair.passages))
    for name, found in results.items():
        print_by_language(name, found)


def print_by_language(name: str, results: list) -> None:
    print_pan(name, results)
    languages = defaultdict(list)
    for case, passages in results:
        languages[case.documents[0].language].append((case, passages))
    for language, own in sorted(languages.items()):
        print_pan(f"{name}, {language}", own)
