from collections import defaultdict

import pytest

from plagdet.reading import read_uploads
from plagdet.reading.submissions.exports import as_handed_in
from plagdet.reading.submissions.layout import Layout

ESSAY = b"Chess openings reward memory, but endings reward patience."
FILE = "assignsubmission_file"


def read(paths, authors=None):
    files = paths if isinstance(paths, dict) else dict.fromkeys(paths, ESSAY)
    return read_uploads(files.items(), layout=Layout(authors))


def excused(batch):
    """The sets of files that do not count against each other."""
    works = defaultdict(set)
    for document in batch.documents:
        works[document.author, document.work].add(document.name)
    return [files for files in works.values() if len(files) > 1]


def authors_of(batch):
    return sorted({document.author for document in batch.documents})


@pytest.mark.parametrize(
    "paths",
    [
        "poem_2026_10_ada.txt, poem_2026_10_ben.txt, poem_2026_10_cy.txt, img_20261003_1_zoe.txt",
        "geo_110_1_ada.txt, geo_110_2_ben.txt, art_120_3_cy.txt, law_130_4_dev.txt",
        "geo_110_4471_ada.txt, geo_110_4472_ben.txt, art_120_4473_cy.txt, law_130_4474_dev.txt",
        "Ada Lee/a.txt, Ben Rao/b.txt, Cy Poe/c.txt, by hand/Kim Orr.txt, by hand/Max Orr.txt",
        "Geology/paper_1.txt, Geology/paper_2.txt, Art/paper_1.txt, Art/paper_2.txt",
        "Okafor/ada/essay.txt, Okafor/ben/essay.txt, Berg/cy/essay.txt, Berg/dev/essay.txt",
        "Ada Lee - Tides.txt, Ada Lee - Tides(1).txt, Ben Rao - Tides.txt, Cy Poe - Tides.txt",
        "Submitted files/Art/Monday/ada.txt, Submitted files/Art/Monday/ben.txt",
        f"Mary-Ann Lee_1_{FILE}/a.txt, Mary-Jo Rao_2_{FILE}/a.txt, Cy Poe_3_{FILE}/a.txt",
        f"x/Ada Lee_1_{FILE}/a, x/Ben Rao_2_{FILE}/a, y/Ada Lee_3_{FILE}/a, y/Cy Poe_4_{FILE}/a",
        f"x/Team A_1_{FILE}/a, x/Team B_2_{FILE}/a, y/Team A_3_{FILE}/a, y/Team B_4_{FILE}/a",
    ],
)
def test_a_guess_excuses_no_identical_files(paths):
    batch = read(paths.split(", "))
    assert (excused(batch), len(batch.documents)) == ([], paths.count(", ") + 1)


@pytest.mark.parametrize(
    ("own", "others", "author"),
    [
        ("Ada/draft.txt, Ada/final.txt", "Ben/a.txt", "Ada"),
        ("Ada/tides v1.txt, Ada/Ada tides v2.txt", "Ben/a.txt, Cy/a.txt", "Ada"),
        ("Ada/essay.md, Ada/essay.txt", "Ben/a.txt", "Ada"),
        ("drafts/ada.txt, final/ada.txt", "drafts/ben.txt, final/cy.txt", "ada"),
        ("Ada/Tides/Version 1/a.txt, Ada/Tides/Version 2/a.txt", "Ben/Tides/a.txt, Cy/a", "Ada"),
        (
            "Ada Lee - Tides draft.txt, Ada Lee - Tides.txt",
            "B B - Tides.md, C C - Tides.md",
            "Ada Lee",
        ),
        (
            "anon_aB3x9_71_a.txt, LATE_anon_aB3x9_72_b.txt",
            "anon_Zz001_text.html",
            "Anonymous aB3x9",
        ),
        ("leeada_1_7001_a.txt, leeada_1_7002_b.txt", "raoben_2_7003_a, poecy_3_7004_a", "leeada"),
        (
            "31-8 - Ada Lee - Oct 1, 2026 903 PM/a.txt, 31-8 - Ada Lee - 2 oct. 2026 0915 - b.txt",
            "32-8 - Ben Rao - Oct 1, 2026 903 PM/a.txt",
            "Ada Lee",
        ),
        (
            "Student Work/Working files/Ada/T/a.txt, Student Work/Submitted files/Ada/T/b.txt",
            "Student Work/Submitted files/Ben/T/Version 1/a.txt",
            "Ada",
        ),
    ],
)
def test_one_students_files_are_known_by_the_system_or_as_versions(own, others, author):
    own, others = (text.replace(", 2026", "; 2026").split(", ") for text in (own, others))
    batch = read(own + others)
    assert excused(batch) == [set(own)]
    assert {d.author for d in batch.documents if d.name in own} == {author}


def test_a_final_that_shares_only_a_little_is_no_version():
    files = {"Art/essay.txt": ESSAY * 2 + b" a b c d e f g h i j k l m n", "Law/x.txt": ESSAY}
    assert not excused(read(files | {"Art/final.txt": ESSAY + b" n m l k j i h g f e d c b a"}))


@pytest.mark.parametrize("folders", [("draft/", "final/"), ("", "")])
def test_a_class_in_two_moodle_downloads_is_one_class(folders):
    names = ["Ada Lee", "Ben Rao", "Cy Poe"]
    paths = [
        f"{folder}{name}_{10 * task + n}_{FILE}/a.txt"
        for task, folder in enumerate(folders, 1)
        for n, name in enumerate(names)
    ]
    assert authors_of(read(paths)) == names


@pytest.mark.parametrize("teams", [("Owls", "Larks"), ("Lab-1", "Lab-2"), ("Team A", "Team B")])
def test_a_team_is_one_author_even_if_another_has_its_file(teams):
    members = [(teams[0], "Ada Lee"), (teams[0], "Jo-Ann Rao"), (teams[1], "Cy"), (teams[1], "Di")]
    batch = read([f"{team}-{name}_{n}_{FILE}_/a.txt" for n, (team, name) in enumerate(members)])
    expected = {f"{teams[0]} (Ada Lee, Jo-Ann Rao)", f"{teams[1]} (Cy, Di)"}
    assert sorted(d.author for d in batch.documents) == sorted(expected)


def test_the_user_can_say_who_wrote_what():
    paths = ["7B/Ada/a.txt", "7B/Ada/b.txt", "7B/Ben/a.txt", "Group 2/a.txt", "Group 2/b.txt"]
    assert authors_of(read(paths, "folders")) == ["Ada", "Ben", "Group 2"]
    assert len(excused(read(paths, "folders"))) == 2
    assert not excused(read([f"Ada_1_{FILE}/draft.txt", f"Ada_1_{FILE}/final.txt"], "files"))


def test_a_downloads_index_and_numbers_are_not_the_students():
    path = "31-8 - Ada Lee - Oct 1, 2026 903 PM - tides - final.txt"
    assert [d.name for d in read([path, "index.html"]).documents] == [path]
    assert as_handed_in(path) == "tides - final.txt"
    assert as_handed_in("leeada_LATE_1_7001_my_essay.txt") == "my_essay.txt"
