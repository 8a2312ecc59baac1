import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plagdet.errors import UnreadableError
from plagdet.reading import isolation, limits, read, read_uploads

RICH = ["rich.docx", "rich.odt", "rich.rtf", "rich.doc", "rich.pdf"]
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))


@pytest.mark.parametrize(
    ("raw", "cause"),
    [(b"", "empty"), (b" \r\n", "empty"), (PNG, "damaged"), (bytes(range(32)) * 9, "binary")],
    ids=["empty", "blank", "picture", "binary"],
)
def test_what_is_no_text_is_refused_with_its_cause(refusal, raw, cause):
    assert cause in refusal(raw)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("locked.pdf", "password"),
        ("moodle.zip", "ZIP"),
        ("disguised.fodt", "XML"),
        ("missing.txt", "Check the path"),
        (".", "folder"),
    ],
)
def test_a_file_that_cannot_be_checked_is_refused_with_its_cause(files, refusal, name, cause):
    assert cause in refusal(files / name)


@pytest.mark.parametrize("name", RICH)
@pytest.mark.parametrize("share", [0.3, 0.9])
def test_a_cut_off_file_is_refused(files, refusal, name, share):
    raw = (files / name).read_bytes()
    assert "incomplete" in refusal(raw[: int(len(raw) * share)], name)


def test_a_web_archive_is_refused_but_an_essay_with_a_header_is_not(refusal):
    header = b"From: <Saved by a browser>\r\nSubject: Reefs\r\n"
    assert "web archives" in refusal(header + b"MIME-Version: 1.0\r\n\r\nIt=E2=80=99s", "a.doc")
    assert read(header + b"\r\nCoral grows slowly.").text.endswith("slowly.")


def test_a_workbook_is_refused_by_name(zipped, refusal):
    assert "Spreadsheets" in refusal(zipped({"[Content_Types].xml": "", "xl/workbook.xml": ""}))


def test_old_formats_are_not_called_damaged(files, refusal):
    raw = (files / "rich.doc").read_bytes()
    word_6 = raw.replace(b"\xec\xa5\x01\x01", b"\xdc\xa5\x65\x00")
    works = raw.replace("WordDocument".encode("utf-16-le"), "CONTENTS\0\0\0\0".encode("utf-16-le"))
    works = works.replace(b"\x1a\x00\x02", b"\x12\x00\x02")  # the length of that name
    for old in (word_6, works, b"\xffWPC" + bytes(99)):
        assert "old format" in refusal(old)


def test_a_word_file_of_pictures_is_refused(docx, refusal):
    picture = '<w:drawing><blip xmlns="urn:drawing"/></w:drawing>'
    assert "OCR" in refusal(docx(f"<w:p><w:r><w:t>Ada, essay 2</w:t>{picture}</w:r></w:p>"))


def test_xml_entities_are_not_expanded(docx, tmp_path):
    (tmp_path / "other.txt").write_text("outside")
    entities = f'<!ENTITY a "inside"><!ENTITY b SYSTEM "{(tmp_path / "other.txt").as_uri()}">'
    raw = docx("<w:p><w:r><w:t>Seen&a;&b;</w:t></w:r></w:p>", f"<!DOCTYPE d [{entities}]>")
    assert read(raw).text == "Seen"


def test_files_past_the_limits_are_refused(tmp_path, refusal, docx):
    with (tmp_path / "large.txt").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    assert "100 MB" in refusal(tmp_path / "large.txt")
    assert "500,000 words" in refusal(b"a " * (limits.WORDS + 1))
    assert "500,000 words" in refusal(("灯塔" * (limits.WORDS // 2 + 1)).encode())
    assert "10,000,000 characters" in refusal(b"a" * (limits.CHARACTERS + 1))
    paragraph = f"<w:p><w:r><w:t>{'word ' * 1000}</w:t></w:r></w:p>"
    assert "500,000 words" in refusal(docx(paragraph * 501))


@pytest.mark.parametrize("fault", ["os._exit(1)", "time.sleep(600)"], ids=["crash", "hang"])
def test_a_parser_that_crashes_or_hangs_costs_one_file(files, monkeypatch, fault):
    faulty = (
        "import os, time; from plagdet.reading.formats import rtf; "
        f"rtf.parse = lambda raw: {fault}; {isolation._PROGRAM}"
    )
    monkeypatch.setattr(isolation, "_PROGRAM", faulty)
    monkeypatch.setattr(limits, "PARSER_SECONDS", 4)
    isolation.close_workers()
    try:
        batch = read_uploads((name, (files / name).read_bytes()) for name in RICH)
    finally:
        isolation.close_workers()
    assert [entry.file for entry in batch.not_checked] == ["rich.rtf"]
    assert len(batch.documents) == len(RICH) - 1


def test_threads_can_read_at_once(files):
    with ThreadPoolExecutor(3) as pool:
        texts = [document.text for document in pool.map(read, [files / n for n in RICH * 3])]
    assert texts == [read(files / name).text for name in RICH] * 3


def test_a_script_needs_no_main_guard_and_no_students_module_is_run(files, tmp_path):
    essays = tmp_path / "essays"
    essays.mkdir()
    (essays / "pickle.py").write_text("raise SystemExit")
    script = tmp_path / "script.py"
    script.write_text(
        f"from plagdet.reading import read\nprint(read({str(files / 'rich.pdf')!a}).text[:8])"
    )
    done = subprocess.run([sys.executable, script], cwd=essays, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("The reef\n", "")


def test_plain_text_loads_no_parser_and_starts_no_process(files):
    program = (
        "import sys; from plagdet.reading import read, isolation; read(sys.argv[1]); "
        "parsers = {'lxml', 'pypdfium2', 'anydoc', 'chardet', 'PIL', 'cv2'}; "
        "print(parsers & {*sys.modules}, {*isolation._idle})"
    )
    output = subprocess.check_output([sys.executable, "-c", program, files / "source.txt"])
    assert output.decode() == f"set() set(){os.linesep}"


def test_a_parsing_process_starts_without_numpy():
    program = "import sys, plagdet.reading.formats.docx; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(data=st.data())
def test_no_bytes_raise_anything_but_our_error_and_spans_fit_the_text(files, zipped, data):
    def damaged(raw):
        raw = bytearray(raw)
        for _ in range(data.draw(st.integers(0, 4))):
            at = data.draw(st.integers(0, len(raw)))
            raw[at : at + data.draw(st.integers(0, 8))] = data.draw(st.binary(max_size=8))
        return bytes(raw)

    slow = ("image-only.pdf", "photo.heic")  # pictures have a test of their own
    path = data.draw(st.sampled_from(sorted(p for p in files.iterdir() if p.name not in slow)))
    raw = damaged(path.read_bytes())
    if path.suffix in (".docx", ".odt") and data.draw(st.booleans()):
        with ZipFile(path) as package:
            parts = {name: package.read(name) for name in package.namelist()}
        main = "content.xml" if path.suffix == ".odt" else "word/document.xml"
        raw = zipped(parts | {main: damaged(parts[main])})
    documents = list(read_uploads([(path.name, raw)]).documents)
    with suppress(UnreadableError):
        documents.append(read(data.draw(st.binary()), path.name))
    for document in documents:
        assert all(document[span].strip() for span in document.block_quotes)
        for offsets in (document.page_starts, document.note_marks):
            assert list(offsets) == sorted(offsets)
            assert all(0 <= offset <= len(document.text) for offset in offsets)
