"""What each rule that overrides a maxent is worth: the shipped model, with that rule off."""

import random
from inspect import getmembers, isfunction
from pathlib import Path
from unittest.mock import patch

from threadpoolctl import threadpool_limits

from benchmarks import subjects
from benchmarks.cross_validation import FITTED_SETS
from plagdet.detection import rules
from plagdet.detection.detector import Detector
from plagdet.detection.model import load_model
from plagdet.evaluation.metrics import class_score, pan_score
from plagdet.results import DEFAULT_THRESHOLD
from plagdet.training.augmentation.rings import edited_rings, spun_copies
from plagdet.training.corpora.loading import load_corpus
from plagdet.training.train import HELD_OUT


def measure(bench: Path) -> None:
    (planted,) = load_corpus(bench / "classes" / "planted")
    pairs = {
        name: [case for case in load_corpus(bench / "align" / name) if case.fold == HELD_OUT]
        for name in FITTED_SETS
    }
    classes = {
        "planted": [planted],
        "rings": list(edited_rings(planted, random.Random(0))),
        "spun": list(spun_copies(planted)),
        "own subjects": subjects.unseen(bench)[:1],
    }
    detector = Detector.of(load_model())
    names = [n for n, rule in getmembers(rules, isfunction) if rule.__module__ == rules.__name__]
    print(f"| Rule off | PAN score of {', '.join(pairs)} | Found, alarms in {', '.join(classes)} |")
    with threadpool_limits(1):
        prepared = {c: detector.prepare(c.texts) for own in (pairs | classes).values() for c in own}
        for name in ("none", *names):
            with patch.object(rules, name, lambda decided, *_: decided, create=True):
                found = {c: detector.judge(texts).comparisons for c, texts in prepared.items()}
            scores = [pan_score((c, found[c][0].passages) for c in own) for own in pairs.values()]
            cells = [f"{score.plagdet:.3f}" for score in scores]
            for score in (class_score((c, found[c]) for c in own) for own in classes.values()):
                cells.append(f"{score.found(DEFAULT_THRESHOLD)}, {score.alarms(DEFAULT_THRESHOLD)}")
            print(f"| `{name}` | {' | '.join(cells)} |", flush=True)
