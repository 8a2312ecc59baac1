"""For each rule that overrides a maxent, something that holds with it and fails without it."""

from inspect import getmembers, isfunction
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest

import plagdet
from plagdet.detection import rules
from plagdet.detection.candidates import Fragments
from plagdet.detection.detector import Detector
from plagdet.detection.model import load_model
from plagdet.detection.selection import one_for_each_place
from plagdet.detection.stages.base import Trial
from plagdet.detection.stages.edge import Edge
from plagdet.detection.texts import Texts
from plagdet.features import boxes
from plagdet.features.collection import Collection
from plagdet.training.augmentation.planting import sentence_spans, sentences_of

RULES = [name for name, rule in getmembers(rules, isfunction) if rule.__module__ == rules.__name__]


def drop_stray_links(given):
    """A faint link just beside a copy gives no second box over that copy."""
    detector = Detector.of(load_model())
    for essay, one, other in zip(given.essays, given.strangers, given.strangers[1:], strict=False):
        head, tail = (" ".join(essay.split()[start : start + 150]) for start in (0, 150))
        middles = (" ".join(text.split()[:120]) for text in (one, other))
        pair = given.batch([f"{head}.\n\n{middle}.\n\n{tail}" for middle in middles]).documents
        ((_, analysis),) = detector.prepare(Texts.pair(*pair)).analyses
        copies = analysis.collection.sentences_around(analysis.runs)
        stray = copies[0, [1, 1, 3, 3]] + [0, 1, 0, 1]
        fragments = Fragments(np.vstack([copies, stray]), np.array([10] * len(copies) + [0.2]))
        steps = detector.model.steps(detector.model.sets)
        (trial,) = Edge().apply(analysis, [Trial(analysis, steps, fragments)])
        yield len(boxes.nearby(trial.found.boxes, analysis.runs[:1])[0]) == 1


def add_exact_runs(given):
    """Every piece of a patchwork is marked, though each is eight plain words."""
    host, other = given.batch(given.essays[:4:3]).documents
    own = [host[span] for span in sentence_spans(host)]
    pieces = [" ".join(other[span].split()[2:10]) for span in sentences_of(other, 12, 99)[:12:2]]
    for number, piece in enumerate(pieces):
        own.insert(3 * number + 2, piece)
    report = plagdet.scan(given.batch([". ".join(own) + ".", *given.essays[1:]]))
    yield [len(pair.passages) for pair in report.flagged_pairs] == [len(pieces)]


judge_exact_runs_anyway = add_exact_runs


def prefer_the_whole_passage(given):
    """A run inside a sure passage is reported as that passage."""
    collection = Collection(given.batch([given.paragraph] * 2).documents)
    second = collection.document_words[1]
    found = np.array([[0, 20, second, second + 20], [0, 55, second, second + 30]])
    ((_, box), *_) = one_for_each_place(collection, found, np.array([0.999, 0.98]), 0.2)
    yield box[1] == 55


def drop_few_characters(given):
    """A stock phrase of Chinese is no match."""
    stock = "随着社会经济的不断发展和人民生活水平的提高"
    one = f"市议会决定在明年夏天之前修建一座新桥，工程将在三月洪水退去后开始。\n\n{stock}。"
    other = f"{stock}。\n\n每天傍晚，年长的守塔人过滤煤油，擦亮反光镜，并把天气记录在登记簿上。"
    yield not given.compare(one, other).flagged


def drop_foreign_rewording(given):
    """Without an encoder, honest essays in a language with no word frequencies do not match."""
    letters = str.maketrans("abcdefghijklmnopqrstuvwxyz", "აბცდეფგჰიჯკლმნოპქრსტუვწხყზ")
    for pair in pairwise(essay.lower().translate(letters) for essay in given.essays):
        yield not given.compare(*pair, features=["words", "ngrams"]).matches


@pytest.mark.parametrize("name", RULES)
def test_a_rule_is_needed(name, monkeypatch, batch, compare, corpora, essays, paragraph, strangers):
    given, checks = SimpleNamespace(**locals()), globals()[name]
    assert all(checks(given))
    monkeypatch.setattr(rules, name, lambda decided, *_: decided)
    assert not all(checks(given))
