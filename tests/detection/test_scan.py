import random
from dataclasses import replace

import pytest

import plagdet

COVER_SHEET = (
    "Second term, written task four. Leave a wide margin on the left of every page, number your "
    "paragraphs in pencil, and bring the finished sheet to the office before the Friday bell.\n\n"
)


def flagged(report):
    return {frozenset((p.suspect.name, p.source.name)) for p in report.flagged_pairs}


def test_the_sample_class_shows_its_copies_and_nothing_else(corpora):
    rows = (corpora / "class" / "copies.csv").read_text().splitlines()[1:]
    report = plagdet.scan(corpora / "class" / "essays")
    assert flagged(report) == {frozenset(row.split(",")[:2]) for row in rows}
    assert [len(group) for group in report.groups] == [3]


def test_a_class_of_two_gives_what_compare_gives(batch, corpora):
    texts = [
        (corpora / f"class/essays/{name}.txt").read_text("utf-8") for name in ("jonas", "grace")
    ]
    (pair,) = plagdet.scan(batch(texts)).pairs
    assert pair.matches == plagdet.compare(*batch(texts).documents).matches


@pytest.mark.parametrize("start", range(20, 200, 30))
def test_two_copied_sentences_of_plain_words_are_found_in_a_class(batch, essays, strangers, start):
    copy = " ".join(essays[1].split()[start : start + 28])
    report = plagdet.scan(batch([f"{essays[0]}\n\n{copy}", *essays[1:], *strangers]))
    assert flagged(report) == {frozenset("01")}


def test_the_order_of_the_files_does_not_change_who_is_flagged(corpora):
    report = plagdet.scan(corpora / "class" / "essays")
    backwards = plagdet.scan(plagdet.reading.Batch(report.documents[::-1]))
    assert flagged(backwards) == flagged(report)


@pytest.mark.parametrize("changed", [0, 0.15])
def test_a_ring_is_one_group_even_if_each_member_changes_words(
    batch, essays, strangers, paragraph, changed
):
    rng = random.Random(0)

    def copy():
        return " ".join("thing" if rng.random() < changed else word for word in paragraph.split())

    texts = [f"{essay}\n\n{copy()}" for essay in essays[:5]] + essays[5:] + strangers
    report = plagdet.scan(batch([COVER_SHEET + text for text in texts]))
    assert len(report.flagged_pairs) in ((10,) if changed == 0 else range(4, 11))
    assert [[d.name for d in group] for group in report.groups] == [list("01234")]


@pytest.mark.parametrize("size", [3, 7])
def test_a_cover_sheet_flags_nobody_and_is_listed(batch, essays, size):
    report = plagdet.scan(batch([COVER_SHEET + essay for essay in essays[:size]]))
    assert not report.flagged_pairs
    assert "number your paragraphs" in report.common[0].text
    assert len(report.common[0].files) == size


def test_most_of_a_handful_who_share_a_middle_paragraph_are_a_ring(batch, essays, paragraph):
    parts = [essay.split(". ") for essay in essays[:3]]
    texts = [". ".join([*sentences[:6], paragraph, *sentences[6:]]) for sentences in parts]
    assert len(plagdet.scan(batch([*texts, essays[3]])).flagged_pairs) == 3


def test_scattered_echoes_of_the_prompt_flag_nobody(batch, essays, strangers):
    prompt = COVER_SHEET.split()
    echoes = [" ".join(prompt[start : start + 24]) for start in (0, 2, 4, 1, 3)]
    texts = [f"{essay}\n\n{echo}." for essay, echo in zip(essays, echoes, strict=False)]
    report = plagdet.scan(batch(texts + essays[5:] + strangers))
    assert not report.flagged_pairs
    assert any("number your paragraphs" in common.text for common in report.common)


@pytest.mark.parametrize("size", [3, 30])
def test_identical_files_are_a_group_not_common_text(batch, essays, size):
    report = plagdet.scan(batch([essays[0]] * size))
    assert [len(group) for group in report.groups] == [size]
    assert not report.common


def test_sources_are_not_compared_with_each_other(batch, essays, strangers, paragraph):
    sources = batch([f"{text}\n\n{paragraph}" for text in strangers[:2]], "source ")
    report = plagdet.scan(batch([f"{essays[0]}\n\n{paragraph}", *essays[1:]]), against=[sources])
    assert flagged(report) == {frozenset(("0", "source 0")), frozenset(("0", "source 1"))}


def test_a_source_with_a_submissions_name_is_still_compared(batch, essays):
    report = plagdet.scan(batch(essays[:1]), against=[batch(essays[:1])])
    assert flagged(report) == {frozenset(("0", "0 (source 1)"))}


def test_files_that_cannot_be_checked_do_not_stop_a_scan(tmp_path, essays):
    for name, text in {"a.txt": essays[0], "b.txt": essays[0], "c.txt": "", "d.txt": "Hi"}.items():
        (tmp_path / name).write_text(text, "utf-8")
    report = plagdet.scan(tmp_path)
    assert [file.file for file in report.not_checked] == ["c.txt", "d.txt"]
    assert len(report.flagged_pairs) == 1


def test_one_text_alone_is_refused(batch, essays):
    with pytest.raises(plagdet.PlagdetError, match="nothing to compare"):
        plagdet.scan(batch(essays[:1]))


def test_ones_own_earlier_draft_does_not_hide_a_copy_of_someone_else(corpora, tmp_path):
    essays = plagdet.reading.read_batch(corpora / "class" / "essays")
    pair = min(plagdet.scan(essays).flagged_pairs, key=lambda pair: pair.probability)
    handed_in = replace(pair.suspect, name="essay", author="Ada Lim")
    draft = replace(handed_in, name="draft", text=handed_in.text + " More to come.")
    others = [d for d in essays.documents if d.name != pair.suspect.name]
    plagdet.Archive(tmp_path / "past").add(plagdet.reading.Batch((draft, *others)))
    report = plagdet.scan(plagdet.reading.Batch((handed_in,)), against=tmp_path / "past")
    found = {p.source.text: p.same_author for p in report.flagged_pairs}
    assert found[draft.text] and not found[pair.source.text]


def test_for_one_late_essay_the_sources_show_the_cover_sheet_but_excuse_no_copy(
    batch, essays, strangers, paragraph
):
    late, *past = essays + strangers[:3]
    sheets = batch([COVER_SHEET + text for text in past], "past ")
    assert not plagdet.scan(batch([COVER_SHEET + late]), against=[sheets]).flagged_pairs

    def with_copy(text):
        sentences = text.split(". ")
        return ". ".join([*sentences[:6], paragraph, *sentences[6:]])

    handed_down = batch(map(with_copy, past), "past ")
    assert plagdet.scan(batch([with_copy(late)]), against=[handed_down]).flagged_pairs


def test_a_rewritten_copy_is_found_among_texts_on_other_subjects(batch, corpora, strangers):
    ladder = corpora / "ladder"
    texts = [(ladder / f"contextual-{s}.txt").read_text("utf-8") for s in ("suspect", "source")]
    report = plagdet.scan(batch(texts + strangers))
    assert [(p.suspect.name, p.source.name) for p in report.flagged_pairs] == [("0", "1")]


@pytest.mark.parametrize("features", [["ngrams"], ["words", "ngrams"], None])
@pytest.mark.parametrize(("size", "members"), [(2, 2), (3, 3), (4, 3), (5, 4)])
def test_a_paragraph_that_most_of_a_handful_share_is_found(
    batch, essays, paragraph, features, size, members
):
    parts = [essay.split("\n\n") for essay in essays[:members]]
    copies = ["\n\n".join([*own[:2], f"{paragraph}.", *own[2:]]) for own in parts]
    report = plagdet.scan(batch(copies + essays[members:size]), features=features)
    assert len(report.flagged_pairs) == members * (members - 1) // 2
