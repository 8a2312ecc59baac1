"""The shipped model, on texts that it was not fitted on."""

import csv
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import plagdet
from benchmarks import subjects
from plagdet.evaluation.metrics import class_score, pan_score
from plagdet.reading import Batch
from plagdet.results import DEFAULT_THRESHOLD
from plagdet.text.span import Span
from plagdet.training.augmentation.neighbours import closest_pairs
from plagdet.training.augmentation.sampling import honest_pairs
from plagdet.training.corpora.cases import Case, Copy
from plagdet.training.corpora.loading import load_corpus

LONE_PAIRS = 300  # honest ones, from each class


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
