"""For each rule that overrides a maxent, something that holds with it and fails without it."""

from inspect import getmembers, isfunction
from types import SimpleNamespace

import numpy as np
import pytest

import plagdet
from plagdet.detection import rules
from plagdet.detection.selection import one_for_each_place
from plagdet.features.collection import Collection

RULES = [name for name, rule in getmembers(rules, isfunction) if rule.__module__ == rules.__name__]


def add_exact_runs(given):
    """A copy that was cut mid-sentence is found, with its exact edges."""
    for start in range(0, 40, 5):
        copy = " ".join(given.paragraph.split()[start : start + 22])
        suspect = given.essays[start % 7].replace(" the ", f" {copy} the ", 1)
        pair = given.compare(suspect, f"{given.strangers[start % 7]}\n\n{given.paragraph}.")
        yield [pair.suspect[p.suspect] for p in pair.passages] == [copy.rstrip(".,")]


def judge_exact_runs_anyway(given):
    """All who lift the same sentences are flagged against their source."""
    for start in (20, 80):
        lift = " ".join(given.essays[0].split()[start : start + 28])
        texts = [f"{text}\n\n{lift}" for text in given.essays[1:] + given.strangers]
        report = plagdet.scan(given.batch(texts), against=[given.batch(given.essays[:1], "book")])
        yield sum(pair.source.name == "book0" for pair in report.flagged_pairs) == len(texts)


def exact_run_floor(given):
    """Two copied sentences of plain words are found in a class."""
    essays = given.essays
    for start in range(20, 200, 30):
        copy = " ".join(essays[1].split()[start : start + 28])
        texts = [f"{essays[0]}\n\n{copy}", *essays[1:], *given.strangers]
        yield len(plagdet.scan(given.batch(texts)).flagged_pairs) == 1


def fallback_floor(given):
    """A copy with every word swapped for a synonym is sure."""
    paths = (given.corpora / "ladder" / f"synonyms-{side}.txt" for side in ("suspect", "source"))
    yield plagdet.compare(*paths).probability > 0.99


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
    one = f"{stock}，越来越多的家庭开始饲养宠物，猫和狗成了孩子们最好的伙伴，宠物医院也开到了每一条街上。"
    other = f"{stock}，城里的汽车一年比一年多，早晚高峰时路口总是堵得水泄不通，停车位更是难找。"
    yield not given.compare(one, other).matches


def drop_foreign_rewording(given):
    """Without an encoder, texts that share only their language's small words do not match."""
    one = (
        "Kila asubuhi wavuvi wa kijiji chetu huenda baharini kabla ya jua kuchomoza, na kwa sababu "
        "ya upepo wanarudi mchana katika bandari ya mji wakiwa na samaki wengi kwa ajili ya soko."
    )
    other = (
        "Kila mwaka wakulima wa mkoa wetu hupanda mahindi kabla ya mvua kuanza, na kwa sababu ya "
        "ukame wanachimba visima katika mashamba ya familia wakiwa na matumaini kwa ajili ya mavuno."
    )
    yield not given.compare(one, other).matches


@pytest.mark.parametrize("name", RULES)
def test_a_rule_is_needed(name, monkeypatch, batch, compare, corpora, essays, paragraph, strangers):
    given, checks = SimpleNamespace(**locals()), globals()[name]
    assert all(checks(given))
    monkeypatch.setattr(rules, name, lambda decided, *_: decided)
    assert not all(checks(given))
