import textwrap
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plagdet.text.document import Document
from plagdet.text.quotations import cited_quotations
from plagdet.text.references import reference_lists
from plagdet.text.span import Span

OWN = (
    "Sourdough rises because wild yeast and bacteria share the same jar of flour and water. "
    "I feed mine before breakfast and keep it beside the stove."
)
BORROWED = (
    "The keepers’ lamp didn’t go out in the winter of a difficult year. Each evening the senior "
    "keeper filtered the paraffin and recorded the weather in a register"
)
STYLES = {
    "harvard": [
        "Abara, N. and Lindqvist, P. (2014) Coastal Industry and the Harbour. Leeds: Northgate.",
        "Castell, R. (2009) ‘Measuring rural change with the parish records of small towns’, "
        "Journal of Regional Studies, 31(2), pp. 114–139.",
        "Office for Coastal Affairs (no date) Tides. Available at: https://example.org/tides",
    ],
    "apa": [
        "Abara, N., & Lindqvist, P. (2014). Coastal industry and the making of the modern "
        "harbour in the northern counties. Northgate Press.",
        "van Dam, R. (2009). Why do keepers stay? Evidence from the registers of forty remote "
        "lighthouses. Journal of Regional Studies, 31(2), 114–139. https://doi.org/10.1/abc",
        "Ferreira, M. (2021). Public works and private risk in the small towns of the coast. In "
        "H. Dunmore (Ed.), A practical introduction to the economics of places (pp. 4–31). Heron.",
    ],
    "mla": [
        "Abara, Nia. Coastal Industry and the Making of the Modern Harbour. Northgate Press, 2014.",
        "“Tides and How to Read Them.” Coastal Affairs, 3 May 2020, www.example.org/tides.",
        "Castell, Rosa, and Tom Okoye. “Measuring Rural Change.” Regional Studies, vol. 31, "
        "no. 2, 2009, pp. 114-39.",
    ],
    "ieee": [
        "[1] N. Abara and P. Lindqvist, Coastal Industry. Leeds: Northgate Press, 2014.",
        "[2] R. Castell, “Measuring rural change with the parish records of small towns,” "
        "J. Reg. Stud., vol. 31, no. 2, pp. 114–139, 2009.",
        "[3] S. Galloway, Weather, Work and Custom. Durham: Millrace, 1998.",
    ],
    "vancouver": [
        "1. Abara N, Lindqvist P. Coastal industry and the modern harbour. Leeds: Northgate; 2014.",
        "2. Castell R. Measuring rural change with parish records. J Reg Stud. 2009;31(2):114-39.",
        "3. Galloway S. Weather, work and custom. Durham: Millrace; 1998.",
    ],
}


def quoted(text):
    document = Document.from_text(text)
    return " ".join(document[span] for span in cited_quotations(document))


def listed(text):
    document = Document.from_text(text)
    return [document[span] for span in reference_lists(document)]


@pytest.mark.parametrize("marks", ["“”", '""', "‘’", "''", "«»", "»«", "„“", ("« ", " »")])
@pytest.mark.parametrize(
    "form",
    [
        "It is said that {} (Abara and Lindqvist, 2014, p. 12).",
        "It is said that {} (Abara 12).",
        "It is said that {} (Abara).",
        "It is said that {} [3, p. 12].",
        "It is said that {}.¹",
        "It is said that {}.12",
        "Abara et al. (2014, p. 3) write: {}.",
        "Abara writes that {} (p. 12).",
        "It is said that {}, as Abara (2014) shows.",
        "It is said that {} in those days (Abara, n.d.).",
    ],
)
def test_a_quotation_with_a_citation_is_found(marks, form):
    quotation = marks[0] + BORROWED + marks[1]
    assert quoted(f"{OWN} {form.format(quotation)} {OWN}") == quotation


@pytest.mark.parametrize(
    "middle",
    [
        "Abara explains:\n\n    {}. (Abara, 2014)",
        "Abara (2014) explains:\n\n\t{}.",
        "> {} [4]",
        "Abara explains:\n\n{}. (Abara 12)",
        "He writes: “{0}.\n\n“{0}.” (Abara, 2014)",
        "He writes “{} (Abara, 2014).”",
    ],
)
def test_a_long_quotation_with_a_citation_is_found(middle):
    text = f"{OWN}\n\n{middle.format(BORROWED)}\n\n{OWN}"
    assert quoted(text).count(BORROWED) == text.count(BORROWED)
    assert "Sourdough" not in quoted(text)


@pytest.mark.parametrize(
    "middle",
    [
        "“{},” said the keeper.",
        "{} (Abara, 2014).",
        "\t{} (Abara, 2014).",
        "“{}.” Others disagree (Abara, 2014).",
        "Tides matter (Abara, 2014). My uncle says “{}.”",
        "“{}” (see Figure 2).",
        'The shelf is 12" wide. {}. The box is 8" deep (Abara, 2014).',
        "He said “well. {}. It was “remote” (Abara, 2014).",
        'Abara (2014) says "well.\n\n{}.\n\nThe box is 8".',
    ],
)
def test_text_without_both_marks_and_a_citation_is_no_quotation(middle):
    assert "paraffin" not in quoted(f"{OWN}\n\n{middle.format(BORROWED)}\n\n{OWN}")


def test_an_essay_in_marks_is_no_quotation_even_with_citations():
    assert quoted(f"“{BORROWED}” (Abara, 2014).\n\n" * 5) == ""
    assert quoted(f"{OWN * 40} “{BORROWED * 20}” (Abara, 2014).") == ""


def test_the_files_own_formatting_and_footnotes_count():
    document = Document.from_text(f"{OWN}\n\n{BORROWED}.\n\n{OWN}")
    block = Span(len(OWN) + 2, len(OWN) + 3 + len(BORROWED))
    assert cited_quotations(replace(document, block_quotes=(block,))) == []
    noted = replace(document, block_quotes=(block,), note_marks=(block.end,))
    assert cited_quotations(noted) == [block]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("between", ["\n", "\r", "\r\n\r\n"])
@pytest.mark.parametrize("width", [1000, 60])
def test_a_reference_list_is_found_and_the_prose_after_it_is_not(style, between, width):
    entries = [textwrap.fill(entry, width, break_on_hyphens=False) for entry in STYLES[style]]
    references = between.join(["Works Cited", *entries])
    prose = textwrap.fill(f"{BORROWED} in 1854. {OWN}", width)
    found = listed(between.join([OWN, references, prose]))
    assert [text.strip() for text in found] == [references]


def test_three_entries_need_no_heading_but_one_does():
    entries = STYLES["harvard"]
    assert listed("\n".join([OWN, *entries])) == ["\n".join(entries)]
    assert listed("\n".join([OWN, entries[0], OWN])) == []


@pytest.mark.parametrize(
    "shelter",
    [
        "{}.",
        "{} (Abara, 2014).",
        "Abara, N. (2014) {}.",
        "[1] {}. https://example.org/reef",
        "Abara, N. (2014) Coastal Industry. Leeds: Northgate. {}.",
    ],
)
def test_prose_under_a_references_heading_is_not_a_reference(shelter):
    lines = [OWN, "References", STYLES["apa"][0], shelter.format(BORROWED), STYLES["apa"][1]]
    assert "paraffin" not in "".join(listed("\n".join(lines)))


@pytest.mark.parametrize(
    "prose",
    [
        f"{BORROWED} in 1854.".upper(),
        "Der erste Leuchtturm auf dem Riff wurde im Winter 1854 fertig und steht noch immer.",
        "礁石上的第一座灯塔于1854年冬天建成，守塔人没想到它能屹立不倒。",
    ],
)
def test_dated_prose_in_capitals_or_another_language_is_not_a_reference(prose):
    references = f"References\n{STYLES['apa'][0]}"
    assert listed(f"{OWN}\n\n{references}\n\n{prose}") == [references]


PIECES = [*"“”\"'‘’«»():>\n\t .1", "\n\n", " (Abara, 2014)", "[1]", "References\n", "word", OWN]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES + STYLES["mla"]), max_size=40).map("".join))
def test_spans_are_in_order_and_inside_the_text(text):
    document = Document.from_text(text)
    for spans in (cited_quotations(document), reference_lists(document)):
        assert all(0 <= span.start < span.end <= len(text) for span in spans)
        assert all(first.end <= second.start for first, second in pairwise(spans))
