"""Wording that is nobody's, and prose that tries to pass for it."""

import textwrap
import time
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plagdet.reading import read
from plagdet.text.credit import credited_stretches
from plagdet.text.document import Document
from plagdet.text.number_tables import number_tables
from plagdet.text.quotations import cited_quotations, marked_quotations
from plagdet.text.standard_wording import citation_spans, standard_wording

OWN = "Sourdough rises because wild yeast and bacteria share the same jar of flour and water."
PROSE = (
    "Each evening the senior keeper filtered the paraffin, trimmed the wicks and recorded the "
    "weather in a register that was sent to the mainland"
)
NOTES = [
    "Nia Abara, Coastal Industry and the Modern Harbour (Leeds: Northgate Press, 2014), 33–35.",
    "2. Rosa Castell, “Measuring Rural Change,” Regional Studies 31, no. 2 (2009): 114.",
    "Abara, Coastal Industry, 40.",
    "Castell, “Rural Change,” 120; Abara, Coastal Industry, 7.",
    "Ibid., 41.",
    "See also Tom Okoye, ‘Who pays for the lights?’ (2011) 12 Maritime Law Journal 40, 44.",
    "Dunn v Northern Lights Board [1998] 1 WLR 220 (HL) 231.",
    "Harbours and Piers Act 1987, s 4(1).",
    "Okoye (n 3) 45.",
    "“Tide Tables,” Coastal Office, accessed May 3, 2020, https://example.org/tides.",
]
STATEMENTS = [
    "I hereby certify that this report is entirely my own work, except where I have said so.",
    "Declaration of Originality\n\nThis dissertation is my own work. It has not been submitted for "
    "any other degree. I understand that plagiarism may result in a mark of zero.",
    "I confirm that:\n- the work is mine and mine only\n- all quotations are clearly marked",
    "On my honor, I have neither given nor received unauthorized aid on this assignment.",
    "This is all my own work. I have not copied from anyone else.",
    "Competing interests: None declared.",
    "Ethical approval for the survey was granted by the Northgate Research Ethics Committee.",
    "I did not use generative AI tools in writing this essay.",
    "Conflict of interest\n\nThe authors have no conflicts of interest to disclose.",
    "Funding: This work was supported by the Northern Coast Foundation (grant 12/345).",
    "This research received no specific grant from any funding agency in the public, commercial "
    "or not-for-profit sectors.",
    "The datasets analysed during the current study are available from the author on request.",
    "The protocol was approved by the Ethics Committee of Northgate University. All participants "
    "gave written informed consent.",
    "Author contributions\n\nNA designed the study. RC collected the data. NA and RC wrote the "
    "manuscript.",
    "This is an open access article distributed under the terms of the Creative Commons "
    "Attribution License, which permits unrestricted use, distribution, and reproduction in any "
    "medium, provided the original author and source are credited.",
]
CONTENTS = [
    "Contents\n1. Introduction\t1\n2. How the lamps were fed\t3\n2.1 Oil\t4\n3. Findings\t9",
    "Aims ........ 1\n\nThe lamps ........ 3\n\nThe keepers ........ 7",
    "Table of Contents\n\nIntroduction\n\nThe lamps\n\nThe keepers\n\nConclusion",
]
ROWS = [
    ["Sample", "Mass before (g)", "Mass after (g)"],
    ["Plain water", "12.1", "13.4"],
    ["Weak brine", "12.0", "11.6"],
    ["Strong brine", "12.3", "10.2"],
]


def found(find, middle):
    document = Document.from_text(f"{OWN}\n\n{middle}\n\n{OWN}")
    return [document[span] for span in find(document)]


@pytest.mark.parametrize("wording", NOTES + STATEMENTS + CONTENTS)
def test_standard_wording_is_found_by_itself(wording):
    assert found(standard_wording, wording) == [wording]


@pytest.mark.parametrize("wording", NOTES[:2] + STATEMENTS[-1:])
def test_it_is_found_when_wrapped(wording):
    wrapped = textwrap.fill(wording, 40)
    assert found(standard_wording, wrapped) == [wrapped]


@pytest.mark.parametrize(
    "shelter",
    [
        "Declaration\n\n{}.",
        "I declare that this essay is my own work. {}.",
        "I declare that this essay is my own work and {}.",
        "Funding: This work was supported by {}.",
        "Nia Abara, Coastal Industry (Leeds: Northgate, 2014), 33. {}.",
        "{}; see Abara, Coastal Industry (Leeds: Northgate, 2014), 33.",
        "Ibid. {}, 41.",
        "Abara, “{0}. {0},” 12.",
        "Contents\n{0} .... 1\n{0} .... 2\n{0} .... 3",
    ],
)
@pytest.mark.parametrize("prose", [PROSE, PROSE.title()])
def test_prose_finds_no_shelter(shelter, prose):
    assert "paraffin" not in "".join(found(standard_wording, shelter.format(prose))).lower()


@pytest.mark.parametrize(
    "prose",
    [
        "Students who plagiarise often say that the essay was their own work.",
        "I like to do my own work because I learn more that way.",
        "Research funded by industry tends to report results that favour the sponsor.",
        "A conflict of interest arises when an author is paid by the maker of a drug.",
        "Informed consent is the basis of ethical research with human participants.",
        "Parliament passed the Harbours Act in 1987.",
        "Plain water\t12\nWeak brine\t14\nStrong brine\t19",
    ],
)
def test_prose_about_the_same_matters_is_not_standard(prose):
    assert found(standard_wording, prose) == []


@pytest.mark.parametrize(
    ("cell", "row"), [("\t", "\n"), (",", "\n"), (" ", "\n"), ("\n\n", "\n\n")]
)
def test_a_table_is_found_with_its_header_and_labels(cell, row):
    table = row.join(map(cell.join, ROWS))
    assert found(number_tables, table) == [table]


def test_a_table_is_found_in_a_markdown_file(tmp_path):
    lines = [f"| {' | '.join(row)} |" for row in [ROWS[0], ["---"] * 3, *ROWS[1:]]]
    (tmp_path / "lab.md").write_text("\n".join([OWN, "", *lines, "", OWN]))
    document = read(tmp_path / "lab.md")
    (table,) = number_tables(document)
    assert document[table].split("\n\n") == [cell for row in ROWS for cell in row]


def test_a_list_of_readings_is_found_without_the_prose_around_it():
    readings = "3.1 cm, 3.4 cm, 3.3 cm, 2.9 cm, 3.0 cm and 3.6"
    assert found(number_tables, f"{PROSE}: {readings} cm. {PROSE}.") == [readings]


@pytest.mark.parametrize(
    "prose",
    [
        "In 1854 the tower cost 900 pounds, by 1860 it had 3 keepers, and in 1871 it had only 2.",
        "\n".join(f"{number}. Trim the wick" for number in range(1, 9)),
        " 7 ".join(textwrap.wrap(PROSE, 18)),
        " 7\n".join(textwrap.wrap(PROSE, 18)),
    ],
)
def test_prose_with_numbers_is_no_table(prose):
    assert found(number_tables, prose) == []


FINDERS = [cited_quotations, marked_quotations, citation_spans, standard_wording, number_tables]
PIECES = [*"“”\"'`()[]:\n\t .1", "\n\n", "''", " (Abara, 2014)", "The author says ", "2.5 ", OWN]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(PIECES * 2 + NOTES + STATEMENTS + CONTENTS), max_size=30))
def test_spans_are_in_order_and_inside_the_text(pieces):
    document = Document.from_text("".join(pieces))
    credited = [credit.span for credit in credited_stretches(document)]
    assert credited == sorted(credited)
    apart = [find(document) for find in FINDERS]
    for spans in (credited, *apart):
        assert all(0 <= span.start < span.end <= len(document.text) for span in spans)
    assert all(first.end <= second.start for spans in apart for first, second in pairwise(spans))


@pytest.mark.parametrize(
    "piece", ["(", '" ', "Abara ", "1", "1.", " ", "\n", "I declare ", "A 1\n"]
)
def test_long_odd_text_is_quick(piece):
    document = Document.from_text(piece * (20_000 // len(piece)))
    assert document.language
    started = time.process_time()
    for find in (*FINDERS, credited_stretches):
        find(document)
    assert time.process_time() - started < 3
