"""The shipped model, on texts that it was not fitted on."""

import csv
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import plagdet
from benchmarks import subjects
from plagdet.evaluation.metrics import class_score, pan_score
from plagdet.reading import Batch
from plagdet.results import DEFAULT_THRESHOLD, SIDES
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


def shares_found(case: Case, pairs: Sequence[plagdet.Comparison]) -> list[float]:
    """For each copy, the share of its characters that lie in its pair's passages."""
    marked = {}
    for pair in pairs:
        for one, other in (SIDES, SIDES[::-1]):
            names = getattr(pair, one).name, getattr(pair, other).name
            marked[names] = {at for p in pair.passages for at in range(*getattr(p, one))}
    spans = (
        (marked.get((c.suspect, c.source), set()), range(*c.suspect_span)) for c in case.copies
    )
    return [len(shown.intersection(wanted)) / len(wanted) for shown, wanted in spans]


def print_pieces(name: str, results: list) -> None:
    """A piece is found if half of it is marked."""
    shares = [share for case, pairs in results for share in shares_found(case, pairs)]
    kinds = [copy.kind for case, _ in results for copy in case.copies]
    found = Counter(kind for kind, share in zip(kinds, shares, strict=True) if share >= 0.5)
    score = class_score(results)
    print(
        f"{name}: {score.found(DEFAULT_THRESHOLD)} of {len(score.copies)} pairs, "
        f"{score.alarms(DEFAULT_THRESHOLD)} false alarms; {found.total()} of {len(shares)} pieces ("
        + ", ".join(f"{kind} {found[kind]} of {total}" for kind, total in Counter(kinds).items())
        + f"); {sum(shares) / len(shares):.0%} of their text"
    )
