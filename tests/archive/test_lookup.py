import shutil
from dataclasses import replace

import numpy as np
import pytest

import plagdet
from plagdet import Archive, Document, PlagdetError
from plagdet.api import detecting
from plagdet.archive import fingerprints, indexing, lookup, vectors
from plagdet.archive.storage import opened
from plagdet.arrays import unit
from plagdet.corpora import ESSAYS, PAIRS
from plagdet.inputs import gathered
from plagdet.progress import silent
from plagdet.reading import Batch
from plagdet.workers import Workers

WORDING = ["words", "ngrams"]
CHINESE = (
    "河边的老磨坊已经停工多年，村里的孩子放学以后常常跑到那里去看水车，听老人讲从前运粮的故事。"
)
GERMAN = (
    "Die alte Mühle am Fluss steht seit vielen Jahren still, doch die Kinder des Dorfes laufen "
    "nach der Schule noch immer hinunter, um das Rad zu sehen und den Alten zuzuhören."
)


def flagged(report):
    return {(pair.suspect.name, pair.source.name) for pair in report.flagged_pairs}


def inputs(batch, archive, **options):
    with detecting(**options) as detector:
        return gathered(batch, archive, Workers(), silent, detector.settings)


def notices(report, kind):
    return {d.name: n.detail for d in report.documents for n in d.notices if n.kind == kind}


def loose(**texts):
    return Batch(
        tuple(replace(Document.from_text(t, f"{n}.txt"), author=n) for n, t in texts.items())
    )


def test_verbatim_and_reworded_copies_of_past_work_are_flagged(last_year, essays):
    batch = loose(**{name: essays[name] for name in ("dmitri", "farah", "jonas")})
    report = plagdet.scan(batch, against=last_year)
    assert flagged(report) == {
        ("dmitri.txt", "amara/essay.txt"),
        ("farah.txt", "bilal/essay.txt"),
        ("jonas.txt", "grace/essay.txt"),
    }
    assert not any(pair.same_author for pair in report.pairs)
    assert all("“2025”" in pair.source.notices[-1].detail for pair in report.pairs)
    assert sum(bool(source.notices) for source in report.sources) < len(report.sources)


def test_vectors_alone_pick_a_rewritten_texts_source_and_few_others(archive, monkeypatch):
    archive.add(PAIRS / "src")
    monkeypatch.setattr(fingerprints, "sharing", lambda *_: {})
    for name, value in {"FEWEST": 1, "BY_MEANING": 1, "RIVALS": 0}.items():
        monkeypatch.setattr(lookup, name, value)
    names = [source.name for source in inputs(PAIRS / "susp/5-rewritten.txt", archive).sources]
    assert "source-5.txt" in names and len(names) <= 2


def test_the_search_in_blocks_equals_a_plain_one(archive, monkeypatch):
    monkeypatch.setattr(vectors, "_ROWS_A_BLOCK", 3)
    monkeypatch.setattr(vectors, "_QUERIES_AT_ONCE", 4)
    monkeypatch.setattr(vectors, "NEIGHBOURS", 4)
    queries = np.random.default_rng(0).integers(-127, 128, (10, 384), np.int8)
    with opened(archive.path) as db:
        found = vectors.nearest(db, queries, {2}, jobs=2)
        stored = dict(db.execute("SELECT entry, windows FROM vectors WHERE entry != 2"))
    for query, entries in zip(queries, found.entries, strict=True):
        best = {
            entry: max(unit(np.frombuffer(blob, np.int8).reshape(-1, 384) / 1) @ query)
            for entry, blob in stored.items()
        }
        assert entries.tolist() == sorted(best, key=best.get, reverse=True)[:4]


def test_any_eight_words_in_a_row_share_a_fingerprint(essays):
    keys = Document.from_text(essays["amara"]).words.keys
    whole = fingerprints.fingerprints(keys)
    assert len(whole) < len(keys) / 2
    for first in range(len(keys) - 7):
        assert np.isin(fingerprints.fingerprints(keys[first : first + 8]), whole).any()


@pytest.mark.parametrize("text", [CHINESE, GERMAN])
def test_fingerprints_work_in_any_language(archive, handed_in, text):
    archive.add(handed_in(old=text))
    report = plagdet.scan(handed_in(new=text), against=archive, features=WORDING)
    assert flagged(report) == {("new/essay.txt", "old/essay.txt")}


def test_english_work_meets_no_chance_neighbour_in_another_language(archive, handed_in, essays):
    archive.add(handed_in(old=GERMAN))
    sources = inputs(handed_in(leo=essays["leo"]), archive).sources
    assert len(sources) == 8 and all(source.is_english for source in sources)


class TestTranslationsAreNotLookedFor:
    def told(self, batch, archive):
        return notices(plagdet.scan(batch, against=archive, features=WORDING), "archive-search")

    def test_a_class_with_another_language_is_told(self, last_year, essays):
        told = self.told(loose(leo=essays["leo"], uwe=GERMAN), last_year)
        assert list(told) == ["uwe.txt"] and "not searched for translations" in told["uwe.txt"]

    def test_an_english_class_is_told_while_the_archive_has_another_language(self, archive, essays):
        batch = loose(leo=essays["leo"], jonas=essays["jonas"])
        archive.add(loose(uwe=GERMAN))
        told = self.told(batch, archive)
        # The same file whatever the order, which a report without names must not give away.
        assert len(told) == 1 and told == self.told(Batch(batch.documents[::-1]), archive)
        archive.remove(author="uwe")
        assert not self.told(batch, archive)

    def test_no_text_in_another_language_is_compared_for_show(self, tmp_path, essays):
        Archive(tmp_path / "a.db").add(loose(uwe=GERMAN))
        assert not inputs(loose(a=essays["leo"], b=essays["jonas"]), tmp_path / "a.db").sources


class TestOneEssayStoredManyTimes:
    @pytest.mark.parametrize("heading", ["", "Handed in by pupil {0}, in the year {0}\n\n"])
    def test_a_rewrite_of_it_is_flagged_once(self, archive, handed_in, essays, heading):
        for year in range(2019, 2024):
            handed_down = {f"heir{year}": heading.format(year) + essays["grace"]}
            archive.add(handed_in(**handed_down), label=str(year))
        report = plagdet.scan(ESSAYS / "jonas.txt", against=archive)
        assert flagged(report) == {("jonas.txt", "grace/essay.txt")}

    def test_it_takes_no_other_candidates_place(self, archive, handed_in, essays, monkeypatch):
        monkeypatch.setattr(lookup, "FEWEST", 1)
        before = [source.name for source in inputs(ESSAYS / "jonas.txt", archive).sources]
        for label in "abcd":
            archive.add(handed_in(grace=essays["grace"], hugo=essays["hugo"]), label=label)
        assert [source.name for source in inputs(ESSAYS / "jonas.txt", archive).sources] == before

    def test_two_archives_give_it_once(self, archive, last_year):
        report = plagdet.scan(ESSAYS / "leo.txt", against=[archive, last_year], features=WORDING)
        assert len(report.flagged_pairs) == 1

    def test_what_a_later_entry_adds_is_still_found(self, archive, essays):
        added = " Nobody in our valley remembers when the northern bridge last carried a cart of"
        added += " barley safely to market."
        archive.add(loose(heir=essays["hugo"] + added))
        batch = loose(new=essays["jonas"] + added)
        assert "heir.txt" in [s.name for s in inputs(batch, archive, features=WORDING).sources]

    def test_an_author_in_the_class_keeps_their_own(self, archive, handed_in, essays):
        archive.add(handed_in(zoe=essays["hugo"]))
        batch = handed_in(zoe=essays["hugo"] + " That is my view.")
        pairs = plagdet.scan(batch, against=archive, features=WORDING).flagged_pairs
        assert {p.source.author: p.same_author for p in pairs} == {"hugo": False, "zoe": True}


def test_without_the_contextual_set_the_look_up_loads_no_encoder(last_year, monkeypatch):
    monkeypatch.delattr(indexing, "load_encoder")
    report = plagdet.scan(ESSAYS / "leo.txt", against=last_year, features=WORDING)
    assert flagged(report) == {("leo.txt", "amara/essay.txt")}


def test_a_text_like_no_entry_is_a_result_and_no_error(last_year, handed_in):
    report = plagdet.scan(handed_in(new=CHINESE), against=last_year, features=WORDING)
    assert len(report.documents) == 1 and not report.pairs


class TestWhoseEntryItIs:
    @pytest.fixture
    def scan(self, archive):
        return lambda batch: plagdet.scan(batch, against=archive, features=WORDING)

    def test_a_reused_essay_still_matches_a_classmate(self, scan, handed_in, essays):
        report = scan(handed_in(amara=essays["amara"], leo=essays["leo"]))
        assert ("amara/essay.txt", "leo/essay.txt") in flagged(report)

    def test_the_same_file_from_another_author_is_flagged(self, scan, handed_in, essays):
        (pair,) = scan(handed_in(zoe=essays["hugo"])).flagged_pairs
        assert pair.source.author == "hugo" and not pair.same_author

    def test_and_still_if_its_owner_is_in_the_class(self, scan, handed_in, essays):
        report = scan(handed_in(hugo=essays["hugo"], zoe=essays["hugo"]))
        assert ("hugo/essay.txt", "zoe/essay.txt") in flagged(report)

    def test_a_file_name_is_no_author(self, scan, essays):
        (pair,) = scan(loose(hugo=essays["hugo"])).flagged_pairs
        assert not pair.same_author

    def test_one_loose_file_handed_down_under_its_name_is_flagged(self, scan, archive, essays):
        archive.add(loose(essay1=essays["farah"], essay2=essays["jonas"]))
        report = scan(
            loose(essay1=essays["farah"], essay2=(PAIRS / "src/source-1.txt").read_text())
        )
        assert ("essay1.txt", "essay1.txt (source 1)") in flagged(report)
        assert not any(pair.same_author for pair in report.pairs)

    def test_so_are_most_of_a_class(self, tmp_path, essays):
        past = {f"essay{n}": essays[name] for n, name in enumerate(["amara", "bilal", "hugo"])}
        Archive(tmp_path / "a.db").add(loose(**past))
        batch = loose(**past, essay3=essays["jonas"])
        report = plagdet.scan(batch, against=tmp_path / "a.db", features=WORDING)
        assert flagged(report) == {(f"{name}.txt", f"{name}.txt (source 1)") for name in past}
        assert all("submission itself" in p.source.notices[-1].detail for p in report.flagged_pairs)

    def test_a_whole_folder_does_not_match_its_own_entries_and_is_told_once(self, tmp_path, essays):
        folder = tmp_path / "upload" / "essays"
        folder.mkdir(parents=True)
        for name in ("amara", "bilal", "hugo"):
            shutil.copy(ESSAYS / f"{name}.txt", folder)
        Archive(tmp_path / "a.db").add(shutil.make_archive(tmp_path / "z", "zip", folder.parent))
        report = plagdet.scan(folder, against=tmp_path / "a.db", features=WORDING)
        (told,) = notices(report, "already-archived").values()
        assert not report.sources and "This and 2 more" in told

    def test_a_numbered_folder_is_no_author(self, scan, archive, handed_in, essays):
        archive.add(handed_in(student1=essays["farah"], student2=essays["jonas"]))
        report = scan(handed_in(student1=essays["farah"], student2=essays["jonas"] + " The end."))
        for seat in ("student1/essay.txt", "student2/essay.txt"):
            assert (seat, f"{seat} (source 1)") in flagged(report)
        assert not any(pair.same_author for pair in report.pairs)

    def test_a_student_number_is_one(self, scan, archive, handed_in, essays):
        archive.add(handed_in(s204719=CHINESE))
        (pair,) = scan(handed_in(s204719=CHINESE + "完。")).flagged_pairs
        assert pair.same_author

    def test_an_essay_handed_in_again_by_its_author_is_shown_as_earlier_work(
        self, scan, archive, handed_in, essays
    ):
        batch = handed_in(hugo=essays["hugo"], zoe=essays["jonas"], yu=essays["farah"])
        before = scan(batch)
        archive.add(batch, label="2026")
        for report in (before, scan(batch)):
            (pair,) = (pair for pair in report.flagged_pairs if pair.suspect.author == "hugo")
            assert pair.same_author and pair.coverage("suspect") > 0.9
            assert report.labels[pair.source.name] == "2025"

    def test_an_authors_earlier_work_is_shown_as_that(self, scan, handed_in, essays):
        (pair,) = scan(handed_in(hugo=essays["hugo"] + " That is my view.")).flagged_pairs
        assert pair.same_author

    def test_one_essay_under_two_labels_is_one_source(self, scan, archive, handed_in, essays):
        archive.add(handed_in(amara=essays["amara"]), label="resit")
        (pair,) = scan(handed_in(leo=essays["leo"])).flagged_pairs
        assert "“2025”" in pair.source.notices[-1].detail


def test_an_archive_is_known_by_its_content_and_goes_with_other_sources(last_year, tmp_path):
    against = [shutil.copy(last_year, tmp_path / "notes #1?.txt"), ESSAYS / "dmitri.txt"]
    report = plagdet.scan(ESSAYS / "leo.txt", against=against, features=WORDING)
    assert {source for _, source in flagged(report)} == {"amara/essay.txt", "dmitri.txt"}


def test_one_text_and_an_emptied_archive_are_nothing_to_compare(archive):
    archive.remove(label="2025")
    with pytest.raises(PlagdetError, match="nothing to compare"):
        plagdet.scan(ESSAYS / "leo.txt", against=archive)
