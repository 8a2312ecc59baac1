from collections import defaultdict

import pytest

from plagdet.errors import UnreadableError
from plagdet.reading import limits, read_batch, read_uploads

ESSAY = b"Chess openings reward memory, but endings reward patience."
ATTEMPT = "attempt_2026-10-01-09-15-02"


def by_author(batch):
    files = defaultdict(list)
    for document in batch.documents:
        files[document.author].append(document.name)
    return files


@pytest.fixture
def unzip(zipped):
    return lambda members: read_uploads([("class.zip", zipped(members))])


@pytest.mark.parametrize(
    ("export", "authors"),
    [
        ("moodle.zip", ["Ada Núñez", "Ben Oduya", "Cleo Park", "Dev Rao", "Fay Tran"]),
        ("blackboard.zip", ["Ada Núñez", "Ben Oduya", "Cleo Park", "Dev Rao", "Fay Tran"]),
        ("canvas.zip", ["nunezada", "oduyaben", "parkcleo", "raodev", "tranfay"]),
    ],
)
def test_a_course_export_is_read_as_it_comes(files, export, authors):
    batch = read_batch(files / export)
    assert list(by_author(batch)) == authors
    assert [len(names) for names in by_author(batch).values()] == [1, 1, 2, 1, 1]
    assert ["stone" in entry.file.lower() for entry in batch.not_checked] == [True]


def test_a_blackboard_receipt_gives_only_its_typed_answer(files):
    (typed,) = (d for d in read_batch(files / "blackboard.zip").documents if d.author == "Dev Rao")
    assert typed.text.startswith("Sleep scientists")
    assert "Comments:" not in typed.text


@pytest.mark.parametrize(
    "authors",
    [
        [["Ada_1_assignsubmission_file_/a.txt", "Ada_1_assignsubmission_onlinetext_/b.txt"]],
        [["Ada_1_assignsubmission_file_a.txt"], ["Ada_2_assignsubmission_file_a.txt"]],
        [["x/Participant_1_assignsubmission_file/a"], ["x/Participant_2_assignsubmission_file/a"]],
        [["lee_1_71_a.txt", "lee_LATE_1_72_b.txt"], ["lee_2_73_a.txt"], ["rao_3_text.html"]],
        [[f"Essay_a_lee_{ATTEMPT}_a.txt"], [f"Essay_b_lee_{ATTEMPT}_a.txt"]],
        [["class/Ada/draft.txt", "class/Ada/final.txt"], ["class/Ben/reef.txt"]],
        [["Ada/reef.txt", "Ada/tides.txt"], ["Ben/a.txt"], ["Cleo/b.txt"]],
        [["Group A/Sam/essay.txt"], ["Group A/Ada/essay.txt"], ["Group B/Sam/essay.txt"]],
    ],
)
def test_one_students_files_share_an_author_and_namesakes_do_not(unzip, authors):
    batch = unzip({path: ESSAY for paths in authors for path in paths})
    assert sorted(map(sorted, by_author(batch).values())) == sorted(map(sorted, authors))


@pytest.mark.parametrize(
    "paths",
    [
        "essay.txt, essay.md",
        "wrapper/essay.txt, wrapper/final.txt",
        "Group 1/ada.txt, Group 1/ben.txt, Group 2/cleo.txt, Group 2/dev.txt",
        "Red/ada_essay.txt, Red/ben_essay.txt, Blue/cleo_essay.txt, Blue/dev_essay.txt",
        "Rivers/ada.txt, Rivers/ben.txt, Cities/ada.txt, Cities/ben.txt",
        "A/essay1.txt, A/essay2.txt, A/essay3.txt, B/essay1.txt, B/essay2.txt",
        "ada.txt, ben.txt, late/essay.txt, late/final.txt",
        "essay_2026_10_ada.txt, essay_2026_11_ben.txt",
    ],
)
def test_a_shared_folder_or_prefix_does_not_make_a_class_one_author(unzip, paths):
    members = dict.fromkeys(paths.split(", "), ESSAY)
    assert len(by_author(unzip(members))) == len(members)


def test_a_canvas_link_is_not_checked(unzip):
    batch = unzip({"lee_1_link.html": b"<a href='x'>Click here</a>", "rao_2_7_a.txt": ESSAY})
    assert [(e.file, "link" in e.reason) for e in batch.not_checked] == [("lee_1_link.html", True)]


def test_a_folder_a_zip_and_an_upload_give_the_same_batch(tmp_path, zipped):
    members = {"b.txt": ESSAY, "ada/é.txt": ESSAY, "cy.zip": zipped({"d.txt": ESSAY}), "e.txt": b""}
    members |= dict.fromkeys(["__MACOSX/._b.txt", ".DS_Store", "ada/~$b.docx"], b"\0")
    for name, raw in members.items():
        (tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "class" / name).write_bytes(raw)
    (tmp_path / "class.zip").write_bytes(zipped(members))
    for batch in (
        read_batch(tmp_path / "class"),
        read_batch(tmp_path / "class.zip"),
        read_uploads(members.items()),
        read_uploads([("class.zip", zipped(members))]),
    ):
        assert by_author(batch) == {"ada": ["ada/é.txt"], "b": ["b.txt"], "cy": ["cy.zip/d.txt"]}
        assert [entry.file for entry in batch.not_checked] == ["e.txt"]


def test_one_document_is_a_batch_of_one(files):
    assert by_author(read_batch(files / "rich.docx")) == {"rich": ["rich.docx"]}


def test_uploads_with_one_name_stay_apart():
    batch = read_uploads([("a.txt", ESSAY), ("a.txt", ESSAY), ("a (2).txt", ESSAY)])
    assert len({document.name for document in batch.documents}) == len(by_author(batch)) == 3


def test_utf8_names_are_read_even_where_the_zip_does_not_declare_them(zipped):
    raw = zipped({"Nxxez.txt": ESSAY}).replace(b"Nxxez", "Nñez".encode())
    assert list(by_author(read_uploads([("class.zip", raw)]))) == ["Nñez"]


def test_nothing_in_a_zip_is_written_to_disk(tmp_path, zipped, monkeypatch):
    (tmp_path / "inner").mkdir()
    monkeypatch.chdir(tmp_path / "inner")
    (tmp_path / "class.zip").write_bytes(zipped({"../out.txt": ESSAY, "in.txt": ESSAY}))
    assert len(read_batch(tmp_path / "class.zip").documents) == 2
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["class.zip", "inner"]


def test_zips_are_opened_three_deep_and_no_deeper(unzip, zipped):
    third = zipped({"a.txt": ESSAY, "4.zip": zipped({"b.txt": ESSAY})})
    batch = unzip({"2.zip": zipped({"3.zip": third})})
    assert [document.name for document in batch.documents] == ["2.zip/3.zip/a.txt"]
    assert [entry.file for entry in batch.not_checked] == ["2.zip/3.zip/4.zip"]


def test_an_input_past_the_limits_is_refused_whole(tmp_path, zipped):
    (tmp_path / "many.zip").write_bytes(zipped({f"{n}": b"" for n in range(10_001)}))
    with pytest.raises(UnreadableError, match="10,000 files"):
        read_batch(tmp_path / "many.zip")


def test_one_students_oversized_zip_costs_only_that_file(unzip, zipped, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 10_000)
    batch = unzip({"ada.zip": zipped({"a.txt": b"a" * 20_000}), "ben.txt": ESSAY})
    assert list(by_author(batch)) == ["ben"]
    assert "unpacks to more" in batch.not_checked[0].reason


def test_a_missing_or_cut_off_input_is_an_error(files, tmp_path):
    (tmp_path / "cut.zip").write_bytes((files / "moodle.zip").read_bytes()[:5000])
    for name, cause in (("cut.zip", "incomplete"), ("missing", "Check the path")):
        with pytest.raises(UnreadableError, match=cause):
            read_batch(tmp_path / name)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp850", ["José Núñez"]),
        ("cp850", ["Müller", "Søren Ågård", "João"]),
        ("utf-8", ["Zoë"]),
        ("utf-8", ["王芳", "Иванов"]),
        ("cp866", ["Иванов", "Петрова"]),
        ("gbk", ["王芳", "李明"]),
        ("cp932", ["山田太郎", "佐藤花子 表"]),
        ("cp949", ["김민수", "이지은"]),
    ],
)
def test_names_in_a_zip_from_windows_are_read_in_its_code_page(zipped, encoding, names):
    stand_ins = {
        str(n).rjust(len(name.encode(encoding)), "x"): name for n, name in enumerate(names)
    }
    raw = zipped({f"{stand_in}.txt": ESSAY for stand_in in stand_ins})
    for stand_in, name in stand_ins.items():
        raw = raw.replace(f"{stand_in}.txt".encode(), f"{name}.txt".encode(encoding))
    assert sorted(by_author(read_uploads([("class.zip", raw)]))) == sorted(names)


def test_a_name_that_is_cut_off_inside_a_character_costs_no_file(zipped):
    raw = zipped({"xxxxxxxxxx": ESSAY}).replace(b"x" * 10, "王芳李明".encode("gbk") + b"\x81\x30")
    assert len(read_uploads([("class.zip", raw)]).documents) == 1


def test_a_folder_that_a_zip_ends_with_a_backslash_is_no_empty_file(unzip):
    batch = unzip({"class\\": b"", "class\\ada.txt": ESSAY})
    assert (by_author(batch), batch.not_checked) == ({"ada": ["class/ada.txt"]}, ())


def test_deleted_and_temporary_copies_of_an_essay_are_not_its_classmates(unzip):
    litter = ["~WRL0003.tmp", ".Trashes/501/ada.txt", "$RECYCLE.BIN/S-1-5/$R1.txt", ".localized"]
    batch = unzip(dict.fromkeys(["ada.txt", *litter], ESSAY))
    assert (list(by_author(batch)), batch.not_checked) == (["ada"], ())
