import numpy as np
import pytest
from gensim.models import KeyedVectors
from gensim.test.utils import datapath
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from scipy.spatial.distance import jensenshannon, pdist

from plagdet import PlagdetError, embeddings
from plagdet.embeddings import Rating, Score, Vectors, cosine, read_ratings, word_in_sentence
from plagdet.embeddings.measures import MEASURES

APRICOT, DIGITAL, INFORMATION = (2, 0, 0), (0, 1, 2), (1, 6, 1)
AMOUNTS = st.lists(st.integers(0, 50), min_size=4, max_size=4).filter(any)
CAVE = "The bat flew out of the cave at dusk to hunt insects."
ATTIC = "A bat hangs upside down in our attic and sleeps all day."
BASEBALL = "He swung the bat and hit the ball out of the park."


@pytest.fixture(scope="module")
def built_in():
    return embeddings.encoder_vectors()


def test_the_measures_give_the_known_answers():
    assert cosine(APRICOT, INFORMATION) == pytest.approx(0.1622, abs=5e-5)
    assert cosine(DIGITAL, INFORMATION) == pytest.approx(0.5804, abs=5e-5)
    assert [measure(APRICOT, DIGITAL) for measure in MEASURES.values()] == pytest.approx([0] * 4)
    assert embeddings.jaccard(DIGITAL, INFORMATION) == pytest.approx(2 / 9)
    assert embeddings.dice(DIGITAL, INFORMATION) == pytest.approx(4 / 11)
    divergence = jensenshannon(DIGITAL, INFORMATION, 2) ** 2
    assert embeddings.jensen_shannon(DIGITAL, INFORMATION) == pytest.approx(1 - divergence)


@settings(derandomize=True, deadline=None)
@given(AMOUNTS, AMOUNTS, st.sampled_from(list(MEASURES.values())))
def test_every_measure_is_symmetric_and_runs_from_0_to_1(a, b, measure):
    assert measure(a, b) == pytest.approx(measure(b, a))
    assert -1e-9 <= measure(a, b) <= 1 + 1e-9
    assert measure(a, a) == pytest.approx(1) and measure(a, [0] * 4) == 0


def test_measures_of_amounts_refuse_negative_values():
    with pytest.raises(PlagdetError, match="Use cosine"):
        embeddings.jaccard((1, -1), (1, 1))


def test_projection_keeps_the_cosines_of_sparse_vectors():
    amounts = np.random.default_rng(0).poisson(0.3, (8, 8)) @ np.random.default_rng(1).poisson(
        0.1, (8, 3000)
    )
    vectors = Vectors(list("abcdefgh"), sparse.csr_array(amounts + np.eye(8, 3000)))
    exact, dense = vectors.matrix.toarray(), vectors.dense(vectors.words)
    assert dense.shape[1] < 300 and np.allclose(np.linalg.norm(dense, axis=1), 1)
    assert np.allclose(pdist(dense, "cosine"), pdist(exact, "cosine"), atol=0.2)
    assert np.array_equal(vectors.dense(["c"])[0], dense[2])


def test_an_unknown_word_gets_a_suggestion():
    with pytest.raises(PlagdetError, match="Try “apricot”"):
        Vectors(["apricot"], np.ones((1, 2))).nearest("apricto")


def test_the_built_in_vectors_solve_an_analogy_and_map_like_words_together(built_in):
    assert built_in.analogy("man", "King", "woman")[0].word == "queen"
    cat, dog, paris, london = built_in.plane(["cat", "dog", "Paris", "London"])
    assert np.linalg.norm(cat - dog) < np.linalg.norm(cat - paris) > np.linalg.norm(paris - london)


def test_evaluation_agrees_with_gensims(built_in):
    vectors = Vectors(built_in.words[:3000], built_in.matrix[:3000])
    keyed = KeyedVectors(vectors.width)
    keyed.add_vectors(vectors.words, vectors.matrix)
    _, spearman, missing = keyed.evaluate_word_pairs(datapath("wordsim353.tsv"))
    covered = round(353 * (1 - missing / 100))
    score = embeddings.rank_correlation(vectors, read_ratings("wordsim353"))
    assert score == Score(pytest.approx(spearman.statistic, abs=1e-3), covered, 353)
    accuracy, (*_, total) = keyed.evaluate_word_analogies(datapath("questions-words.txt"))
    covered = len(total["correct"] + total["incorrect"])
    score = embeddings.analogy_accuracy(vectors, embeddings.read_analogies())
    assert score == Score(pytest.approx(accuracy), covered, 19_544)


def test_words_built_from_parts_count_as_covered_only_on_request(built_in):
    ratings = [Rating("cat", "dog", 7), Rating("cat", "catlikeness", 8)]
    assert embeddings.rank_correlation(built_in, ratings).covered == 1
    assert embeddings.rank_correlation(built_in, ratings, subwords=True).covered == 2


@pytest.mark.parametrize(
    "content",
    [
        b"# mine\ncat\tdog\t7.5\ncaf\xc3\xa9\ttea\t3\n",
        "My ratings;;\r\nWord 1;Word 2;Mean\r\ncat;dog;7,5\r\n;;\r\ncafé;tea;3".encode("utf-16"),
        '\ufeff"cat", "dog", "7,5"\ncafé, tea, 3,\n'.encode(),
        "\tword1\tword2\tPOS\tSimLex999\tSD\n0\tcat\tdog\tN\t7.5\t1\n1\tcafé\ttea\t\t3\t2".encode(),
        "cat  dog 7.5\ncafé tea 3".encode(),
        '"Word\n1",Word 2,Mean,Note\ncat,dog,7.5,"as in\ncup,mug,9"\ncafé,tea,3'.encode(),
        'word1,word2,rating,note\ncat,dog,7.5,"pets\ncafé,tea,3'.encode(),
    ],
)
def test_ratings_are_read_as_spreadsheets_save_them(content, tmp_path):
    (tmp_path / "mine.csv").write_bytes(content)
    expected = [Rating("cat", "dog", 7.5), Rating("café", "tea", 3)]
    assert read_ratings(tmp_path / "mine.csv") == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cat,dog,7\n\ncup,tea,high\n", "Line 3"),
        ("cat,dog,n/a\ncup,tea,3\n", "Line 1"),
        ("word1,word2,rating\ncat,dog,7,5\n", "Line 2"),
        ("", "no ratings"),
    ],
)
def test_a_row_without_a_clear_rating_is_named(text, cause, tmp_path):
    (tmp_path / "mine.csv").write_text(text)
    with pytest.raises(PlagdetError, match=cause):
        read_ratings(tmp_path / "mine.csv")


def test_bat_the_animal_is_closer_to_the_animal_than_to_baseball():
    cave, attic, baseball = (word_in_sentence("bat", text) for text in (CAVE, ATTIC, BASEBALL))
    assert cosine(cave, attic) > max(cosine(cave, baseball), cosine(attic, baseball))


def test_a_sentence_is_closest_to_its_paraphrase():
    paraphrase = "At nightfall, bats leave their cavern to catch moths."
    cave, same, other = embeddings.sentence_vectors([CAVE, paraphrase, BASEBALL])
    assert cave @ same > cave @ other


def test_a_word_is_found_beyond_the_encoders_length():
    assert word_in_sentence("bat", "and so on " * 250 + CAVE).any()
    with pytest.raises(PlagdetError, match="not a word of"):
        word_in_sentence("bats", CAVE)
