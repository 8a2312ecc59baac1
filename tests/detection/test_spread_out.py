"""Copying whose evidence is spread out: patchwork, whole essays and short answers."""

import random

import pytest

import plagdet
from plagdet.training.augmentation.planting import sentence_spans
from plagdet.training.estimators import PairClassifier

QUESTIONS = ("Question 1", "Why did the keepers ring a bell?", "What would you have missed most?")


def sentences(text, fewest=0, most=99):
    document = plagdet.Document.from_text(text)
    found = (document[span] for span in sentence_spans(document))
    return [sentence for sentence in found if fewest <= len(sentence.split()) <= most]


def scattered(host, pieces):
    """One piece after every second sentence."""
    own = sentences(host)
    for number, piece in enumerate(pieces):
        own.insert(min(3 * number + 2, len(own)), piece)
    return ". ".join(own) + "."


def flagged(report):
    return {(pair.suspect.name, pair.source.name) for pair in report.flagged_pairs}


@pytest.mark.parametrize("after", ["", " (Smith 2020)", ", or so it seems to me"])
def test_one_sentence_from_each_of_several_sources_is_found(batch, essays, strangers, after):
    pieces = [sentences(source, 12, 23)[0] + after for source in strangers[:5]]
    essay = scattered(essays[0], pieces)
    report = plagdet.scan(batch([essay, *essays[1:]]), against=[batch(strangers, "source")])
    assert flagged(report) == {("0", f"source{n}") for n in range(5)}


def test_half_sentences_from_a_classmate_count_together_and_one_alone_does_not(batch, essays):
    pieces = [" ".join(sentence.split()[2:12]) for sentence in sentences(essays[1], 14)[:10:2]]

    def scanned(some):
        return plagdet.scan(batch([scattered(essays[0], some), *essays[1:]]))

    (pair,) = scanned(pieces).flagged_pairs
    assert len(pair.passages) >= len(pieces) - 1 >= 3
    assert not scanned(pieces[:1]).flagged_pairs


@pytest.mark.parametrize("start", range(20, 200, 30))
def test_two_copied_sentences_of_plain_words_are_found_in_a_class(batch, essays, strangers, start):
    copy = " ".join(essays[1].split()[start : start + 28])
    texts = [f"{essays[0]}\n\n{copy}", *essays[1:], *strangers]
    assert flagged(plagdet.scan(batch(texts))) == {("0", "1")}


@pytest.mark.parametrize("seed", range(3))
def test_a_shuffled_copy_is_marked_nearly_whole(batch, compare, essays, seed):
    own = sentences(essays[seed])
    copy = ". ".join(random.Random(seed).sample(own, len(own))) + "."
    (in_class,) = plagdet.scan(batch([copy, *essays])).flagged_pairs
    assert (
        min(in_class.coverage("suspect"), compare(copy, essays[seed]).coverage("suspect")) > 0.85
    )  # a quotation does not count


def test_own_words_between_two_copied_blocks_are_not_marked(compare, essays):
    words = essays[3].split()
    head, tail = " ".join(words[:90]), " ".join(words[90:180])
    ours, theirs = (" ".join(essay.split()[:120]) for essay in essays[:2])
    pair = compare(f"{head}.\n\n{ours}.\n\n{tail}", f"{head}.\n\n{theirs}.\n\n{tail}")
    assert [len(pair.suspect[p.suspect].split()) for p in pair.passages] == pytest.approx(
        [90, 90], abs=3
    )


def test_the_questions_of_a_worksheet_do_not_hide_an_answer(batch, essays):
    answers = [sentences(essay, 18, 45)[:2] for essay in essays]
    answers = [own for own in answers if len(own) == 2]
    answers[0][1] = (
        "My grandmother's kitchen on Sunday mornings, when the radio crackled, the windows steamed "
        "up and somebody always burned the first pancake while arguing about the football"
    )
    answers[1][1] = answers[0][1].replace("kitchen", "house").replace("arguing", "talking")
    title, one, other = QUESTIONS
    sheets = [f"{title}\n\n{one}\n\n{a}.\n\n{other}\n\n{b}." for a, b in answers]
    blank = plagdet.Document.from_text("\n\n".join(QUESTIONS), "blank")
    assert flagged(plagdet.scan(batch(sheets), template=blank)) == {("0", "1")}


def test_a_brief_answer_counts_only_with_the_same_misspellings(batch, essays):
    right = "Water moves through the membrane because the solution outside is weaker."
    wrong = right.replace("because", "becuase").replace("solution", "soluton")
    others = [sentences(essay, 9, 14)[0] for essay in essays if sentences(essay, 9, 14)]
    assert not plagdet.scan(batch([right, right, right, *others])).flagged_pairs
    (pair,) = plagdet.scan(batch([wrong, wrong, *others])).flagged_pairs
    assert pair.passages[0].slips == ("becuase", "soluton")


def test_each_rung_of_the_ladder_says_what_a_comparison_with_its_sets_would(corpora):
    paths = [corpora / "ladder" / f"words-{side}.txt" for side in ("suspect", "source")]
    (passage,) = plagdet.compare(*paths).passages
    assert list(passage.ladder) == ["words", "ngrams", "synonyms", "embeddings", "contextual"]
    assert passage.ladder["contextual"] == passage.probability
    alone = plagdet.compare(*paths, features=["words"])
    assert passage.ladder["words"] == pytest.approx(alone.probability, abs=0.02)


def test_a_reference_list_that_the_whole_class_has_lowers_nobodys_share(batch, essays):
    listed = (
        "\n\nReferences\n\nAbara, N. (2014). Keepers of the reef light. Leeds: Harbour Press."
        "\n\nOkoro, T. (2009). Oil, fog and clockwork at sea. Cork: Channel Books."
    )
    (pair,) = plagdet.scan(batch([text + listed for text in [essays[0], *essays]])).flagged_pairs
    assert pair.coverage("suspect") > 0.99


def test_the_estimator_refuses_a_text_that_is_too_short_to_judge(essays):
    estimator = PairClassifier(["words"]).fit([essays[:2], [essays[0]] * 2], [False, True])
    with pytest.raises(plagdet.PlagdetError, match=r"index 1 .* too short"):
        estimator.predict_proba([essays[:2], ["It is blue.", "It is blue."]])
