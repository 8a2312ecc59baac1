import pytest

import plagdet

REFERENCES = """

References
Abara, N. and Lindqvist, P. (2014) Coastal Industry and the Modern Harbour. Leeds: Northgate Press.
Castell, R. (2009) ‘Measuring rural change’, Journal of Regional Studies, 31(2), pp. 114–139.
Galloway, S. (1998) Weather, Work and Custom in the Northern Counties. Durham: Millrace Academic.
"""


@pytest.fixture
def quoting(paragraph):
    return lambda text: f"{text}\n\nOne account says: “{paragraph}” (Abara, 2014, p. 12)."


def reasons(pair):
    return {match.reason for match in pair.excluded}


def test_in_compare_the_suspects_side_decides(compare, essays, paragraph, quoting):
    cited, bare = quoting(essays[0]), f"{essays[1]}\n\n{paragraph}."
    assert not compare(cited, bare).flagged
    assert "quoted" in reasons(compare(cited, bare))
    assert compare(bare, cited).flagged
    assert compare(cited, bare, count_quotes=True).flagged


def test_in_a_scan_a_proper_quotation_flags_nobody_whatever_a_classmate_does(
    batch, essays, paragraph, quoting
):
    both = plagdet.scan(batch([quoting(essays[0]), quoting(essays[1]), *essays[2:]]))
    assert not both.flagged_pairs
    assert any("quoted" in reasons(pair) for pair in both.comparisons)

    texts = batch([quoting(essays[0]), f"{essays[1]}\n\n{paragraph}.", *essays[2:]])
    one = plagdet.scan(texts)
    assert not one.flagged_pairs
    assert any("shared-source" in reasons(pair) for pair in one.comparisons)
    (pair,) = plagdet.scan(texts, against=[batch([paragraph], "book")]).flagged_pairs
    assert (pair.suspect.name, pair.source.name) == ("1", "book0")


def test_a_source_that_quotes_the_text_itself_is_not_counted_against(
    batch, essays, paragraph, quoting
):
    texts = batch([f"{essays[1]}\n\n{paragraph}."]), batch([quoting(essays[0])], "past ")
    (pair,) = plagdet.scan(texts[0], against=texts[1:]).flagged_pairs
    assert [passage.quoted_by for passage in pair.passages] == ["source"]
    assert pair.coverage("source") == 0 < pair.coverage("suspect")


def test_copied_text_beside_a_quotation_still_counts(compare, essays, paragraph, quoting):
    pair = compare(quoting(essays[0]), f"{essays[0]}\n\n{paragraph}.")
    (passage,) = pair.passages
    assert "clockwork" not in pair.suspect[passage.suspect]
    assert "quoted" in reasons(pair)


def test_a_shared_reference_list_counts_only_on_request(compare, essays):
    texts = essays[0] + REFERENCES, essays[1] + REFERENCES
    assert not compare(*texts).flagged
    assert "references" in reasons(compare(*texts))
    assert compare(*texts, count_references=True).flagged


def test_the_template_is_in_neither_part_of_a_coverage(compare, essays, paragraph):
    template = plagdet.Document.from_text(paragraph)
    honest = compare(
        f"{paragraph}.\n\n{essays[0]}", f"{paragraph}.\n\n{essays[1]}", template=template
    )
    assert not honest.flagged
    assert "template" in reasons(honest)
    same = compare(*[f"{paragraph}.\n\n{essays[0]}"] * 2, template=template)
    assert same.coverage("suspect") == 1
    assert "clockwork" not in same.suspect[same.passages[0].suspect]
