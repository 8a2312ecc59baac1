import random

import pytest

from plagdet.corpora import CLASS
from plagdet.features.thesaurus import are_synonyms
from plagdet.training.augmentation.rings import edited_rings, spun_copies
from plagdet.training.corpora.loading import load_corpus


@pytest.fixture(scope="module")
def whole():
    return load_corpus(CLASS)[0]


def sides(case, copy):
    named = {document.name: document for document in case.documents}
    return (
        named[copy.suspect][copy.suspect_span].split(),
        named[copy.source][copy.source_span].split(),
    )


def test_a_spun_copy_differs_from_its_source_by_synonyms_alone(whole):
    words = [
        pair for case in spun_copies(whole) for pair in zip(*sides(case, *case.copies), strict=True)
    ]
    swaps = [(new, old.lower()) for new, old in words if new != old]
    assert len(swaps) > len(words) / 10
    assert all(are_synonyms(*swap) for swap in swaps)


def test_a_ring_marks_every_two_of_its_members_and_no_real_copy_is_among_them(whole):
    rings = [case for case in edited_rings(whole, random.Random(0)) if len(case.copies) > 1]
    assert [len(case.copies) for case in rings] == [3, 3, 6]
    honest = {document.name for document in whole.uninvolved}
    for case in rings:
        assert {document.name for document in case.documents} <= honest
        for ours, theirs in (sides(case, copy) for copy in case.copies):
            assert len({*ours} & {*theirs}) > len({*ours}) / 2
