import os
import shutil
from pathlib import Path

import pytest

from plagdet.cli.outputs import check_outputs, write
from plagdet.errors import PlagdetError
from plagdet.saving import replacing


@pytest.fixture
def essay(tmp_path):
    (tmp_path / "class").mkdir()
    path = tmp_path / "class" / "essay.txt"
    path.write_text("mine")
    return path


def test_an_input_is_refused_as_an_output_under_any_name(essay, tmp_path):
    os.link(essay, tmp_path / "alias")
    for output, given in ((essay, essay), (essay, essay.parent), (tmp_path / "alias", essay)):
        with pytest.raises(PlagdetError, match="one of the inputs"):
            check_outputs([output], [given])


def test_a_folder_or_one_name_for_two_outputs_is_refused(tmp_path):
    with pytest.raises(PlagdetError, match="is a folder"):
        check_outputs([tmp_path], [])
    with pytest.raises(PlagdetError, match="two outputs"):
        check_outputs([tmp_path / "out", tmp_path / "out"], [])


def test_checking_leaves_no_trace(essay):
    check_outputs([essay, essay.with_name("new.csv")], [])
    assert list(essay.parent.iterdir()) == [essay]
    assert essay.read_text() == "mine"


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(essay):
    with pytest.raises(KeyboardInterrupt), replacing(essay) as draft:
        draft.write(b"hal")
        raise KeyboardInterrupt
    assert [path.read_text() for path in essay.parent.iterdir()] == ["mine"]


def test_files_are_told_apart_on_a_drive_that_does_not_number_them(essay, tmp_path, monkeypatch):
    def unnumbered(path, **options):
        status = os.stat(path, **options)  # noqa: PTH116
        return os.stat_result((status.st_mode, 0, *status[2:]))

    (old := tmp_path / "old.csv").touch()
    monkeypatch.setattr(Path, "stat", unnumbered)
    check_outputs([old], [essay.parent])
    with pytest.raises(PlagdetError, match="one of the inputs"):
        check_outputs([essay], [essay.parent])


def denied(*arguments):
    raise PermissionError(13, "Access is denied")


def test_a_file_that_is_open_elsewhere_stays_and_the_message_says_to_close_it(essay, monkeypatch):
    monkeypatch.setattr(Path, "replace", denied)
    with pytest.raises(PlagdetError, match="Close it"):
        write(essay, "new")
    assert [path.read_bytes() for path in essay.parent.iterdir()] == [b"mine"]


def test_a_file_is_replaced_byte_for_byte_on_a_drive_without_permissions(essay, monkeypatch):
    monkeypatch.setattr(shutil, "copymode", denied)
    write(essay, "é\r\n\n")
    assert essay.read_bytes() == b"\xc3\xa9\r\n\n"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_a_pipe_is_written_to_and_stays_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    with replacing(pipe) as file:
        file.write(b"vectors")
    assert os.read(reader, 100) == b"vectors" and pipe.is_fifo()
    os.close(reader)
