import os
import random
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import plagdet
from plagdet import Archive, PlagdetError
from plagdet.archive import storage
from plagdet.corpora import ESSAYS

KILLS = int(os.environ.get("PLAGDET_KILLS", "4"))
# The command line with a commit for each document, so that a kill often lands inside one.
ADD = """
import sys
from plagdet.archive import archive, indexing
archive.SECONDS_BETWEEN_COMMITS, indexing._CHARACTERS_A_TASK = 0, 1
indexing.EncoderIdentity.of(archive.load_model().encoder)
{setup}
print(flush=True)
from plagdet.cli import main
main()
"""


def adding(archive, folder, setup=""):
    """A process that is loaded, and about to add."""
    command = [sys.executable, "-c", ADD.format(setup=setup), "archive", "add", archive, folder]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    process.stdout.readline()
    return process


@pytest.fixture(scope="module")
def folder(tmp_path_factory, essays):
    folder, words = tmp_path_factory.mktemp("texts"), " ".join(essays.values()).split()
    for number in range(100):
        (folder / f"{number}.txt").write_text(" ".join(words[number * 30 :][:30]), "utf-8")
    return folder


@pytest.fixture(scope="module")
def contents(sql):
    """All that an archive holds of each document, once SQLite has found the file sound."""

    def of(archive):
        assert sql(archive, "PRAGMA integrity_check") == [("ok",)]
        names = {entry.id: entry.name for entry in archive.entries()}
        held = {name: [] for name in names.values()}
        assert len(held) == len(names)
        for table, column in {
            "texts": "text",
            "fingerprints": "hash",
            "vectors": "windows",
        }.items():
            for entry, value in sql(archive, f"SELECT entry, {column} FROM {table} ORDER BY 2"):
                held[names[entry]].append(value)
        return held

    return of


@pytest.fixture(scope="module")
def whole(tmp_path_factory, folder, contents):
    archive = Archive(tmp_path_factory.mktemp("whole") / "a.db")
    archive.add(folder)
    return contents(archive)


def test_a_kill_leaves_whole_documents_and_a_second_run_finishes(tmp_path, folder, contents, whole):
    with adding(tmp_path / "timed.db", folder) as process:
        start = time.monotonic()
        process.stdout.readline()
        duration = time.monotonic() - start
    chance, kept = random.Random(0), []
    for turn in range(KILLS):
        archive = Archive(tmp_path / f"{turn}.db")
        with adding(archive, folder) as process:
            time.sleep(duration * (turn + chance.random()) / KILLS)
            process.kill()
        held = contents(archive) if archive.path.exists() else {}
        assert all(whole[name] == held[name] for name in held)
        assert archive.add(folder).added == len(whole) - len(held)
        assert contents(archive) == whole
        kept.append(len(held))
    print(f"Documents kept at each kill, of {len(whole)}: {kept}")


def test_a_kill_in_the_middle_of_a_document_leaves_none_of_it(tmp_path, folder, contents, whole):
    die = (
        "import os; store = archive.vectors.store\n"
        "archive.vectors.store = lambda db, id, v: os._exit(9) if id == 7 else store(db, id, v)"
    )
    archive = Archive(tmp_path / "a.db")
    with adding(archive, folder, die) as process:
        assert process.wait() == 9
    held = contents(archive)
    assert len(held) == 6 and all(whole[name] == held[name] for name in held)


def test_a_full_disk_loses_nothing(archive, folder, contents, whole):
    pytest.importorskip("resource")
    before = contents(archive)
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))"
    with adding(archive, folder, limit) as process:
        (line,) = process.communicate()[1].splitlines()
    assert process.returncode == 1 and "disk is full" in line
    assert len(before) <= len(contents(archive)) < len(before | whole)
    archive.add(folder)
    assert contents(archive) == before | whole


def test_two_writers_and_a_reader_lose_nothing(tmp_path, folder, contents, whole):
    archive = Archive(tmp_path / "a.db")
    with ThreadPoolExecutor() as pool:
        writers = list(pool.map(lambda _: adding(archive, folder), range(2)))
    seen = [0]
    while any(writer.poll() is None for writer in writers):
        seen += [len(archive.entries())] if archive.path.exists() else []
        time.sleep(0.02)
    added = [int(writer.communicate()[0].split()[0]) for writer in writers]
    assert sum(added) == len(whole) and contents(archive) == whole
    assert seen == sorted(seen)


def test_a_scan_reads_during_a_write_and_a_second_writer_is_told(archive, monkeypatch):
    monkeypatch.setattr(storage, "SECONDS_TO_WAIT", 0.1)
    with closing(sqlite3.connect(archive)) as writer:
        writer.execute("DELETE FROM texts")
        report = plagdet.scan(ESSAYS / "leo.txt", against=archive, features=["words", "ngrams"])
        assert report.flagged_pairs
        with pytest.raises(PlagdetError, match="in use"):
            archive.add(ESSAYS / "leo.txt")


def test_a_deleted_archives_journal_does_not_spoil_a_new_one(archive, tmp_path, contents):
    with closing(sqlite3.connect(archive)) as db:
        db.executescript("DELETE FROM fingerprints; DELETE FROM texts;")
        (tmp_path / "new.db-wal").write_bytes((tmp_path / "past.db-wal").read_bytes())
    new = Archive(tmp_path / "new.db")
    new.add(ESSAYS / "leo.txt")
    assert list(contents(new)) == ["leo.txt"]


@pytest.mark.parametrize("kind", ["text", "empty", "database", "newer", "cut short"])
def test_a_file_that_is_no_usable_archive_is_refused_and_left_untouched(archive, sql, kind):
    if kind in ("database", "newer"):
        pragma = "application_id = 0" if kind == "database" else "user_version = 2"
        sql(archive, f"PRAGMA {pragma}")
    else:
        cut = archive.path.read_bytes()[:9000]
        archive.path.write_bytes({"text": b"Dear diary", "empty": b""}.get(kind, cut))
    cause = {"newer": "newer plagdet", "cut short": "damaged"}.get(kind, "not a plagdet archive")
    uses = [archive.entries, archive.reindex, lambda: archive.remove(label="2025")]
    uses += [lambda: archive.add(ESSAYS), lambda: plagdet.scan(ESSAYS, against=archive)]
    before = archive.path.read_bytes()
    for use in uses:
        with pytest.raises(PlagdetError, match=cause):
            use()
    assert archive.path.read_bytes() == before
    assert list(archive.path.parent.iterdir()) == [archive.path]


def test_a_path_to_an_archive_without_its_header_is_refused(archive):
    archive.path.write_bytes(bytes(100) + archive.path.read_bytes()[100:])
    with pytest.raises(PlagdetError, match="not a plagdet archive"):
        plagdet.scan(ESSAYS, against=archive.path)


def test_reading_a_read_only_archive_makes_no_journal(archive, monkeypatch):
    # Permissions would not hold back an administrator who runs the tests.
    monkeypatch.setattr(os, "access", lambda path, _: path != archive.path.resolve())
    with storage.opened(archive.path):
        assert len(archive.entries()) == 8
        assert list(archive.path.parent.iterdir()) == [archive.path]
    with pytest.raises(PlagdetError, match="permissions"):
        archive.add(ESSAYS / "leo.txt")


@pytest.mark.parametrize(
    "harm", ["UPDATE vectors SET windows = x'00'", "UPDATE texts SET details = '[]'"]
)
def test_damaged_rows_get_a_message(archive, sql, harm):
    sql(archive, harm)
    with pytest.raises(PlagdetError, match="is damaged"):
        plagdet.scan(ESSAYS / "leo.txt", against=archive)


@pytest.mark.skipif(sys.platform == "win32", reason="it relies on //tmp being /tmp")
def test_an_archive_opens_at_an_address_like_a_windows_shares(tmp_path, monkeypatch):
    monkeypatch.setattr(type(tmp_path), "as_uri", lambda path: f"file:/{path}")
    storage.create(tmp_path / "a.db", {"encoder": "mine"})
    with storage.opened(tmp_path / "a.db") as db:
        assert storage.settings(db) == {"encoder": "mine"}
