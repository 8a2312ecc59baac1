import csv
import io
import random
import shutil
from dataclasses import replace

import pandas as pd
import pytest

from plagdet import Document, PlagdetError
from plagdet.corpora import CLASS, PAIRS
from plagdet.evaluation.folds import folds_of, split_between
from plagdet.text.span import Span
from plagdet.training.corpora.cases import Case, Copy
from plagdet.training.corpora.loading import load_corpora, load_corpus
from plagdet.training.corpora.pair_lists import uploaded_pair_list

ESSAY = 'The café’s owner said, "no; never",\nand then she left the town for good, that very night.'
OTHER = "Nobody in the village had seen a winter like it, and few of them wished to see another."


def table(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def marked(cases):
    return [[(copy.suspect_span, copy.source_span) for copy in case.copies] for case in cases]


def edit(file, old, new):
    file.write_text(file.read_text("utf-8").replace(old, new, 1), "utf-8")


def test_pan_pairs_come_with_their_spans():
    cases = load_corpus(PAIRS)
    assert [len(case.copies) for case in cases] == [1, 1, 1, 1, 1, 3, 0, 0]
    (suspect, source), (copy,) = cases[0].documents, cases[0].copies
    assert suspect[copy.suspect_span] == source[copy.source_span] != ""


def test_pan_may_keep_its_truth_in_a_folder_for_each_kind(samples):
    kind = (samples / "pairs/truth").rename(samples / "pairs/02-no-obfuscation")
    shutil.copy(samples / "pairs/pairs", kind)
    edit(kind / "1-verbatim-source-1.xml", "this_offset", 'obfuscation="none" this_offset')
    for folder in (samples / "pairs", kind):
        assert marked(load_corpus(folder)) == marked(load_corpus(PAIRS))
        assert load_corpus(folder)[0].copies[0].kind == "none"


def test_pan_may_keep_its_truth_beside_the_texts(tmp_path):
    shutil.copytree(PAIRS, tmp_path / "test")
    (tmp_path / "test/truth").rename(tmp_path / "test_truth")
    for folder in (tmp_path, tmp_path / "test"):
        assert marked(load_corpus(folder)) == marked(load_corpus(PAIRS))


@pytest.mark.parametrize("truth", ["test_truth", "test/02-no-obfuscation"])
def test_the_detector_s_own_output_is_never_taken_for_the_truth(tmp_path, truth):
    found = shutil.copytree(PAIRS, tmp_path / "test") / "truth"
    shutil.copy(PAIRS / "pairs", shutil.copytree(found, tmp_path / truth))
    edit(found.rename(found.with_name("out")) / "1-verbatim-source-1.xml", '"pla', '"detected-pla')
    assert marked(load_corpus(tmp_path / "test")) == marked(load_corpus(PAIRS))


def test_a_class_may_list_its_copies_with_or_without_offsets(samples):
    (whole,) = load_corpus(CLASS)
    assert (len(whole.documents), len(whole.copies), whole.has_spans) == (12, 5, True)
    (samples / "class/copies.csv").write_text("Suspect;Source\nleo.txt;amara.txt\n")
    (bare,) = load_corpus(samples / "class")
    assert bare.copies == (Copy("leo.txt", "amara.txt"),) and not bare.has_spans


def test_short_answers_are_paired_with_their_task(tmp_path):
    rows = [("File", "Task", "Category"), ("orig_taska.txt", "a", "orig")]
    rows += [("one.txt", "a", "non"), ("two.txt", "a", "light")]
    (tmp_path / "file_information.csv").write_bytes(table(rows).encode())
    for name, text in {"orig_taska.txt": OTHER, "one.txt": ESSAY, "two.txt": OTHER}.items():
        (tmp_path / name).write_bytes(text.encode("cp1252"))
    one, two = load_corpus(tmp_path)
    assert [document.text for document in one.documents] == [ESSAY, OTHER]
    assert [(c.level, c.group, len(c.copies)) for c in (one, two)] == [
        ("none", "a", 0),
        ("light", "a", 1),
    ]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_list_of_pairs_is_read_however_a_spreadsheet_saves_it(tmp_path, delimiter, encoding):
    rows = [["My pairs"], [], ["Label ", "Notes", "Suspect", "SOURCE"], ["TRUE", "", ESSAY, OTHER]]
    rows += [["", "", "", ""], ["0.0", "a note", OTHER, ESSAY]]
    (tmp_path / "pairs.csv").write_bytes(table(rows, delimiter).encode(encoding))
    copied, honest = load_corpus(tmp_path / "pairs.csv")
    assert [document.text for document in copied.documents] == [ESSAY, OTHER]
    assert copied.copies and not honest.copies


def test_a_column_s_own_name_counts_before_a_like_one():
    def load(*titles):
        rows = [("suspect", "source", "label", *titles), (ESSAY, OTHER, "no", "first", "second")]
        return uploaded_pair_list({"pairs.csv": table(rows).encode()})[0]

    assert load("group", "topic").group == "first" and load("category", "task").level == "none"
    with pytest.raises(PlagdetError, match="Two columns give the group"):
        load("question", "topic")


def test_a_cell_may_hold_a_very_long_text():
    rows = [("suspect", "source", "label"), (OTHER * 2000, ESSAY, "no")]
    (case,) = uploaded_pair_list({"long.csv": table(rows).encode()})
    assert case.documents[0].text == OTHER * 2000


def test_an_uploaded_list_reads_uploaded_files_and_never_the_disk(tmp_path):
    (file := tmp_path / "private.txt").write_text(OTHER)
    listing = {"a.csv": table([("suspect", "source", "label"), (file, ESSAY, 1)]).encode()}
    with pytest.raises(PlagdetError, match=r"row 2: .*not uploaded"):
        uploaded_pair_list(listing)
    (case,) = uploaded_pair_list(listing | {"private.txt": ESSAY.encode()})
    assert case.documents[0].text == ESSAY


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("labelled.csv", "3-synonyms", "lost", "labelled.csv, row 4: pairs/susp/lost.txt"),
        ("labelled.csv", ",light,", ",perhaps,", "row 3: The label “perhaps” is unknown"),
        ("labelled.csv", ",light,", ",,", "row 3: The label is empty"),
        ("labelled.csv", ",light,", ",x,light,", "row 3: It has more cells"),
        ("labelled.csv", "label", "verdict", "needs a header with the columns"),
        ("class/copies.csv", "leo.txt", "lea.txt", "copies.csv, row 3 names lea.txt"),
        ("class/copies.csv", ",1015,", ",99999,", "row 2 points outside the text of dmitri.txt"),
        ("class/copies.csv", ",1015,", ",10.5,", "row 2: The suspect_end is “10.5”"),
        ("pairs/pairs", "source-2", "source-0", "source-0.txt"),
        ("pairs/truth/6-mixed-source-6.xml", '"254"', '"99999"', "source-6.xml points outside"),
        ("pairs/truth/6-mixed-source-6.xml", "</document>", "", "source-6.xml cannot be read"),
    ],
)
def test_a_bad_corpus_gets_a_message_that_names_the_row_or_file(samples, file, old, new, message):
    edit(samples / file, old, new)
    with pytest.raises(PlagdetError, match=message):
        load_corpus(samples / file.partition("/")[0])


def test_what_is_no_corpus_is_called_so(tmp_path):
    with pytest.raises(PlagdetError, match="is not a corpus"):
        load_corpus(tmp_path)
    with pytest.raises(PlagdetError, match="nowhere"):
        load_corpus(tmp_path / "nowhere")


@pytest.mark.parametrize("seed", range(20))
def test_folds_test_every_case_once_and_never_share_a_copied_passage(seed):
    rng = random.Random(seed)

    def case(number):
        passages = [f"{rng.randrange(120):04}" for _ in range(number % 3)]
        pair = (Document.from_text(f"{''.join(passages)} {number}", side) for side in "ab")
        spans = [Span(4 * n, 4 * n + 4) for n in range(len(passages))]
        return Case("made", tuple(pair), tuple(Copy("a", "b", span, span) for span in spans))

    def passages(cases):
        return {case.documents[1][copy.source_span] for case in cases for copy in case.copies}

    cases = [case(number) for number in range(60)]
    splits = folds_of(cases, 4)
    assert sorted(cases.index(c) for _, tested in splits for c in tested) == list(range(60))
    for fitted_on, tested_on in splits:
        assert len(fitted_on) + len(tested_on) == 60
        assert passages(fitted_on).isdisjoint(passages(tested_on))


def test_folds_never_share_a_question(labelled):
    for fitted_on, tested_on in folds_of(load_corpus(labelled), 5):
        assert {case.group for case in fitted_on}.isdisjoint(case.group for case in tested_on)


def test_one_label_or_one_group_cannot_be_split():
    with pytest.raises(PlagdetError, match="pairs has only one label: no pair is honest"):
        folds_of(load_corpus(PAIRS)[:6], 5)
    with pytest.raises(PlagdetError, match="class has too few groups"):
        folds_of(load_corpus(CLASS) + load_corpus(CLASS), 5)


def test_a_test_corpus_is_kept_out_of_the_fit():
    cases = load_corpus(PAIRS)
    assert split_between(cases, load_corpus(PAIRS)[:2]).fitted_on == cases[2:]
    with pytest.raises(PlagdetError, match="shares all its texts"):
        split_between(cases, load_corpus(PAIRS))


def test_a_question_is_kept_out_of_the_fit_though_it_is_tested_in_another_file(labelled):
    cases = load_corpus(labelled)
    tested = replace(next(case for case in cases if not case.copies), corpus="other")
    assert tested.group not in {case.group for case in split_between(cases, [tested]).fitted_on}


def test_a_corpus_that_is_named_twice_counts_once():
    assert len(load_corpora([PAIRS, str(PAIRS / "susp" / "..")])) == len(load_corpus(PAIRS))


def test_an_upload_is_found_however_its_accents_are_stored():
    rows = table([["suspect", "source", "label"], ["zo\u00eb.txt", OTHER, "no"]])
    (case,) = uploaded_pair_list({"pairs.csv": rows.encode(), "zoe\u0308.txt": ESSAY.encode()})
    assert case.documents[0].text == ESSAY


def test_a_dataframe_is_a_corpus_and_a_short_row_is_left_out(caplog):
    rows = [(ESSAY, OTHER, False), ("No.", OTHER, False), (None, OTHER, True), (ESSAY, ESSAY, True)]
    frame = pd.DataFrame(rows, columns=["suspect", "source", "label"])
    assert [len(case.copies) for case in load_corpora(frame)] == [0, 1]
    assert "table, row 3 and 1 more" in caplog.text
