from itertools import chain
from random import Random

import pytest

from plagdet.adapting.sentences import sentences_of
from plagdet.adapting.synthesis.judging import ASTRAY, KEPT, REPEATED, outcome_of
from plagdet.adapting.synthesis.layout import tally
from plagdet.adapting.synthesis.pairs import synthesize
from plagdet.adapting.synthesis.planning import planned
from plagdet.adapting.synthesis.rewriters import chosen_rewriters, fetched
from plagdet.errors import PlagdetError
from plagdet.text.document import Document
from plagdet.training.corpora.loading import load_corpus

SENTENCES = [
    "The council decided to close the old bridge because repairs would cost too much money.",
    "Many students find it difficult to finish their homework when they also have a job.",
    "Doctors believe that a simple change in diet can help patients recover more quickly.",
    "The company announced that it would build a large factory near the river next spring.",
]


def test_the_spans_that_train_reads_are_the_true_ones(corpus, made):
    cases = load_corpus(corpus)
    assert {case.corpus for case in cases} == {"ours (machine-made)"}
    assert {copy.kind for case in cases for copy in case.copies} == {"verbatim", "synonyms"}
    kept = [rewrite for rewrite in made.rewrites if rewrite.outcome == KEPT]
    for (suspect, source), copy in ((c.documents, copy) for c in cases for copy in c.copies):
        ours, theirs = suspect[copy.suspect_span], source[copy.source_span]
        if copy.kind == "verbatim":
            assert ours == theirs
            continue
        used = [r for r in kept if r.original in theirs]
        assert sorted(ours.split()) == sorted(chain(*(r.rewritten.split() for r in used)))
        assert theirs.startswith(tuple(r.original for r in used))
        assert theirs.endswith(tuple(r.original for r in used))


def test_patchwork_whole_texts_and_short_answers_are_among_the_copies(documents):
    made = synthesize(documents, pairs=300, rewriters=["verbatim"])
    shares = [(len(p.spans), len(p.suspect.split()), p.spans[0][0]) for p in made.pairs if p.spans]
    alone = [words for count, words, span in shares if count == 1 and span.start == 0]
    assert any(count >= 3 for count, _, _ in shares)
    whole = [p for p in made.pairs if len(p.spans) == 1 and p.suspect in p.source]
    assert min(alone) <= 45 and any(len(p.suspect) > 0.8 * len(p.source) for p in whole)


def test_a_third_are_clean_and_some_of_those_are_on_one_topic(made):
    clean = [pair for pair in made.pairs if not pair.spans]
    assert 0.25 < len(clean) / len(made.pairs) < 0.5
    assert {pair.is_same_topic for pair in clean} == {True, False}


@pytest.mark.parametrize("seed", range(3))
def test_nothing_is_copied_twice_and_no_real_copy_passes_as_honest(documents, seed):
    def runs(text):
        keys = [key for sentence in text for key in sentence.keys]
        return {" ".join(keys[first : first + 8]) for first in range(len(keys) - 7)}

    plans = planned([*documents, *documents], 500, Random(seed))
    copied = [plan.source[number].keys for plan in plans for number in plan.passage]
    assert len(copied) == len(set(copied)) > 100
    assert not any(runs(plan.source) & runs(plan.honest) for plan in plans)


def test_the_seed_decides_the_corpus(documents):
    first, again, other = (
        synthesize(documents, pairs=30, rewriters=["synonyms"], seed=seed) for seed in (1, 1, 2)
    )
    assert first == again and first.pairs != other.pairs


def test_only_kept_sentences_are_planted_and_all_are_counted(made):
    _, row = tally(made)
    assert row["sentences"] == row["kept"] + row["repeated"] + row["lost meaning"]
    assert row["kept"] > 30 and row["repeated"] > 0


@pytest.mark.parametrize(
    ("rewrite", "outcome"),
    [
        ("The council shut the old bridge in 2019, as mending it would be too expensive.", KEPT),
        (
            "in 2019 the council closed the old bridge, because repairs would cost too much",
            REPEATED,
        ),
        ("The weather in the mountains was unusually warm for most of that long autumn.", ASTRAY),
        ("The council shut the old bridge in 1950, as mending it would be too expensive.", ASTRAY),
        ("The council didn’t shut the old bridge in 2019, as repairs would cost much.", ASTRAY),
        ("The council closed the bridge.", ASTRAY),
        ("", ASTRAY),
    ],
)
def test_repeats_and_changes_of_meaning_are_dropped(rewrite, outcome):
    original = "In 2019 the council closed the old bridge because repairs would cost too much."
    assert outcome_of(original, rewrite) == outcome


@pytest.mark.parametrize(
    ("choice", "least_kept"),
    [
        ("synonyms", 2),
        ("masked", 2),
        ("infill", 1),
        ("mixed=google/flan-t5-small", 1),
        ("paraphrase=HuggingFaceTB/SmolLM2-135M-Instruct", 1),
    ],
)
def test_each_rewriter_writes_a_line_for_a_sentence_and_some_are_kept(choice, least_kept):
    (load,) = fetched(chosen_rewriters([choice])).values()
    rewrites = load()(SENTENCES, Random(0))
    assert all(rewrite and not {"\n", "<", "["} & set(rewrite) for rewrite in rewrites)
    outcomes = [outcome_of(*pair) for pair in zip(SENTENCES, rewrites, strict=True)]
    assert outcomes.count(KEPT) >= least_kept


@pytest.mark.parametrize(
    ("rewriter", "cause"), [("masked", "no head that predicts"), ("infill", "cannot be loaded")]
)
def test_a_model_of_the_wrong_kind_is_refused_before_any_rewriting(rewriter, cause):
    with pytest.raises(PlagdetError, match=cause):
        fetched({rewriter: "sentence-transformers/all-MiniLM-L6-v2"})


def test_a_sentence_keeps_its_own_quotation_marks():
    text = 'She shut the door behind her. "Nobody comes in tonight." (That was\nthe rule then.)'
    assert [sentence.text for sentence in sentences_of(Document.from_text(text))] == [
        "She shut the door behind her.",
        '"Nobody comes in tonight."',
        "(That was the rule then.)",
    ]
