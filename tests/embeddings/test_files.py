import gzip
import pickle
from pathlib import Path

import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import save_facebook_model
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse

from plagdet import PlagdetError
from plagdet.embeddings import Vectors, load_vectors, save_vectors

seeded = settings(derandomize=True, deadline=None, max_examples=60)
GLOVE = "Paris 1 2\nparis 9 9\n.\xa0. 0 1\ncafé -3 4e-1\n"
SMALL = Vectors(["paris", "café"], np.array([[1, 2], [-3, 0.4]], np.float32))


@pytest.fixture(scope="module")
def fasttext(corpus, tmp_path_factory):
    model = FastText(corpus, vector_size=4, bucket=97, epochs=1, min_n=1, workers=1)
    path = tmp_path_factory.mktemp("fasttext") / "model.bin"
    save_facebook_model(model, str(path))
    return model.wv, path


@pytest.mark.parametrize(
    "text", [GLOVE, f"4 2\n{GLOVE}", f"\ufeff4 2\n{GLOVE}\n".replace("\n", " \r\n")]
)
def test_published_text_is_found_by_folded_words_and_the_commoner_spelling_wins(text):
    assert np.array_equal(load_vectors(text.encode()).dense(SMALL.words), SMALL.matrix)


def test_a_binary_word2vec_file_loads(tmp_path):
    keyed = KeyedVectors(2)
    keyed.add_vectors(["Paris", "café"], SMALL.matrix)
    keyed.save_word2vec_format(str(tmp_path / "news.bin"), binary=True)
    assert np.array_equal(load_vectors(tmp_path / "news.bin").dense(SMALL.words), SMALL.matrix)


def test_a_bin_that_we_write_is_word2vecs_and_is_refused_once_cut_short(tmp_path):
    save_vectors(SMALL, path := tmp_path / "v.bin")
    keyed = KeyedVectors.load_word2vec_format(str(path), binary=True)
    assert keyed.index_to_key == SMALL.words and np.array_equal(keyed.vectors, SMALL.matrix)
    assert np.array_equal(load_vectors(path.read_bytes()).matrix, SMALL.matrix)
    with pytest.raises(PlagdetError, match="damaged"):
        load_vectors(path.read_bytes()[:-3])


@seeded
@given(st.text("abnoßéж水🙂", min_size=1).map(str.casefold) | st.just("piano"))
def test_a_fasttext_model_gives_any_word_the_vector_that_gensim_gives(fasttext, word):
    keyed, path = fasttext
    assert np.allclose(load_vectors(path)[word], keyed[word], atol=1e-6)


def test_a_fasttext_model_cut_off_anywhere_is_refused(fasttext, tmp_path):
    for length in range(4, 1500, 13):
        (tmp_path / "cut.bin").write_bytes(fasttext[1].read_bytes()[:length])
        with pytest.raises(PlagdetError, match="damaged"):
            load_vectors(tmp_path / "cut.bin")


@seeded
@given(arrays(np.float32, (2, 3), elements=st.floats(-1e6, 1e6, width=32)))
def test_text_that_we_write_is_read_exactly_by_us_and_by_gensim(tmp_path_factory, matrix):
    path = tmp_path_factory.getbasetemp() / "vectors.txt"
    save_vectors(Vectors(SMALL.words, matrix), path)
    assert np.array_equal(load_vectors(path).matrix, matrix)
    assert np.array_equal(KeyedVectors.load_word2vec_format(str(path))[SMALL.words], matrix)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no vectors"),
        (b"a 1 2\n\nb 1\n", "Line 3"),
        (b"Dear reader,\n", "Line 1"),
        (b"3 2\na 1 2\n", "promises 3 words"),
        (b"a 1 nan\n", "damaged"),
        (gzip.compress(GLOVE.encode()), "Unpack"),
    ],
    ids=["empty", "short line", "prose", "cut off", "not a number", "compressed"],
)
def test_a_bad_file_is_explained(content, cause):
    with pytest.raises(PlagdetError, match=cause):
        load_vectors(content)


@seeded
@given(st.data())
def test_a_changed_byte_never_changes_our_vectors_unnoticed(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "vectors"
    save_vectors(SMALL, path)
    content = bytearray(path.read_bytes())
    content[data.draw(st.integers(0, len(content) - 1))] ^= data.draw(st.integers(1, 255))
    try:
        loaded = load_vectors(bytes(content))
    except PlagdetError:
        return
    assert loaded.words == SMALL.words and np.array_equal(loaded.matrix, SMALL.matrix)


def test_a_sparse_file_that_points_outside_itself_is_refused(tmp_path):
    matrix = sparse.eye_array(2, format="csr")
    matrix.indices[1] = 10**6
    save_vectors(Vectors(SMALL.words, matrix), tmp_path / "vectors")
    with pytest.raises(PlagdetError, match="damaged"):
        load_vectors(tmp_path / "vectors")


def test_loading_never_runs_a_files_code(tmp_path):
    class Touch:
        def __reduce__(self):
            return Path.touch, (tmp_path / "ran",)

    (tmp_path / "model.kv").write_bytes(pickle.dumps(Touch()))
    np.savez(tmp_path / "ours.npz", plagdet=1, matrix=np.array([Touch()]))
    for name in ("model.kv", "ours.npz"):
        with pytest.raises(PlagdetError):
            load_vectors(tmp_path / name)
    assert not (tmp_path / "ran").exists()


def test_a_write_that_fails_leaves_the_old_file(tmp_path):
    (old := tmp_path / "old.txt").write_text("old")
    with pytest.raises(PlagdetError, match="cannot hold sparse"):
        save_vectors(Vectors(SMALL.words, sparse.eye_array(2, format="csr")), old)
    assert list(tmp_path.iterdir()) == [old] and old.read_text() == "old"
