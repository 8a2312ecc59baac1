"""Whose wording a match is: the assignment's, a source's or a classmate's."""

import random
from dataclasses import replace

import pytest

import plagdet
from plagdet.reading import Batch

RETOLD = (
    "The reef's earliest lighthouse was completed during a hard winter, and the men who kept it "
    "doubted that it would last. Every two weeks provisions came out from a harbour store, whose "
    "proprietor paid for the vessel that brought them. At dusk the head keeper strained the "
    "paraffin, shined the reflectors and noted the weather in a logbook. Whenever fog covered the "
    "channel, a mechanical hammer rang the bell till dawn"
)
CITATION = " (Abara, 2014, p. 12)."


def flagged(report):
    return {frozenset((p.suspect.name, p.source.name)) for p in report.flagged_pairs}


def excluded(report):
    return {(e.reason, e.origin) for pair in report.comparisons for e in pair.excluded}


def with_slips(text, share, rng):
    words = text.split()
    return " ".join(w[:2] + w[3:] if len(w) > 4 and rng.random() < share else w for w in words)


def inside(essay, passage):
    first, _, rest = essay.partition("\n\n")
    return f"{first}\n\n{passage}\n\n{rest}"


@pytest.fixture
def reading(batch, strangers, paragraph):
    return batch([inside(strangers[0], f"{paragraph}.")], "reading")


@pytest.fixture
def writers(essays, strangers):
    return essays + strangers[1:]


@pytest.mark.parametrize("lifters", [2, 3, 8, 14])
@pytest.mark.parametrize("words", [30, 100])
def test_each_who_lifts_is_flagged_against_the_source_and_not_with_the_others(
    batch, writers, reading, paragraph, lifters, words
):
    lift = " ".join(paragraph.split()[:words]) + "."
    texts = [inside(text, lift) for text in writers[:lifters]] + writers[lifters:]
    report = plagdet.scan(batch(texts), against=[reading])
    assert flagged(report) == {frozenset((str(n), "reading0")) for n in range(lifters)}
    assert ("shared-source", "reading0") in excluded(report) and not report.groups


@pytest.mark.parametrize("start", [20, 110])
def test_a_lift_that_the_whole_class_has_is_flagged_for_each(batch, essays, writers, start):
    lift = " ".join(essays[0].split()[start : start + 26])
    texts = [text.replace(" the ", f" {lift} the ", 1) for text in writers[1:]]
    report = plagdet.scan(batch(texts), against=[batch(essays[:1], "book")])
    assert sum(pair.source.name == "book0" for pair in report.flagged_pairs) == len(texts)


@pytest.mark.parametrize("seed", range(3))
def test_two_who_lift_are_a_pair_only_if_they_make_the_same_slips(
    batch, writers, reading, paragraph, seed
):
    rng = random.Random(seed)
    one = with_slips(paragraph, 0.2, rng)

    def are_a_pair(other):
        texts = [inside(writers[0], one), inside(writers[1], other), *writers[2:]]
        return frozenset("01") in flagged(plagdet.scan(batch(texts), against=[reading]))

    assert are_a_pair(one) and not are_a_pair(paragraph)


def test_the_same_rewording_of_a_source_is_a_pair_and_a_rewording_beside_a_lift_is_not(
    batch, writers, reading, paragraph
):
    def scanned(other):
        texts = [inside(writers[0], RETOLD), inside(writers[1], other), *writers[2:]]
        return flagged(plagdet.scan(batch(texts), against=[reading]))

    assert frozenset("01") in scanned(RETOLD) and frozenset("01") not in scanned(paragraph)


def test_two_who_lift_from_two_sources_in_a_row_are_no_pair(batch, essays, strangers):
    sources = strangers[:2]
    lift = " ".join(" ".join(text.split()[20:60]) for text in sources)
    texts = [inside(essays[0], lift), inside(essays[1], lift), *essays[2:]]
    report = plagdet.scan(batch(texts), against=[batch(sources, "book")])
    assert flagged(report) == {frozenset((n, f"book{k}")) for n in "01" for k in "01"}


def test_a_second_version_of_a_source_changes_nothing(batch, writers, reading):
    (article,) = reading.documents
    preprint = plagdet.Document.from_text(article.text.replace(" the ", " this ", 3), "preprint")
    texts = batch([inside(writers[0], RETOLD), *writers[1:5]])
    alone, both = (
        plagdet.scan(texts, against=[Batch(sources)])
        for sources in [(article,), (preprint, article)]
    )
    (before,), found = alone.flagged_pairs, {p.source.name: p for p in both.flagged_pairs}
    assert found.keys() == {"reading0", "preprint"}
    assert found["reading0"].probability == pytest.approx(before.probability, abs=0.02)


def test_every_template_counts_and_covers_its_retellings(compare, essays, paragraph, tmp_path):
    task = (
        "Describe how the keepers lived, and explain in your own view why the light mattered " * 2
    )
    (tmp_path / "task.txt").write_text(task)
    (tmp_path / "text.txt").write_text(paragraph)
    texts = [inside(essays[0], f"{RETOLD}. {task}"), inside(essays[1], f"{paragraph}. {task}")]
    assert compare(*texts, template=tmp_path / "task.txt").flagged
    assert not compare(*texts, template=list(tmp_path.iterdir())).flagged
    assert not compare(*texts, template=tmp_path).flagged

    (tmp_path / "empty.txt").touch()
    with pytest.raises(plagdet.PlagdetError, match=r"empty\.txt"):
        compare(*texts, template=tmp_path)


class TestCredit:
    def test_a_cited_paraphrase_is_shown_and_does_not_count(self, compare, essays, reading):
        source = reading.documents[0].text
        assert compare(inside(essays[0], f"{RETOLD}."), source).flagged
        cited = compare(inside(essays[0], RETOLD + CITATION), source)
        assert not cited.flagged and [match.reason for match in cited.excluded] == ["cited"]

    @pytest.mark.parametrize(("bridge", "counts"), [("", True), ("She adds that ", False)])
    def test_a_name_that_leads_up_to_a_quotation_does_not_credit_what_follows(
        self, compare, essays, reading, bridge, counts
    ):
        quotation = 'According to Abara, the work was "lonelier than any other on that coast."'
        text = f"{quotation} {bridge}{RETOLD.rpartition('. At dusk')[0]}."
        assert compare(inside(essays[0], text), reading.documents[0].text).flagged == counts

    @pytest.mark.parametrize(
        ("form", "credit"), [("{}.", "none"), ("“{}.”", "quoted"), ("{}" + CITATION, "cited")]
    )
    def test_half_the_credit_counts_and_is_labelled(
        self, compare, essays, reading, paragraph, form, credit
    ):
        pair = compare(inside(essays[0], form.format(paragraph)), reading.documents[0].text)
        assert [passage.credit for passage in pair.passages] == [credit]

    def test_a_citation_taken_over_from_the_other_side_excuses_nothing(
        self, compare, essays, paragraph
    ):
        texts = inside(essays[0], RETOLD + CITATION), inside(essays[1], paragraph + CITATION)
        assert compare(*texts).flagged

    def test_a_citation_excuses_no_rewording_of_a_student(self, batch, essays, paragraph, tmp_path):
        citing, others = (
            inside(essays[0], RETOLD + CITATION),
            [inside(essays[1], paragraph), *essays[2:]],
        )
        assert flagged(plagdet.scan(batch([citing, *others]))) == {frozenset("01")}
        plagdet.Archive(tmp_path / "past").add(batch(others, "past "))
        assert plagdet.scan(batch([citing]), against=tmp_path / "past").flagged_pairs

    def test_nor_of_an_earlier_class_in_a_folder(self, batch, corpora, essays, paragraph):
        past = plagdet.reading.read_batch(corpora / "class" / "essays").documents
        past = [
            replace(d, text=inside(d.text, paragraph)) if d.text == essays[1] else d for d in past
        ]
        past = Batch(tuple(d for d in past if d.text != essays[0]))
        report = plagdet.scan(batch([inside(essays[0], RETOLD + CITATION)]), against=[past])
        assert report.flagged_pairs and len(report.earlier_work) == len(past.documents)


class TestNobodysWording:
    DECLARATION = (
        "I declare that this assignment is entirely my own work, that I have acknowledged all "
        "sources that I used, and that it has not been submitted for assessment in any other "
        "course. I understand that plagiarism is a breach of the university's "
        "academic integrity policy."
    )

    def test_a_declaration_is_no_match_even_in_a_lone_pair(self, compare, essays):
        pair = compare(*(f"{self.DECLARATION}\n\n{essay}" for essay in essays[:2]))
        assert not pair.matches and {match.reason for match in pair.excluded} == {"standard"}

    def test_tables_match_only_where_their_numbers_do(self, batch, essays):
        def table(seed):
            rng = random.Random(seed)
            rows = (f"{30 * n}\t{rng.uniform(20, 80):.1f}" for n in range(25))
            return "Time (s)\tTemperature\n" + "\n".join(rows)

        texts = [inside(essay, table(max(n, 1))) for n, essay in enumerate(essays)]
        assert flagged(plagdet.scan(batch(texts))) == {frozenset("01")}


class TestNoSilentExcuse:
    def test_a_class_with_one_lightly_changed_essay_is_flagged(self, batch, essays):
        rng = random.Random(0)
        report = plagdet.scan(batch([with_slips(essays[0], 0.15, rng) for _ in range(12)]))
        assert [len(group) for group in report.groups] == [12]

    def test_what_most_share_is_a_question_and_one_step_counts_it(self, batch, writers, paragraph):
        texts = batch([inside(text, paragraph) for text in writers[:9]] + writers[9:])
        asked = plagdet.scan(texts)
        (common,) = (text for text in asked.common if text.in_doubt)
        assert not asked.flagged_pairs and not common.counted and len(common.files) == 9
        assert "clockwork" in common.text
        counted = plagdet.scan(texts, count_common=True)
        assert [len(group) for group in counted.groups] == [9]

    def test_what_just_under_half_share_is_flagged_and_asked_about(self, batch, writers, paragraph):
        report = plagdet.scan(batch([inside(t, paragraph) for t in writers[:6]] + writers[6:]))
        (common,) = (text for text in report.common if text.in_doubt)
        assert common.counted and [len(group) for group in report.groups] == [6]

    def test_a_class_that_quotes_one_text_is_told_to_add_it(
        self, batch, writers, reading, paragraph
    ):
        sentences = paragraph.split(". ")
        texts = [
            inside(t, f"The author says, “{sentences[n % 4]}.”") for n, t in enumerate(writers)
        ]
        assert plagdet.scan(batch(texts)).set_reading == "missing"
        assert plagdet.scan(batch(texts), against=[reading]).set_reading == "given"
        assert plagdet.scan(batch(writers)).set_reading is None


@pytest.mark.parametrize("changed", [0, 0.05])
def test_a_crowd_is_one_group_with_few_pairs_each(batch, essays, changed):
    rng = random.Random(0)
    texts = [with_slips(essays[0], changed, rng) for _ in range(40)]
    report = plagdet.scan(batch(texts + essays[1:]))
    assert [len(group) for group in report.groups] == [40]
    assert len(report.pairs) <= 4 * 40


class TestProperties:
    @pytest.fixture(params=range(3))
    def scene(self, request, writers, paragraph):
        """A class in which some lift from a source, and one copies a classmate."""
        rng = random.Random(request.param)
        texts, lifters = rng.sample(writers, 10), rng.randint(1, 4)
        for number in range(lifters):
            texts[number] = inside(texts[number], with_slips(paragraph, 0.03, rng))
        texts[8] = inside(texts[8], max(texts[9].split("\n\n"), key=len))
        return texts, lifters, rng

    def test_an_unrelated_file_changes_no_sure_flag(self, batch, scene, reading, corpora):
        texts, _, _ = scene
        unrelated = (corpora / "ladder" / "words-source.txt").read_text("utf-8")
        before, after = (
            plagdet.scan(batch(t), against=[reading]) for t in (texts, [*texts, unrelated])
        )
        assert frozenset("89") in flagged(before)
        assert flagged(before.at(0.95)) <= flagged(after)
        assert flagged(after.at(0.95)) <= flagged(before)

    def test_a_further_source_clears_nobody_who_lifted(self, batch, scene, reading, paragraph):
        texts, lifters, _ = scene
        others = batch(
            [f"{RETOLD}.", f"A guide to the coast has this to say. {paragraph}."], "other"
        )
        report = plagdet.scan(batch(texts), against=[reading, others])
        assert flagged(report) >= {frozenset((str(n), "reading0")) for n in range(lifters)}

    def test_the_order_of_the_files_changes_nothing(self, batch, scene, reading):
        texts, _, rng = scene
        documents = batch(texts).documents
        shuffled = Batch(tuple(rng.sample(documents, len(documents))))
        one, other = (plagdet.scan(b, against=[reading]) for b in (Batch(documents), shuffled))
        assert flagged(one) == flagged(other) != set()
