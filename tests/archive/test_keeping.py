import random
import shutil
import sqlite3
from contextlib import closing
from dataclasses import fields, replace
from pathlib import Path

import pytest

import plagdet
from plagdet import Archive, Document, PlagdetError
from plagdet.archive import entries, fingerprints, storage
from plagdet.corpora import ESSAYS
from plagdet.detection.model import load_model
from plagdet.reading import Batch

FILES = Path(__file__).parent.parent / "reading/files"
FORMAT_1 = Path(__file__).with_name("files") / "format-1.db"


def on_disk(archive):
    return b"".join(file.read_bytes() for file in archive.path.parent.glob(f"{archive.path.name}*"))


def traces(archive, sql, author):
    """Pieces of all that is stored about one author."""
    (entry,) = archive.entries(author=author)
    ((text,),) = sql(archive, "SELECT text FROM texts WHERE entry = ?", entry.id)
    ((windows,),) = sql(archive, "SELECT windows FROM vectors WHERE entry = ?", entry.id)
    hashes = sql(
        archive,
        "SELECT hash FROM fingerprints GROUP BY hash HAVING count() = 1 AND min(entry) = ?",
        entry.id,
    )
    found = [blob[at : at + 60] for blob in (text.encode(), windows) for at in (0, 300, 600)]
    found += [hash.to_bytes(6) for (hash,) in hashes if hash >> 32]
    found += [author.encode(), entry.content.encode()]
    assert all(trace in on_disk(archive) for trace in found[:1] + found[6:])
    return found


def test_an_entry_is_its_content_author_and_label(archive, handed_in, essays):
    same, before = handed_in(amara=essays["amara"]), archive.path.read_bytes()
    assert archive.add(same, label="2025") == plagdet.archive.Added(0, 1, ())
    assert archive.path.read_bytes() == before

    assert archive.add(same, label="2026").added == 1
    assert archive.add(same, label="2025", author="Zoe\u0308").added == 1
    assert archive.add(same, label="2025", author="Zoë").added == 0
    assert archive.add(handed_in(amara=essays["leo"]), label="2025").added == 1
    assert len(archive.entries()) == 11


def test_a_blank_author_is_no_author(archive):
    archive.add(ESSAYS / "leo.txt", author=" ")
    assert [entry.author_known for entry in archive.entries(author="leo")] == [False]


def test_texts_without_an_author_go_by_their_names(archive, essays):
    batch = Batch(tuple(Document.from_text(essays["leo"], name) for name in ("one", "two")))
    assert archive.add(batch).added == 2


def test_what_cannot_be_added_is_listed(archive, handed_in, tmp_path):
    assert "too short" in archive.add(handed_in(terse="No comment.")).not_added[0].reason
    result = archive.add(FILES / "moodle.zip")
    assert result.added == 6 and "Eli Stone" in result.not_added[0].file
    with pytest.raises(PlagdetError, match="nothing to add"):
        Archive(tmp_path / "new.db").add(FILES / "locked.pdf")
    assert not (tmp_path / "new.db").exists()


def test_a_document_comes_back_as_it_was_read(tmp_path, essays):
    names = "rich.pdf", "rich.docx", "disguised.docx", "block-quotation.docx"
    odd = Document.from_text(essays["leo"] + "\0 after a NUL", "'; DROP TABLE entries; --")
    documents = (*(plagdet.read(FILES / name) for name in names), odd)
    archive = Archive(tmp_path / "a.db")
    archive.add(Batch(documents))
    with storage.opened(archive.path) as db:
        for document, entry in zip(documents, archive.entries(), strict=True):
            loaded = entries.load(db, entry)
            for field in fields(Document):
                assert getattr(loaded, field.name) == getattr(document, field.name)


def test_a_name_that_is_not_unicode_is_stored(archive, essays):
    archive.add(Batch((Document.from_text(essays["leo"], "caf\udce9.txt"),)))
    assert archive.entries()[-1].name == "caf?.txt"


@pytest.mark.parametrize(
    "wanted", [{"author": "Quillon"}, {"label": "Withdrawn"}, {"document": "Quillon/essay.txt"}]
)
def test_removing_leaves_no_trace_in_the_file_or_its_journal(archive, handed_in, sql, wanted):
    words = [f"w{number}" for number in random.Random(0).choices(range(999), k=900)]
    with closing(sqlite3.connect(archive)) as idle:  # while it is open, the journal stays
        idle.execute("SELECT count() FROM entries").fetchall()
        archive.add(handed_in(Quillon=" ".join(words)), label="Withdrawn")
        archive.add(ESSAYS / "leo.txt")
        gone = [*traces(archive, sql, "Quillon"), b"Withdrawn"]
        assert [entry.author for entry in archive.remove(**wanted)] == ["Quillon"]
        assert [trace for trace in gone if trace in on_disk(archive)] == []
    assert len(archive.entries()) == 9


def test_a_reader_in_the_way_is_reported_and_the_erasure_is_finished_later(
    archive, sql, monkeypatch
):
    monkeypatch.setattr(storage, "SECONDS_TO_WAIT", 0.1)
    gone = traces(archive, sql, "hugo")
    with closing(sqlite3.connect(archive)) as reader:
        reading = reader.execute("SELECT text FROM texts")
        with pytest.raises(PlagdetError, match="traces of them are still"):
            archive.remove(author="hugo")
        assert len(reading.fetchall()) == 8 and archive.holds_traces
        assert archive.remove(author="hugo") == [] and not archive.holds_traces
        assert [trace for trace in gone if trace in on_disk(archive)] == []


def test_removing_needs_a_clear_target(archive, handed_in, essays):
    archive.add(handed_in(amara=essays["leo"]), label="2026")
    for unclear in ({}, {"label": ""}):
        with pytest.raises(ValueError, match="Say what"):
            archive.remove(**unclear)
    with pytest.raises(PlagdetError, match="No entry"):
        archive.remove(author="%")
    with pytest.raises(PlagdetError, match="Different texts"):
        archive.remove(document="amara/essay.txt")
    assert len(archive.remove(document="amara/essay.txt", label="2026")) == 1
    assert len(archive.entries()) == 8


class TestEncoders:
    @pytest.fixture
    def other_model(self):
        model = load_model()
        return replace(model, encoder=f"{model.encoder.partition('@')[0]}@1")

    def finds_leo(self, archive):
        pairs = plagdet.scan(ESSAYS / "leo.txt", against=archive).flagged_pairs
        return [pair.source.author for pair in pairs] == ["amara"]

    def test_an_archive_goes_on_working_with_its_own(self, archive, other_model, caplog):
        with pytest.raises(PlagdetError, match="archive reindex"):
            archive.add(ESSAYS / "jonas.txt", model=other_model)
        assert archive.reindex(model=other_model) == 8
        assert archive.add(ESSAYS / "jonas.txt").added == 1
        assert archive.encoder == other_model.encoder
        assert self.finds_leo(archive) and "archive reindex" in caplog.text

    def test_other_weights_under_its_name_are_refused_until_it_is_reindexed(
        self, archive, other_model, sql
    ):
        before = sql(archive, "SELECT * FROM vectors")
        sql(archive, "UPDATE settings SET value = ? WHERE name = 'encoder'", other_model.encoder)
        for use in (self.finds_leo, lambda archive: archive.add(ESSAYS / "jonas.txt")):
            with pytest.raises(PlagdetError, match=r"other vectors.*archive reindex"):
                use(archive)
        archive.reindex()
        assert sql(archive, "SELECT * FROM vectors") == before

    def test_vectors_of_two_encoders_never_mix(self, archive, other_model):
        def meanwhile(stage, done, total):
            if stage == "Indexing" and not done:
                archive.reindex(model=other_model)

        with pytest.raises(PlagdetError, match="in the meantime"):
            archive.add(ESSAYS / "leo.txt", progress=meanwhile)
        assert len(archive.entries()) == 8

    def test_an_interrupted_reindexing_changes_nothing(self, archive, other_model):
        def interrupt(stage, done, total):
            if done == 4:
                raise KeyboardInterrupt

        before = on_disk(archive)
        with pytest.raises(KeyboardInterrupt):
            archive.reindex(model=other_model, progress=interrupt)
        assert on_disk(archive) == before


class TestFormatOne:
    """Every release must pass these with the file as it is. See files/README.md."""

    @pytest.fixture
    def old(self, tmp_path):
        return Archive(shutil.copy(FORMAT_1, tmp_path))

    def test_it_is_listed_searched_added_to_and_erased_from(self, old):
        assert [(e.author, e.author_known) for e in old.entries(label="2025")] == [
            ("Grace", True),
            ("amara", False),
        ]
        (pair,) = plagdet.scan(ESSAYS / "jonas.txt", against=old).flagged_pairs
        assert pair.source.author == "Grace"
        assert old.add(ESSAYS / "amara.txt", label="2025").already_there == 1
        assert old.add(ESSAYS / "leo.txt").added == 1
        assert len(old.remove(label="2025")) == 2

    def test_its_fingerprints_are_still_the_ones_that_are_looked_for(self, old, sql):
        with storage.opened(old.path) as db:
            for entry in old.entries():
                stored = sql(old, "SELECT hash FROM fingerprints WHERE entry = ?", entry.id)
                made = fingerprints.fingerprints(entries.load(db, entry).words.keys)
                assert sorted(hash for (hash,) in stored) == made.tolist()
