import tracemalloc
import zipfile
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from plagdet import PlagdetError
from plagdet.embeddings import Corpus, context_counts, counts, pmi, ppmi, read_corpus, train_vectors
from plagdet.reading import limits

SECTIONS = st.lists(st.lists(st.sampled_from("abcde"), min_size=1, max_size=12), min_size=1)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(SECTIONS, st.integers(1, 5), st.integers(1, 40))
def test_context_counts_equal_a_plain_count_however_they_are_batched(sections, window, batch):
    corpus = Corpus.from_texts(["\n\n".join(map(" ".join, sections))])
    expected = Counter()
    for section in sections:
        for i, word in enumerate(section):
            for j, other in enumerate(section):
                expected[word, other] += 1 / abs(i - j) if 0 < abs(i - j) <= window else 0
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counts, "_PAIRS_AT_ONCE", batch)
        found = context_counts(corpus, 1 / np.arange(1, window + 1)).toarray()
    assert np.allclose(found, [[expected[a, b] for b in corpus.words] for a in corpus.words])


def test_pmi_compares_with_chance_and_ppmi_drops_what_is_below_it():
    table = sparse.csr_array(np.array([[3, 1, 0], [1, 1, 2]], np.float32))
    above, below = np.log2(3 * 8 / (4 * 4)), np.log2(1 * 8 / (4 * 4))
    assert np.allclose(pmi(table).toarray(), [[above, 0, 0], [below, 0, 1]])
    assert np.allclose(ppmi(table).toarray(), [[above, 0, 0], [0, 0, 1]])


def test_one_hot_vectors_add_up_to_a_bag_of_words():
    vectors = train_vectors(Corpus.from_texts(["to be or not to be"]), "onehot")
    bag = dict(zip(vectors.words, vectors.bag("To be, to BE, to sleep"), strict=True))
    assert bag == {"to": 3, "be": 2, "or": 0, "not": 0}


def test_a_word_is_counted_in_each_document():
    vectors = train_vectors(Corpus.from_texts(["fool fool wit\r\n\r\nwit", "fool"]), "documents")
    assert vectors["fool"].tolist() == [2, 0, 1]


def test_a_large_vocabulary_needs_no_dense_matrix():
    corpus = Corpus.from_texts([" ".join(f"w{i}" for i in range(20_000))])
    tracemalloc.start()
    vectors = train_vectors(corpus, "ppmi", min_count=1, window=2)
    vectors.nearest("w5")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(vectors) ** 2 / 10


def test_folders_zips_and_other_formats_are_read_and_bad_files_named(tmp_path):
    (tmp_path / "page.html").write_text("<html><p>Marked <b>up</b></p></html>")
    (tmp_path / "wide.txt").write_text("Café society", "utf-16")
    (tmp_path / "broken.pdf").write_bytes(b"%PDF-1.4 and no more")
    with zipfile.ZipFile(tmp_path / "more.zip", "w") as archive:
        archive.writestr("inner.txt", "zipped")
    skipped = []
    corpus = read_corpus(tmp_path, skipped=skipped.append)
    assert set(corpus.words) == {"marked", "up", "café", "society", "zipped"}
    assert [error.file for error in skipped] == [str(tmp_path / "broken.pdf")]


def test_a_corpus_may_be_longer_than_a_submission_and_all_on_one_line(tmp_path):
    (tmp_path / "long.txt").write_text("one two " * limits.WORDS)
    corpus = read_corpus(tmp_path / "long.txt")
    assert corpus.counts.tolist() == [limits.WORDS] * 2
    assert np.diff(corpus.edges).max() <= 10_000  # gensim would drop the rest


@pytest.mark.parametrize(
    ("text", "cause"), [("…", "no words"), ("echo echo", "too short"), ("a\n\nb", "keep company")]
)
def test_too_little_text_is_explained(text, cause):
    with pytest.raises(PlagdetError, match=cause):
        train_vectors(Corpus.from_texts([text]), "lsa")
