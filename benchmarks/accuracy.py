"""Accuracy, always on texts that the model in use was not fitted on."""

import csv
import random
import subprocess
import sys
from collections import Counter, defaultdict
from itertools import chain, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import plagdet
from benchmarks import subjects
from plagdet.evaluation.metrics import class_score, pan_score
from plagdet.features.sets import chosen_sets
from plagdet.reading import Batch
from plagdet.results import DEFAULT_THRESHOLD
from plagdet.text.span import Span
from plagdet.training.augmentation.neighbours import closest_pairs
from plagdet.training.augmentation.sampling import honest_pairs
from plagdet.training.corpora.cases import Case, Copy
from plagdet.training.corpora.loading import load_corpus
from plagdet.training.examples import example_from
from plagdet.training.train import findings, trainer_for

FITTED_SETS = ("verbatim", "human-paraphrase", "llm-rewrite", "same-topic", "pan25")
THRESHOLDS = (0.2, 0.5, DEFAULT_THRESHOLD, 0.9, 0.99)
LONE_PAIRS = 300  # honest ones, from each class
SETS = chosen_sets(None)


def cross_validated(bench: Path) -> None:
    """Six fits of all five sets. Each leaves out a class, and five a fifth of the pairs too."""
    pairs = [case for name in FITTED_SETS for case in load_corpus(bench / "align" / name)]
    classes = load_corpus(bench / "training-classes")
    names = sorted(folder.name for folder in (bench / "training-classes").iterdir())
    trainer = trainer_for(SETS)
    folds = [
        trainer.lessons(
            [c for c in pairs if c.fold != k]
            + [c for c in classes if c is not out]
            + subjects.fitted(bench)
        )
        for k, out in enumerate(classes)
    ]
    fitted = trainer.side_by_side(lambda fold: trainer.fit(fold, SETS), folds, "Fitting")

    def judged(fold: int) -> list[tuple[str, Case, list[plagdet.Comparison]]]:
        (untouched,) = load_corpus(bench / "classes" / names[fold])
        honest = honest_pairs(untouched, LONE_PAIRS, random.Random(1))
        cases = [(case.corpus, case) for case in pairs if case.fold == fold]
        cases += [("planted", classes[fold]), ("untouched", untouched)]
        cases += [("lone", untouched.among(pair)) for pair in honest]
        return [
            (group, case, findings(example_from(case, SETS, trainer.resources), fitted[fold], SETS))
            for group, case in cases
        ]

    results = defaultdict(list)
    for group, case, found in chain(*trainer.side_by_side(judged, range(len(folds)), "Judging")):
        results[group].append((case, found))

    print("| Set | PAN score | Precision | Recall | Granularity | Clean pairs flagged |")
    for name in FITTED_SETS:
        print_pan(name, [(case, pair.passages) for case, (pair,) in results[name]])
    planted, untouched, lone = (class_score(results[g]) for g in ("planted", "untouched", "lone"))
    print(
        f"\nAt 1 false alarm in 5,000: {planted.found_at_rate(1 / 5000)} of {len(planted.copies)}"
    )
    print(
        f"| Threshold | Found, of {len(planted.copies)} | Alarms in untouched classes, of "
        f"{untouched.honest_pairs} | Lone honest pairs, of {lone.honest_pairs} |"
    )
    for t in THRESHOLDS:
        print(f"| {t} | {planted.found(t)} | {untouched.alarms(t)} | {lone.alarms(t)} |")
    scored = [(bool(c.copies), p.probability) for n in FITTED_SETS[:4] for c, (p,) in results[n]]
    print_calibration(
        "pairs", scored + [(False, pair.probability) for _, (pair,) in results["lone"]]
    )
    print_calibration(
        "classes", [(True, p) for p in planted.copies] + [(False, p) for p in planted.honest]
    )


def shipped(bench: Path) -> None:
    """The shipped model, on corpora that it never saw."""
    print()
    cases = load_corpus(bench / "align" / "disguised")
    print_pan("disguised", [(case, plagdet.compare(*case.documents).passages) for case in cases])

    answers = bench / "short-answers"
    rows = list(csv.DictReader((answers / "file_information.csv").read_text().splitlines()))
    outcomes = Counter(
        (
            row["Category"],
            plagdet.compare(answers / row["File"], answers / f"orig_task{row['Task']}.txt").flagged,
        )
        for row in rows
        if row["Category"] != "orig"
    )
    right = sum(
        count for (level, flagged), count in outcomes.items() if flagged == (level != "non")
    )
    print(f"\nshort-answers: {right} of {outcomes.total()} right; {outcomes['non', True]} alarms")

    planted = bench / "classes" / "planted"
    honest = honest_pairs(load_corpus(planted)[0], LONE_PAIRS, random.Random(1))
    alarms = sum(plagdet.compare(*pair).flagged for pair in honest)
    print(f"honest pairs of planted, compared alone: {alarms} of {len(honest)} flagged")

    folders = subjects.unseen(bench)
    score = class_score((case, plagdet.scan(Batch(case.documents)).pairs) for case in folders)
    print(f"own subjects: {score.alarms(DEFAULT_THRESHOLD)} alarms in {score.honest_pairs}")
    closest = [pair for case in folders for pair in closest_pairs(case)]
    alarms = sum(plagdet.compare(*pair).flagged for pair in closest)
    print(f"their closest pairs, compared alone: {alarms} of {len(closest)} flagged")

    with TemporaryDirectory() as small:
        subprocess.run([sys.executable, bench / "small_classes.py", planted, small], check=True)
        cut = {pattern: sorted(Path(small).glob(pattern)) for pattern in ("30-*", "8-*", "ring")}
        for label, folders in ({"planted": [planted]} | cut).items():
            score = class_score(map(scanned, folders))
            found, alarms = score.found(DEFAULT_THRESHOLD), score.alarms(DEFAULT_THRESHOLD)
            print(
                f"{label}: {found} of {len(score.copies)}, {alarms} alarms in {score.honest_pairs}"
            )


def scanned(folder: Path) -> tuple[Case, tuple[plagdet.Comparison, ...]]:
    report = plagdet.scan(folder / "essays")
    rows = csv.DictReader((folder / "copies.csv").read_text().splitlines())
    copies = tuple(Copy(row["suspect"], row["source"], Span(0, 0), Span(0, 0)) for row in rows)
    return Case(folder.name, report.documents, copies), report.pairs


def print_pan(name: str, results: list) -> None:
    s = pan_score(results)
    figures = f"{s.plagdet:.3f} | {s.precision:.3f} | {s.recall:.3f} | {s.granularity:.2f}"
    print(f"| `{name}` | {figures} | {s.alarms} of {s.clean_pairs} |")


def print_calibration(label: str, scored: list[tuple[bool, float]]) -> None:
    for low, high in pairwise((*THRESHOLDS, 1.01)):
        copies = [is_copy for is_copy, probability in scored if low <= probability < high]
        print(f"{label}, probability from {low}: {sum(copies)} of {len(copies)} are copies")
