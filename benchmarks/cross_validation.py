"""Accuracy by six fits, each of which leaves out a class, a reading and a fifth of the pairs."""

import random
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from benchmarks import subjects
from benchmarks.accuracy import LONE_PAIRS, print_pan, print_pieces
from plagdet.detection.model import SHIPPED, load_model
from plagdet.evaluation.false_alarms import THRESHOLDS, false_alarms
from plagdet.evaluation.metrics import class_score
from plagdet.features.sets import chosen_sets
from plagdet.results import DEFAULT_THRESHOLD, FalseAlarms
from plagdet.training.augmentation.sampling import honest_pairs
from plagdet.training.corpora.cases import Case
from plagdet.training.corpora.loading import load_corpus
from plagdet.training.trainer import trainer_for

FITTED_SETS = ("verbatim", "human-paraphrase", "llm-rewrite", "same-topic", "pan25")
SETS = chosen_sets(None)
_LEFT_OUT_WITH = {
    "class": "trying-something-beyond-what-y",
    "news": "career-commitment",
    "same-topic": "working-with-a-group-or-alone",
}
HONEST = ("one-prompt", "own-subjects", "reading-given", "reading-missing", "lone-pair")


def store_false_alarms(bench: Path) -> None:
    """Measure, and write the rates into the shipped model."""
    rates = measure(bench)
    model = replace(load_model(), false_alarms=rates)
    (SHIPPED / "default.json").write_text(model.to_json(), "utf-8")


def measure(bench: Path) -> tuple[FalseAlarms, ...]:
    folds = _folds(bench)
    trainer = trainer_for(folds[0][0], SETS)
    fitted = trainer.fit([(cases, [SETS]) for cases, _ in folds])
    detectors = [
        trainer.judge(trainer.model_with(steps), SETS, DEFAULT_THRESHOLD) for steps in fitted
    ]
    tests = [(d, *test) for d, (_, own) in zip(detectors, folds, strict=True) for test in own]
    reports = trainer.side_by_side(lambda t: t[0].judge(t[0].prepare(t[2].texts)), tests, "Judging")
    results = defaultdict(list)
    for (_, group, case), report in zip(tests, reports, strict=True):
        results[group].append((case, report.comparisons))
    return _printed(results)


def _folds(bench: Path) -> list[tuple[list[Case], list[tuple[str, Case]]]]:
    """For each fold, the cases to fit on, and those to test on with the names of their groups."""
    pairs = [case for name in FITTED_SETS for case in load_corpus(bench / "align" / name)]
    names = sorted(folder.name for folder in (bench / "training-classes").iterdir())
    classes = load_corpus(bench / "training-classes")
    readings = defaultdict(list)  # two classes on one text are left out together
    for case in load_corpus(bench / "readings"):
        readings[case.sources[0].text].append(case)
    spread_out = [  # a folder is left out with the class that has its essays
        (_LEFT_OUT_WITH.get(folder.name, folder.name), kind, load_corpus(folder)[0])
        for kind in ("patchwork", "whole-essays")
        for folder in sorted((bench / kind).iterdir())
    ]
    folds = []
    for k, (name, out, read) in enumerate(zip(names, classes, readings.values(), strict=True)):
        fitted_on = [c for c in pairs if c.fold != k] + [c for c in classes if c is not out]
        fitted_on += [c for own in readings.values() if own is not read for c in own]
        (untouched,) = load_corpus(bench / "classes" / name)
        honest = honest_pairs(untouched, LONE_PAIRS, random.Random(1))
        tests = [(case.corpus, case) for case in pairs if case.fold == k]
        tests += [("planted", out), ("one-prompt", untouched)]
        tests += [("lone-pair", untouched.among(pair)) for pair in honest]
        tests += [("own-subjects", case) for case in subjects.unseen(bench)[k :: len(names)]]
        tests += [("reading-given", case) for case in read]
        tests += [("reading-missing", replace(case, sources=())) for case in read]
        tests += [(kind, case) for host, kind, case in spread_out if host == name]
        fitted_on += [case for host, _, case in spread_out if host != name]
        folds.append((fitted_on + subjects.fitted(bench), tests))
    return folds


def _printed(results: dict[str, list]) -> tuple[FalseAlarms, ...]:
    print("| Set | PAN score | Precision | Recall | Granularity | Clean pairs flagged |")
    for name in FITTED_SETS:
        print_pan(name, [(case, pair.passages) for case, (pair,) in results[name]])
    scores = {group: class_score(results[group]) for group in ("planted", *HONEST)}
    print(f"\n| Group | Copies | Honest pairs | Found and false alarms at {THRESHOLDS} |")
    for group, s in scores.items():
        figures = " | ".join(f"{s.found(t)}, {s.alarms(t)}" for t in THRESHOLDS)
        print(f"| {group} | {len(s.copies)} | {s.honest_pairs} | {figures} |")
    for group in ("patchwork", "whole-essays"):
        print_pieces(group, results[group])
    planted = scores["planted"]
    print(f"\nAt 1 false alarm in 10,000: {planted.found_at_rate(1e-4)} of {len(planted.copies)}")
    alone = [(c, p) for group in (*FITTED_SETS[:4], "lone-pair") for c, (p,) in results[group]]
    _print_calibration("pairs", [(bool(case.copies), pair.probability) for case, pair in alone])
    in_classes = [(True, p) for p in planted.copies] + [(False, p) for p in planted.honest]
    _print_calibration("classes", in_classes)
    return tuple(false_alarms(kind, scores[kind]) for kind in HONEST)


def _print_calibration(label: str, scored: list[tuple[bool, float]]) -> None:
    for low, high in pairwise((*THRESHOLDS, 1.01)):
        copies = [is_copy for is_copy, probability in scored if low <= probability < high]
        print(f"{label}, probability from {low}: {sum(copies)} of {len(copies)} are copies")
