from functools import cache

import numpy as np
import pytest
from scipy import sparse

from plagdet import PlagdetError
from plagdet.embeddings import (
    Corpus,
    Subwords,
    factoring,
    load_vectors,
    save_vectors,
    train_vectors,
)
from plagdet.embeddings.methods import METHODS, settings_for


def train(corpus, method, **chosen):
    small = {"dimensions": 8} if METHODS[method].dimensions else {}
    return train_vectors(corpus, method, **small, **chosen)


trained = cache(train)


@pytest.mark.parametrize("method", sorted(set(METHODS) - {"onehot"}))
def test_a_words_neighbours_are_those_of_its_topic(corpus, topics, method):
    for word, *others in topics:
        assert {found.word for found in trained(corpus, method).nearest(word, 3)} == set(others)


@pytest.mark.parametrize("method", METHODS)
def test_every_kind_gives_the_detector_the_same_rows_after_saving(corpus, method, tmp_path):
    vectors, words = trained(corpus, method), ["piano", "Piano", "trumpets"]
    save_vectors(vectors, tmp_path / "vectors")
    rows = load_vectors(tmp_path / "vectors").dense(words)
    assert rows.dtype == np.float32 and np.array_equal(rows, vectors.dense(words))
    assert rows.any(axis=1).tolist() == [True, True, method == "fasttext"]


@pytest.mark.parametrize("method", ["lsa", "glove", "skipgram", "cbow", "fasttext"])
def test_the_same_seed_gives_the_same_vectors(corpus, method):
    assert np.array_equal(train(corpus, method).matrix, trained(corpus, method).matrix)


def test_fasttext_places_a_misspelt_word(corpus, topics):
    assert trained(corpus, "fasttext").nearest("trumpit", 1)[0].word in topics[1]


def test_glove_finds_the_vectors_behind_the_log_counts():
    truth = np.random.default_rng(0).normal(size=(200, 4)) * [1, 0.5, 0.5, 0.5]
    counts = sparse.csr_array(np.exp(truth @ truth.T + 6).astype(np.float32))
    fitted = factoring.glove(counts, 4, epochs=30)
    explained = np.linalg.lstsq(np.c_[truth, np.ones(200)], fitted)[1].sum()
    assert explained < 0.01 * (fitted**2).sum()


def test_more_text_gets_a_narrower_window_and_fewer_passes_unless_chosen():
    small, large = (settings_for("skipgram", length) for length in (10**4, 10**8))
    assert small.window > large.window and small.epochs > large.epochs
    assert small.min_count < large.min_count
    assert settings_for("skipgram", 10**8, window=40).window == 40


def test_a_setting_that_would_do_nothing_is_refused(corpus):
    with pytest.raises(PlagdetError, match="no setting 'dimensions'"):
        train_vectors(corpus, "ppmi", dimensions=50)


def test_an_unseen_word_is_split_into_learnt_pieces_and_loses_no_letter(tmp_path):
    learnt = Subwords.train(Corpus.from_texts(["low low low est est est"]))
    (tmp_path / "pieces.json").write_text(learnt.to_json(), "utf-8")
    pieces = Subwords.load(tmp_path / "pieces.json")
    assert pieces.split("Lowest") == ["low", "est"]
    assert pieces.split("élow") == ["é", "low"]
    assert pieces.split("\udcc3low") == ["?", "low"]
