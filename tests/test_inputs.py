"""Whole scans: what Python code may give, and what becomes of one author's files."""

import pandas as pd
import pytest

import plagdet
from plagdet import Archive, Document, PlagdetError
from plagdet.corpora import ESSAYS
from plagdet.reading import read_uploads
from plagdet.review.decisions import Review
from plagdet.review.saved import open_review, save_review

TEXTS = {name: (ESSAYS / f"{name}.txt").read_text("utf-8") for name in ("amara", "bilal", "chen")}
A, B, C = TEXTS.values()
COPIED = {"ada": A, "ben": A, "cy": B}
FILE = "assignsubmission_file/report.txt"


def scan(work, **options):
    return plagdet.scan(work, features=["words", "ngrams"], **options)


def uploaded(files):
    return read_uploads((name, text.encode()) for name, text in files.items())


def flagged(report):
    return [(pair.suspect.author, pair.source.author) for pair in report.flagged_pairs]


def test_texts_may_be_given_in_any_usual_container(tmp_path):
    for name, text in COPIED.items():
        (tmp_path / f"{name}.txt").write_text(text, "utf-8")
    series = pd.Series(COPIED)
    for work in (sorted(tmp_path.iterdir()), COPIED, series, series.to_frame("essay")):
        assert flagged(scan(work)) == [("ada", "ben")]
        assert len(scan({"dev": B}, against=work).flagged_pairs) == 1
    documents = [Document.from_text(text) for text in COPIED.values()]
    assert [(p.suspect.name, p.source.name) for p in scan(documents).pairs] == [
        ("text", "text (2)")
    ]
    assert scan(documents[0], against=documents[1]).flagged_pairs
    assert Archive(tmp_path / "past.db").add(series).added == 3


def test_a_missing_text_is_not_checked_and_a_nameless_one_is_refused():
    assert [entry.file for entry in scan(pd.Series(COPIED | {"di": None})).not_checked] == ["di"]
    for work in ([A, B], 7):
        with pytest.raises(PlagdetError, match="dict of name to text"):
            scan(work)


def test_a_match_ends_a_guess_at_an_author():
    report = scan(uploaded({"Art/paper_1.txt": A, "Art/paper_2.txt": A, "Law/paper_1.txt": B}))
    assert flagged(report) == [("Art/paper_1.txt", "Art/paper_2.txt")]
    assert report.flagged_pairs[0].suspect.notices[0].kind == "author-unsure"


def test_what_a_draft_shares_is_listed_and_hides_no_copy():
    report = scan(uploaded({"Ada/draft.txt": A, "Ada/final.txt": A + C, "Ben/essay.txt": B + A}))
    assert flagged(report) == [("Ada", "Ben")] * 2
    (own,) = (pair for pair in report.comparisons if pair.same_author)
    assert not own.matches and {match.reason for match in own.excluded} == {"own-files"}


def test_a_tables_passages_keep_to_one_question():
    rows = [("Ada", A, B), ("Ben", A, B), ("Cy", C, "No."), ("Di", "No.", C)]
    report = scan(pd.DataFrame(rows, columns=["Name", "Q1", "Q2"]))
    report = open_review(save_review(Review.of(report)).encode(), "saved").report
    (pair,) = report.flagged_pairs
    assert {pair.suspect.question(passage.suspect) for passage in pair.passages} == {"Q1", "Q2"}
    assert not any("Q2" in pair.suspect[passage.suspect] for passage in pair.passages)
    assert "other-question" in {m.reason for pair in report.comparisons for m in pair.excluded}


@pytest.mark.parametrize("names", [("Group A", "Group B"), ("Night Owls", "Early Larks")])
def test_next_years_group_of_one_name_is_not_the_archived_one(tmp_path, names):
    archive, (one, other) = Archive(tmp_path / "past.db"), names
    last_year = uploaded({f"{one}_10_{FILE}": A, f"{other}_11_{FILE}": B})
    archive.add(last_year)
    assert not scan(last_year, against=archive).flagged_pairs
    this_year = uploaded({f"{one}_70_{FILE}": A, f"{other}_71_{FILE}": C})
    (pair,) = scan(this_year, against=archive).flagged_pairs
    assert pair.same_author == (one != "Group A")


def test_a_loose_file_and_a_teams_are_erased_by_a_persons_name(tmp_path):
    archive = Archive(tmp_path / "past.db")
    team = {f"Team 1-Cy Poe_1_{FILE}": C, f"Team 1-Di Orr_2_{FILE}": C}
    archive.add(uploaded({"ada.txt": A, "ada.md": B} | team))
    assert [len(archive.remove(author=name)) for name in ("ada", "Di Orr")] == [2, 1]
