import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import plagdet
from plagdet.evaluation.metrics import pan_score
from plagdet.features.sets import FEATURE_SETS
from plagdet.training.corpora.loading import load_corpus

quick = settings(derandomize=True, deadline=None, max_examples=25, database=None)


def test_every_sample_copy_is_found_as_one_passage_and_no_honest_pair_is_flagged(corpora):
    cases = load_corpus(corpora / "pairs")
    results = [(case, plagdet.compare(*case.documents).passages) for case in cases]
    assert [len(passages) for _, passages in results] == [len(case.copies) for case in cases]
    assert pan_score(results).plagdet > 0.95


@quick
@given(start=st.integers(0, 40), length=st.integers(22, 30), host=st.integers(0, 6))
def test_a_copy_cut_mid_sentence_has_its_exact_edges(
    compare, essays, strangers, paragraph, start, length, host
):
    copy = " ".join(paragraph.split()[start : start + length])
    pair = compare(
        f"{essays[host]}\n\n{copy}\n\nThat is all.", f"{strangers[host]}\n\n{paragraph}."
    )
    (passage,) = pair.passages
    assert pair.suspect[passage.suspect] == pair.source[passage.source] == copy.rstrip(".,")
    assert passage.kind == "verbatim"


@pytest.mark.parametrize("every", [3, 5, 8, 12])
def test_dropping_words_hides_nothing_and_shared_wording_speaks_for_reuse(compare, essays, every):
    words = max(essays[1].split("\n\n"), key=len).split()
    copy = " ".join(word for number, word in enumerate(words) if number % every)
    (passage,) = compare(f"{essays[0]}\n\n{copy}", essays[1]).passages
    assert passage.evidence["words"] + passage.evidence["ngrams"] > 0


def test_twenty_words_cut_mid_sentence_are_found_with_their_edges(compare, essays, strangers):
    for number, (essay, source) in enumerate(zip(essays, strangers, strict=False)):
        copy, words = source.split()[30 + 7 * number :][:20], essay.split(" ")
        pair = compare(" ".join([*words[:100], *copy, *words[100:]]), source)
        assert [len(pair.suspect[p.suspect].split()) for p in pair.passages] in ([20], [21])


def test_swapping_every_word_for_a_synonym_hides_nothing(corpora):
    paths = (corpora / "ladder" / f"synonyms-{side}.txt" for side in ("suspect", "source"))
    (passage,) = plagdet.compare(*paths).passages
    assert passage.evidence["synonyms"] > 0


def test_identical_texts_are_one_passage(compare, essays):
    pair = compare(essays[0], essays[0])
    assert len(pair.passages) == 1
    assert pair.coverage("suspect") == pair.coverage("source") == 1


def test_a_short_text_is_found_in_a_long_one_without_punctuation(compare, strangers, paragraph):
    long = " ".join([*strangers[:4], paragraph, *strangers[4:]])
    pair = compare(paragraph, "".join(c for c in long.lower() if c not in ".,\n"))
    assert pair.coverage("suspect") > 0.95


def test_a_sentence_repeated_ten_thousand_times_is_still_evidence(compare, essays, paragraph):
    sentence = paragraph.partition(". ")[0] + ". "
    once, repeated = f"{essays[0]}\n\n{sentence}", sentence * 10_000
    assert compare(repeated, repeated).coverage("suspect") == 1
    assert compare(repeated, once).flagged
    assert compare(once, repeated).flagged
    assert not compare(repeated, essays[0]).flagged


def test_pasting_a_paragraph_again_does_not_make_it_usual(compare, essays, paragraph):
    pair = compare(essays[0] + f"\n\n{paragraph}." * 4, f"{essays[1]}\n\n{paragraph}.")
    assert sum(pair.suspect[p.suspect].count("clockwork") for p in pair.passages) == 4


def test_the_result_does_not_depend_on_the_run_or_the_cores(corpora):
    paths = corpora / "pairs/susp/6-mixed.txt", corpora / "pairs/src/source-6.txt"
    assert plagdet.compare(*paths, jobs=1).matches == plagdet.compare(*paths, jobs=4).matches


@pytest.mark.parametrize("name", FEATURE_SETS)
def test_each_feature_set_finds_a_copy_by_itself(compare, essays, paragraph, name):
    pair = compare(f"{essays[0]}\n\n{paragraph}", f"{essays[1]}\n\n{paragraph}", features=[name])
    (passage,) = pair.passages
    assert list(passage.evidence) == [name]
    assert "clockwork" in pair.suspect[passage.suspect]


def test_a_set_that_is_switched_off_loads_nothing(corpora):
    script = (
        "import sys, plagdet; from plagdet.features import thesaurus;"
        "plagdet.compare(sys.argv[1], sys.argv[1], features=['words', 'ngrams']);"
        "print({'onnxruntime', 'tokenizers', 'sklearn', 'torch'} & set(sys.modules),"
        "thesaurus._table.cache_info().currsize)"
    )
    command = [sys.executable, "-c", script, corpora / "pairs/src/source-1.txt"]
    assert subprocess.check_output(command, text=True).split() == ["set()", "0"]


def test_a_text_too_short_for_a_passage_is_refused(compare, essays):
    with pytest.raises(plagdet.PlagdetError, match="too short"):
        compare("Only five words are here.", essays[0])


@quick
@given(st.data())
def test_passages_lie_on_words_and_never_overlap(compare, essays, data):
    sentences = st.sampled_from(" ".join(essays[:2]).split(". "))
    suspect, source = (". ".join(data.draw(st.lists(sentences, min_size=6))) for _ in range(2))
    pair = compare(suspect + " and so on" * 5, source + " and so on" * 5)
    for side in ("suspect", "source"):
        words = getattr(pair, side).words
        for start, end in (getattr(match, side) for match in pair.matches):
            assert start in words.starts and end in words.ends and start < end
    edges = [offset for match in pair.matches for offset in match.suspect]
    assert edges == sorted(edges)
