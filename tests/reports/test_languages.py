"""What every view says of languages and of an author's earlier work, and how it sets scripts."""

import io
import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.console import Console
from selectolax.lexbor import LexborHTMLParser

from plagdet.features.sets import FEATURE_SETS, usable_sets
from plagdet.reports import html, terminal
from plagdet.reports.findings import findings
from plagdet.reports.json import to_json
from plagdet.reports.scripts import Lines
from plagdet.results import Comparison, FalseAlarms, Passage, Report, Settings
from plagdet.review.decisions import Review
from plagdet.review.saved import open_review, save_review
from plagdet.text.document import Document
from plagdet.text.span import Span

RATES = (FalseAlarms("lone-pair", 90, (0.7,), (1,)), FalseAlarms("one-prompt", 900, (0.7,), (2,)))
ASKED = Settings(0.7, tuple(FEATURE_SETS), "default", "english-encoder", false_alarms=RATES)
ENGLISH = "The keeper climbed the tower each night and lit the lamp that the ships could see."
FRENCH = "Chaque soir le gardien montait dans la grande tour et allumait la lampe du phare."
ARABIC = "كان الحارس يصعد إلى البرج كل ليلة ويشعل المصباح الكبير قبل أن يحل الظلام."
CHINESE = "守塔人每天晚上都会爬上灯塔，船只在很远的地方就能看到 Aurora 号的灯光。"
SWAHILI = "Kila usiku mlinzi alipanda mnara na kuwasha taa ili meli ziweze kuiona kutoka mbali."
RATE, OWN_WORK = "honest pairs", "the same author’s earlier work"


def essay(text, author, name=None):
    return replace(Document.from_text(text, name or f"{author}.txt"), author=author)


def pair(one, other, kind="reworded"):
    sets = usable_sets(ASKED.features, one.language, other.language)
    used = replace(ASKED, features=sets, unused=tuple(s for s in FEATURE_SETS if s not in sets))
    if used.unused:
        encoder = "world-encoder" if "contextual" in sets else None
        used = replace(used, model="multilingual", encoder=encoder)
    spans = (Span(0, len(document.text)) for document in (one, other))
    return Comparison(one, other, (Passage(*spans, kind, 0.9, dict.fromkeys(sets, 1)),), (), used)


def alike(text):
    return pair(essay(text, "ada"), essay(text, "ben"))


def scanned(*pairs, sources=()):
    texts = (d for p in pairs for d in (p.suspect, p.source) if d not in sources)
    return Report(tuple(dict.fromkeys(texts)), sources, (), pairs, (), ASKED)


def printed(result, width=400):
    console = Console(file=io.StringIO(), width=width, color_system=None)
    terminal.show(result, console)
    return console.file.getvalue()


def views(result):
    app = html.pair_view(result) if isinstance(result, Comparison) else html.class_view(result)
    pages = (LexborHTMLParser(page).body.text() for page in (app, html.to_html(result)))
    return [printed(result), *pages, str(json.loads(to_json(result)))]


@pytest.mark.parametrize("result", [alike(FRENCH), scanned(alike(FRENCH))])
def test_every_view_names_the_language_and_the_unused_evidence_but_no_rate(result):
    for view in views(result):
        assert "Not used for French: synonyms" in view
        assert RATE not in view and "only the wording" not in view
    assert "english-encoder" not in html.to_html(result)


def test_english_is_shown_without_a_word_about_languages():
    report = scanned(alike(ENGLISH))
    assert not any("Not used" in view or "Language" in view for view in views(report))
    assert RATE in printed(report) and "Other languages" not in printed(report)


def test_an_unknown_language_is_said_to_be_compared_by_wording_alone():
    assert all("In Swahili only the wording was compared" in view for view in views(alike(SWAHILI)))
    sides = [json.loads(to_json(alike(text)))["suspect"] for text in (SWAHILI, FRENCH)]
    assert [(s["language"], s["wording_only"]) for s in sides] == [("sw", True), ("fr", False)]


@pytest.mark.parametrize("features", [("words", "ngrams", "synonyms"), ("words",), ASKED.features])
def test_a_scan_without_the_encoder_says_that_it_finds_no_translation(features):
    texts = essay(ENGLISH, "ada"), essay(FRENCH, "ben")
    report = Report(texts, (), (), (), (), replace(ASKED, features=features))
    for view in views(report):
        assert ("a translated copy is not found" in view) == ("contextual" not in features)
        assert ("to find translations" in view) == ("contextual" in features)


def test_only_the_texts_in_an_unusual_language_are_tagged_in_the_list_of_pairs():
    report = scanned(alike(ENGLISH), pair(essay(FRENCH, "cleo"), essay(ENGLISH, "dev")))
    listed = LexborHTMLParser(html.class_view(report)).css_first("#pairs").text()
    assert (listed.count("French"), listed.count("English")) == (1, 0)


def test_a_mixed_class_keeps_each_pairs_settings_through_a_review():
    report = scanned(alike(ENGLISH), pair(essay(FRENCH, "cleo"), essay(FRENCH, "dev")))
    review = Review.of(report).hiding_names().at(0.8)
    reopened = open_review(save_review(review).encode(), "review").report
    used = [pair["settings"] for pair in json.loads(to_json(reopened))["pairs"]]
    assert [(s["encoder"], s["unused"]) for s in used] == [
        ("english-encoder", []),
        ("world-encoder", ["synonyms"]),
    ]
    assert RATE in printed(reopened) and "Other languages have no such figure" in printed(reopened)
    assert "world-encoder" not in html.to_html(reopened)


def test_words_are_marked_by_their_own_languages_stems_and_no_thesaurus():
    other = FRENCH.replace("grande", "grand").replace("tour", "circuit")
    (finding,) = findings(pair(essay(FRENCH, "ada"), essay(other, "ben")))
    marked = [run for run in finding.runs("source") if run[0] not in (None, "same")]
    assert marked == [("synonym", "grand"), ("reworded", "circuit")]


def test_each_text_has_its_own_direction_and_language():
    translation = pair(essay(f"BBC {ARABIC}", "ada"), essay(CHINESE, "ben"), "translated")
    page = LexborHTMLParser(html.to_html(translation))
    for texts in page.css(".text"), page.css(".excerpt"):
        assert [(t.attrs["lang"], t.attrs["dir"]) for t in texts] == [("ar", "rtl"), ("zh", "ltr")]
        assert all(text.css_first("mark.translated") for text in texts)
    length = f"{len(translation.source.words)} characters"
    assert length in page.body.text() and length in printed(translation)


def test_a_terminal_cannot_swap_two_right_to_left_texts():
    result = pair(essay(ARABIC, "ليلى"), essay(ARABIC, "أحمد"))
    lines = [line.strip() for line in printed(result, 60).splitlines() if "الحارس" in line]
    assert [(line[0], line[-1]) for line in lines] == [("\u2067", "\u2069")] * 2
    assert "ليلى\u200e" in printed(scanned(result))


def wrapped(text, width):
    console = Console(file=io.StringIO(), width=width)
    console.print(Lines(text))
    return console.file.getvalue().splitlines()


@pytest.mark.parametrize("width", range(20, 30))
def test_chinese_fills_its_lines_and_none_starts_with_a_stop(width):
    *full, last = wrapped(CHINESE * 3, width)
    assert all(width - 8 < cell_len(line) <= width for line in full)
    assert not any(line[0] in "，。" for line in [*full, last])


@settings(derandomize=True, database=None, deadline=None)
@given(st.text("ab  灯塔。「」(,กัー"), st.integers(4, 12))
def test_wrapping_loses_nothing(text, width):
    assert "".join(wrapped(text, width)).replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize("hidden", [False, True])
def test_an_authors_earlier_work_is_shown_as_that(hidden):
    ada, own, others = (
        essay(ENGLISH, "ada"),
        essay(ENGLISH, "ada", "2026/ada.txt"),
        essay(ENGLISH, "eli", "2026/eli.txt"),
    )
    report = scanned(pair(ada, own), pair(ada, others), sources=(own, others))
    report = Review.of(report).hiding_names(hidden).report
    assert [pair["same_author"] for pair in json.loads(to_json(report))["pairs"]] == [True, False]
    assert all(OWN_WORK in view for r in (report, report.pairs[0]) for view in views(r)[:3])
    assert not any(OWN_WORK in view for view in views(report.pairs[1]))
    assert all(("2026/eli.txt" in view) != hidden for view in views(report))


@pytest.mark.parametrize(
    ("name", "text"),
    [("王小明", CHINESE), ("ليلى سعيد", ARABIC), ("राम शर्मा", "हर रात रखवाला मीनार पर चढ़ता था।")],
)
def test_names_are_hidden_in_any_script(name, text):
    report = scanned(pair(essay(f"{name}: {text}", name, "a/essay.txt"), essay(text, "ben")))
    before, after = (r.pairs[0].suspect for r in (report, Review.of(report).hiding_names().report))
    assert after.text.endswith(text) and not set(after.text[: len(name)]) & set(name) - {" "}
    assert (len(after.words), after.language) == (len(before.words), before.language)
