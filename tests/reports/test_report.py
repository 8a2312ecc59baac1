import random
from dataclasses import replace
from itertools import combinations

import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from plagdet.text.document import Document


def test_pairs_are_ranked_with_near_misses_last(report):
    assert [(row.probability, row.flagged) for row in report.rows()] == [
        (0.99, True),
        (0.8, True),
        (0.5, False),
    ]


def test_only_flagged_pairs_join_a_group(report):
    def authors(threshold):
        return [[d.author[:3] for d in group] for group in report.at(threshold).groups]

    assert authors(0.7) == [["Ada", "Ben", "Cle"]]
    assert authors(0.4) == [["Ada", "Ben", "Cle", "Dev"]]
    assert authors(0.9) == []


@pytest.mark.parametrize("seed", range(10))
def test_groups_are_the_connected_components_of_three_or_more(report, seed):
    documents = tuple(Document.from_text("text", str(number)) for number in range(20))
    links = random.Random(seed).sample(list(combinations(range(20), 2)), 14)
    pairs = [replace(report.pairs[0], suspect=documents[a], source=documents[b]) for a, b in links]
    graph = coo_array(([1] * 14, tuple(zip(*links, strict=True))), shape=(20, 20))
    _, labels = connected_components(graph, directed=False)
    components = {frozenset(str(i) for i in range(20) if labels[i] == label) for label in labels}

    groups = replace(report, documents=documents, comparisons=tuple(pairs)).groups

    assert {frozenset(d.name for d in g) for g in groups} == {c for c in components if len(c) > 2}


def test_a_submission_spans_all_of_its_authors_files(report):
    cleo = next(s for s in report.submissions if s.author == "Cleo Park")
    assert len(cleo.documents) == 2
    assert cleo.coverage == 14 / 28
    assert (cleo.closest.author, cleo.probability) == ("Ben Oduya", 0.8)


def test_words_shared_with_two_classmates_are_covered_once(report):
    assert next(s for s in report.submissions if s.author == "Ben Oduya").coverage == 14 / 27


def test_a_near_miss_is_a_closest_match_but_covers_nothing(report):
    *_, dev, eli = report.submissions
    assert (dev.closest.author, dev.coverage) == ("Ada Núñez", 0)
    assert eli.closest is None


def test_a_frame_has_its_columns_even_with_no_pairs(report):
    assert report.to_frame()["flagged"].tolist() == [True, True, False]
    empty = replace(report, comparisons=()).to_frame()
    assert empty.empty and {"a", "b", "flagged", "probability"} <= set(empty.columns)
