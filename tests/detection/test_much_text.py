"""The short cuts for much text, forced on little text and held against the full way."""

import pytest

import plagdet
from plagdet.detection.search import blocks
from plagdet.detection.stages import screen
from plagdet.features import topic_neighbours
from plagdet.features.collection import Collection


def places(report):
    return {
        (pair.suspect.name, pair.source.name): [p.suspect for p in pair.passages]
        for pair in report.flagged_pairs
    }


@pytest.fixture
def only_the_nearest(monkeypatch):
    def force():
        monkeypatch.setattr(blocks, "MOST_COLUMNS", 0)
        monkeypatch.setattr(blocks, "SECTION", 8)
        monkeypatch.setattr(blocks, "NEAR_SENTENCES", 90)

    return force


@pytest.mark.parametrize("features", [None, ["words", "ngrams"]])
def test_the_nearest_sections_hold_a_classs_copies(corpora, only_the_nearest, features):
    full = plagdet.scan(corpora / "class" / "essays", features=features)
    only_the_nearest()
    near = plagdet.scan(corpora / "class" / "essays", features=features)
    assert places(full) and places(near).keys() == places(full).keys()


def test_short_texts_share_blocks_and_lose_no_copy(batch, essays, strangers, monkeypatch):
    words = " ".join(essays + strangers).split()
    texts = [" ".join(words[first : first + 50]) for first in range(0, len(words) - 50, 50)]
    texts += [text.replace(" the ", " a ") for text in texts[::20]]
    full = plagdet.scan(batch(texts))
    monkeypatch.setattr(blocks, "MOST_COLUMNS", 0)
    monkeypatch.setattr(blocks, "NEAR_SENTENCES", 200)
    assert places(full) and places(plagdet.scan(batch(texts))).keys() >= places(full).keys()


def test_a_reworded_passage_is_found_between_two_long_texts(
    compare, corpora, essays, strangers, only_the_nearest
):
    suspect = "\n\n".join([*essays[:3], (corpora / "pairs/susp/4-reworded.txt").read_text("utf-8")])
    full = compare(suspect, "\n\n".join(strangers))
    only_the_nearest()
    near = compare(suspect, "\n\n".join(strangers))
    assert full.passages and [p.suspect for p in near.passages] == [
        p.suspect for p in full.passages
    ]


def test_the_screen_drops_no_copy(corpora, monkeypatch):
    full = plagdet.scan(corpora / "class" / "essays")
    monkeypatch.setattr(screen, "FAINTEST", 0)
    assert places(plagdet.scan(corpora / "class" / "essays")) == places(full)


def test_among_many_subjects_a_prompts_words_are_as_usual_as_in_its_own_class(
    batch, essays, strangers, monkeypatch
):
    def rarity_of_school(texts):
        collection = Collection(batch(texts).documents)
        return collection.rarity[collection.ids == collection.vocabulary.index("school")].item(0)

    mixed = essays + strangers * 12
    alone, diluted = rarity_of_school(essays), rarity_of_school(mixed)
    monkeypatch.setattr(topic_neighbours, "LARGEST_CLASS", len(essays))
    monkeypatch.setattr(topic_neighbours, "NEIGHBOURS", len(essays))
    assert rarity_of_school(mixed) == pytest.approx(alone, abs=(diluted - alone) / 5)


def test_a_documents_share_of_candidates_holds_its_copies(corpora, monkeypatch):
    full = plagdet.scan(corpora / "class" / "essays")
    monkeypatch.setattr(topic_neighbours, "LARGEST_CLASS", 11)
    monkeypatch.setattr(topic_neighbours, "NEIGHBOURS", 11)
    assert places(plagdet.scan(corpora / "class" / "essays")).keys() == places(full).keys()
