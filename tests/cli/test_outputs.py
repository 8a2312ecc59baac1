import os
import shutil
import signal
import subprocess
import sys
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


def denied(*arguments, **options):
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


def started(body, *arguments, **options):
    """The command line, with one more command that runs this line of code."""
    program = f"""
import os, resource, sys, time
from pathlib import Path
from plagdet.adapting.folders import replacing_folder
from plagdet.cli import app, main
from plagdet.saving import replacing

def wait():
    print(flush=True)
    time.sleep(60)

@app.command()
def trial(out: Path):
    {body}

main()
"""
    command = [sys.executable, "-c", program, "trial", *arguments]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
    return subprocess.Popen(command, **options)


on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's signals and limits")
WRITING_A_FILE = "with replacing(out) as file: file.write(b'essay' * 100_000), wait()"
WRITING_A_FOLDER = "with replacing_folder(out) as new: (new / 'a.txt').write_text('essay'), wait()"


@on_linux
@pytest.mark.parametrize(
    ("body", "ending"),
    [(WRITING_A_FILE, "SIGKILL"), (WRITING_A_FOLDER, "SIGTERM"), (WRITING_A_FOLDER, "SIGHUP")],
)
def test_a_killed_run_leaves_no_draft(body, ending, tmp_path):
    def heed_hangups():
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

    with started(body, tmp_path / "out", preexec_fn=heed_hangups) as process:
        process.stdout.readline()
        process.send_signal(signal.Signals[ending])
        assert process.wait() and not process.stderr.read()
    assert not any(tmp_path.iterdir())


@on_linux
def test_the_next_run_clears_a_dead_runs_draft_but_not_a_live_ones(tmp_path):
    def run_again():
        started("with replacing(out): pass", tmp_path / "report.csv").communicate()
        return list(tmp_path.glob(".plagdet-*"))

    with started(WRITING_A_FOLDER, tmp_path / "out") as process:
        process.stdout.readline()
        while_alive = run_again()
        process.kill()
    assert len(while_alive) == 1 and run_again() == []


def test_another_computers_draft_is_cleared_once_it_is_old(tmp_path):
    old, new, other = (tmp_path / f".plagdet-{end}" for end in ("0" * 16, "1" * 16, "files"))
    for file in (old, new, other):
        file.touch()
    for file in (old, other):
        os.utime(file, (0, 0))
    check_outputs([tmp_path / "report.csv"], [])
    assert set(tmp_path.iterdir()) == {new, other}


@pytest.mark.parametrize("lacking", ["O_TMPFILE", "link"])
def test_a_file_is_written_on_a_system_without_unnamed_files(essay, monkeypatch, lacking):
    monkeypatch.setattr(os, "link", denied)
    if lacking == "O_TMPFILE":
        monkeypatch.delattr(os, lacking, raising=False)
    write(essay, "new")
    assert [path.read_bytes() for path in essay.parent.iterdir()] == [b"new"]


@on_linux
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("size", [200, 1_000_000])
def test_output_that_does_not_fit_is_an_error_of_one_line(tmp_path, unbuffered, size):
    body = f"resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)), sys.stdout.write('a' * {size})"
    settings = os.environ | {"PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"}
    with (tmp_path / "out").open("w") as out, started(body, "-", stdout=out, env=settings) as run:
        (line,) = run.stderr.read().splitlines()
    assert run.returncode == 1 and "cut short" in line


@on_linux
def test_a_reader_that_leaves_early_causes_no_message():
    with started("sys.stdin.read(), print('a')", "-", stdin=subprocess.PIPE) as process:
        process.stdout.close()
        process.stdin.close()
        assert process.stderr.read() == ""
