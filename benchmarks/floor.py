"""The accuracy that the shipped model must keep. All but two sets are of texts it never saw."""

import sys
from pathlib import Path

import plagdet
from benchmarks import subjects
from benchmarks.accuracy import scanned, shares_found
from plagdet.detection.detector import Detector
from plagdet.detection.model import load_model
from plagdet.evaluation.metrics import class_score, pan_score
from plagdet.reading import Batch
from plagdet.results import DEFAULT_THRESHOLD
from plagdet.training.corpora.loading import load_corpus
from plagdet.training.train import HELD_OUT

# Each leaves room for about one copy, since processors round the int8 encoder differently.
FLOORS = {
    "verbatim": 0.99,
    "disguised": 0.99,
    "human-paraphrase": 0.92,
    "llm-rewrite": 0.95,
    "same-topic": 0.91,
    "pan25": 0.71,
}
MOST_CLEAN_FLAGGED = 0.015
FEWEST_PLANTED, MOST_ALARMS = 33, 1
# The model was fitted on these folders, so their floor shows only that a change broke nothing.
FEWEST_PIECES = {"patchwork": 235, "whole-essays": 21}
MOST_SPREAD_OUT_ALARMS = {"patchwork": 5, "whole-essays": 2}
MOST_BY_SUBJECT = 3  # in four folders of 80


def check(bench: Path) -> None:
    holds, clean, alarms = {}, 0, 0
    for name, floor in FLOORS.items():
        fifth = [case for case in load_corpus(bench / "align" / name) if case.fold == HELD_OUT]
        score = pan_score((case, plagdet.compare(*case.documents).passages) for case in fifth)
        holds[f"{name}: {score.plagdet:.3f}, floor {floor}"] = score.plagdet >= floor
        if name != "pan25":  # its unlabelled pairs hold real reuse
            clean, alarms = clean + score.clean_pairs, alarms + score.alarms
    holds[f"clean pairs flagged: {alarms} of {clean}"] = alarms <= MOST_CLEAN_FLAGGED * clean

    planted = class_score([scanned(bench / "classes" / "planted")])
    found, alarms = planted.found(DEFAULT_THRESHOLD), planted.alarms(DEFAULT_THRESHOLD)
    line = f"planted: {found} found, {alarms} false alarms"
    holds[line] = found >= FEWEST_PLANTED and alarms <= MOST_ALARMS

    for name, fewest in FEWEST_PIECES.items():
        cases = load_corpus(bench / name)
        results = [(case, Detector.of(load_model()).check(case.texts).pairs) for case in cases]
        found = sum(share >= 0.5 for result in results for share in shares_found(*result))
        alarms = class_score(results).alarms(DEFAULT_THRESHOLD)
        line = f"{name}, which it was fitted on: {found} pieces, {alarms} false alarms"
        holds[line] = found >= fewest and alarms <= MOST_SPREAD_OUT_ALARMS[name]

    folders = subjects.unseen(bench)[::2]
    alarms = sum(len(plagdet.scan(Batch(folder.documents)).flagged_pairs) for folder in folders)
    holds[f"texts on their own subjects: {alarms} false alarms"] = alarms <= MOST_BY_SUBJECT

    for line, held in holds.items():
        print("ok  " if held else "FAIL", line)
    if not all(holds.values()):
        sys.exit(1)
