from dataclasses import replace

import plagdet
from plagdet.detection.analysis import analyse
from plagdet.detection.model import load_model
from plagdet.detection.report import Passage
from plagdet.detection.second_opinion import confirmed
from plagdet.features.collection import Collection
from plagdet.features.view import Resources


def test_a_likeness_that_only_strangers_make_striking_becomes_a_near_miss(batch, essays, strangers):
    documents = list(batch(essays[:2] + strangers).documents)
    honest = plagdet.compare(*documents[:2])
    wholes = (d.words.span(0, len(d.words)) for d in documents[:2])
    claim = Passage(*wholes, "reworded", 0.99, {})
    pair = replace(honest, suspect=documents[0], source=documents[1], matches=(claim,))
    analysis = analyse(Collection(documents), pair.settings.features, Resources())
    (judged,) = confirmed(analysis, documents, [pair], load_model(), Resources())
    assert not judged.flagged and len(judged.near_misses) == 1


def test_a_rewritten_copy_among_strangers_is_looked_at_again_and_stays(batch, corpora, strangers):
    ladder = corpora / "ladder"
    texts = [(ladder / f"contextual-{s}.txt").read_text("utf-8") for s in ("suspect", "source")]
    stages = set()
    report = plagdet.scan(batch(texts + strangers), progress=lambda stage, *_: stages.add(stage))
    assert "Looking again" in stages
    assert [(p.suspect.name, p.source.name) for p in report.flagged_pairs] == [("0", "1")]
