"""One text against many loose sources."""

import random
from pathlib import Path

import pytest

import plagdet
from plagdet.archive import lookup, shortlist
from plagdet.corpora import ESSAYS, PAIRS
from plagdet.detection.detector import Detector


@pytest.fixture
def compared(monkeypatch):
    """The names of the sources that were read closely, with the limits cut to fit the samples."""
    monkeypatch.setattr(shortlist, "MANY", 0)
    monkeypatch.setattr(lookup, "FEWEST", 4)
    names, check = [], Detector.check

    def noted(detector, texts):
        names.extend(Path(source.name).stem for source in texts.sources)
        return check(detector, texts)

    monkeypatch.setattr(Detector, "check", noted)
    return names


@pytest.mark.parametrize("name", ["4-reworded", "6-mixed"])
def test_few_sources_are_read_closely_and_all_are_listed(compared, name):
    report = plagdet.scan(PAIRS / "susp" / f"{name}.txt", against=[ESSAYS, PAIRS / "src"])
    assert [Path(p.source.name).stem for p in report.flagged_pairs] == [f"source-{name[0]}"]
    assert len(report.sources) == len([*ESSAYS.iterdir(), *(PAIRS / "src").iterdir()])
    assert len(compared) < 0.6 * len(report.sources)


@pytest.mark.parametrize("seed", range(4))
def test_a_source_with_eight_words_of_the_text_is_always_read(compared, seed):
    rng, essay = random.Random(seed), min(ESSAYS.iterdir())
    sources = rng.sample(sorted((PAIRS / "src").iterdir()), 3)
    pieces = [" ".join(s.read_text("utf-8").split()[rng.randrange(100) :][:8]) for s in sources]
    text = plagdet.Document.from_text(". ".join([essay.read_text("utf-8"), *pieces]))
    plagdet.scan([text], against=[ESSAYS, PAIRS / "src"])
    assert {source.stem for source in sources} <= set(compared)


def test_sources_on_the_subject_are_read_beyond_the_closest_few(compared):
    essay, *classmates = sorted(ESSAYS.iterdir())
    plagdet.scan(essay, against=[*classmates, PAIRS / "src"])
    assert len({classmate.stem for classmate in classmates} & set(compared)) > lookup.FEWEST + 2
