from dataclasses import replace

import pytest

from plagdet.corpora import CLASS, PAIRS
from plagdet.text.document import Document
from plagdet.training.augmentation.neighbours import among_neighbours, closest_pairs
from plagdet.training.augmentation.sampling import long_runs
from plagdet.training.corpora.cases import Case
from plagdet.training.corpora.loading import load_corpus


@pytest.fixture(scope="module")
def pairs():
    return load_corpus(PAIRS)


@pytest.fixture(scope="module")
def honest(pairs):
    """A text on each subject, and for two of them an honest text on the same."""
    texts = [text for case in pairs for text in case.documents[bool(case.copies) :]]
    return Case("subjects", tuple(texts), (), from_class=True)


def test_texts_on_one_subject_are_a_closest_pair(pairs, honest):
    assert pairs[6].documents in closest_pairs(honest)


def test_an_unlabelled_copy_is_never_taught_as_honest(honest):
    first = honest.documents[0]
    copy = Document.from_text(first.text + " The end.", "copy")
    found = closest_pairs(replace(honest, documents=(*honest.documents, copy)))
    assert found and all(long_runs(a).isdisjoint(long_runs(b)) for a, b in found)


def test_copies_keep_their_spans_among_the_honest_texts(honest):
    (whole,) = load_corpus(CLASS)

    def copied_texts(case):
        named = {document.name: document for document in case.documents}
        assert len(named) == len(case.documents)
        return {
            (named[c.suspect][c.suspect_span], named[c.source][c.source_span]) for c in case.copies
        }

    folders = [case for case in among_neighbours([whole, honest]) if case.copies]
    assert set().union(*map(copied_texts, folders)) == copied_texts(whole)
    assert all(set(folder.documents) & set(honest.documents) for folder in folders)


def test_without_a_class_that_has_no_copies_nothing_is_added(pairs):
    assert not list(among_neighbours([*pairs, *load_corpus(CLASS)]))
