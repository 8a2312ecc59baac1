from collections import Counter
from dataclasses import replace

import pytest

import plagdet
from plagdet.corpora import CLASS, PAIRS
from plagdet.detection.detector import Detector
from plagdet.evaluation.ablation import run_ablation
from plagdet.evaluation.outcomes import Outcome
from plagdet.evaluation.scoreboard import scoreboard
from plagdet.evaluation.subsets import ALL, plan_for
from plagdet.reports import lab
from plagdet.training import train
from plagdet.training.corpora.loading import load_corpus
from plagdet.training.corpora.pair_lists import uploaded_pair_list


def test_a_plan_says_what_each_subset_is_compared_with():
    plan = plan_for(["ladder", "alone", "left-out"])
    assert len(plan) == 13
    assert (plan[ALL[:3]], plan[ALL[1:]], plan["synonyms",]) == (ALL[:2], ALL, None)
    assert plan_for(["synonyms, words", ["ngrams"]]) == {
        ("words", "synonyms"): None,
        ("ngrams",): ("words", "synonyms"),
    }


def test_the_ladder_has_a_row_for_each_rung_with_gains_over_the_last():
    table = plagdet.ablate(PAIRS, folds=2)
    assert table.features.tolist() == [",".join(ALL[:size]) for size in range(1, 6)]
    assert table.pan_gain[1:].tolist() == pytest.approx(table.pan.diff()[1:].tolist())
    assert not (table.pan_low > table.pan).any() and not (table.pan > table.pan_high).any()
    assert (table.copies == 6).all() and (table.milliseconds > 0).all()


def test_each_case_is_analysed_once_for_all_folds_and_subsets(monkeypatch):
    seen, analyse = Counter(), Detector.prepare

    def counted(detector, texts, **options):
        if len(detector.settings.features) == 2:  # each set is also timed alone
            seen[tuple(document.text for document in texts.submissions + texts.sources)] += 1
        return analyse(detector, texts, **options)

    monkeypatch.setattr(Detector, "prepare", counted)
    plagdet.ablate(PAIRS, subsets=["words", "words,ngrams"], folds=3)
    assert len(seen) >= 8 and set(seen.values()) == {1}


def test_a_row_is_what_a_model_with_only_those_sets_reports():
    pairs = [case for case in load_corpus(PAIRS) if case.fold != train.HELD_OUT]
    ablation = run_ablation(pairs, test=CLASS, subsets=["words,ngrams", "synonyms"])
    model = train.train(pairs, features=["words", "ngrams"]).model
    report = plagdet.scan(CLASS / "essays", model=model)
    flagged = {(o.suspect, o.source) for o in ablation.outcomes["words,ngrams"] if o.flagged}
    assert flagged == {(p.suspect.name, p.source.name) for p in report.flagged_pairs} != set()
    row = ablation.table.iloc[0]
    assert (row.copies, row.honest, row.recall_of_verbatim) == (5, 61, 1)


def test_graded_labels_get_a_confusion_matrix_and_rungs_their_wins(labelled):
    ablation = run_ablation(labelled, subsets=["words", ALL], textbook=True)
    full, (first, last, _) = ",".join(ALL), ablation.table.itertuples()
    matrix = ablation.confusion("labelled", full)
    assert matrix.sum(axis=1).to_dict() == {"none": 8, "heavy": 5, "light": 5, "cut": 4}
    changes = ablation.changes("labelled", full, "words")
    gained = (last.found - last.false_alarms) - (first.found - first.false_alarms)
    assert len(changes["won"]) - len(changes["lost"]) == gained > 0
    assert "pan" not in ablation.table and len(ablation.heaviest)
    f1, levels, *_ = next(lab.sections(ablation)).tables
    assert (len(f1.rows), len(levels.rows)) == (3, 2)  # the textbook maxent gives no levels


def test_a_plain_yes_is_not_graded_as_a_level(labelled):
    cases = [replace(c, level="copied") if c.level == "cut" else c for c in load_corpus(labelled)]
    assert "macro_f1" not in plagdet.ablate(cases, subsets="words", folds=2)


@pytest.mark.parametrize("labels", [[True, True], [True, False]])
def test_held_out_figures_say_when_false_alarms_are_untested(labels):
    pairs = [Outcome("ours", "a", "b", copied, "", "", 0.9, True) for copied in labels]
    figures = scoreboard({"shipped": pairs, "new": pairs}, {"new": "shipped"}, "model")
    *_, last = lab.held_out_tables(figures)
    assert ("untested" in last.title) == all(labels)


@pytest.mark.parametrize(("copies", "is_better"), [(1, False), (10, True)])
def test_a_model_is_not_called_better_on_a_copy_or_two(copies, is_better):
    missed = [Outcome("ours", "a", "b", True, "", "")] * copies
    found = [pair._replace(probability=0.9, flagged=True) for pair in missed]
    figures = scoreboard({"shipped": missed, "new": found}, {"new": "shipped"}, "model")
    _, verdict, _ = lab.held_out_tables(figures)
    assert ("The new model is better" in verdict.title) == is_better


def test_the_ladder_for_another_language_has_no_thesaurus():
    texts = [
        "Der Stadtrat hat beschlossen, die alte Brücke zu schließen, weil eine Reparatur zu teuer "
        "wäre und die Gemeinde in diesem Jahr kein Geld dafür hat.",
        "Viele Schüler finden es schwer, ihre Hausaufgaben zu machen, wenn sie am Nachmittag noch "
        "arbeiten müssen und erst spät am Abend nach Hause kommen.",
    ]
    rows = [f"{a};{b};{a == b};{n}" for n, b in enumerate(texts) for a in texts]
    listing = "\n".join(["suspect;source;label;group", *rows]).encode()
    table = plagdet.ablate(uploaded_pair_list({"deutsch.csv": listing}))
    assert table.features.iloc[-1] == "words,ngrams,embeddings,contextual"
    assert table.found.iloc[-1] == 2
