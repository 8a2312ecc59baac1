import csv
import io
import json
from xml.etree import ElementTree

import pytest
from rich.console import Console

from plagdet.reports import terminal, wording
from plagdet.reports.csv import to_csv
from plagdet.reports.json import to_json
from plagdet.reports.pan import to_pan_xml


def shown(result) -> str:
    screen = io.StringIO()
    terminal.show(result, Console(file=screen, width=200, color_system=None))
    return screen.getvalue()


def test_json_spans_slice_the_text_and_name_the_page(report):
    pair = report.pairs[0]
    fields = json.loads(to_json(pair))
    source = fields["passages"][0]["source"]
    assert pair.source.text[source["start"] : source["end"]] == source["text"]
    assert (source["page"], fields["passages"][0]["suspect"]["page"]) == (2, None)
    assert [match["reason"] for match in fields["excluded"]] == ["quoted"]
    assert [notice["document"] for notice in fields["notices"]] == [pair.source.name]


def test_json_never_lists_an_unread_file_as_a_submission(report):
    fields = json.loads(to_json(report))
    assert [file["file"] for file in fields["not_checked"]] == ["Fay Tran/essay.pdf"]
    assert "Fay" not in str(fields["submissions"])
    assert [len(pair["near_misses"]) for pair in fields["pairs"]] == [0, 0, 1]


def test_csv_holds_the_frames_rows(report):
    rows = list(csv.DictReader(io.StringIO(to_csv(report))))
    assert [row["a"] for row in rows] == report.to_frame()["a"].tolist()
    assert [row["flagged"] for row in rows] == ["true", "true", "false"]


@pytest.mark.parametrize("name", ["=1+1.txt", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "a;=1+1"])
@pytest.mark.parametrize("separator", ",;")
def test_a_file_name_is_never_a_formula(twins, name, separator):
    rows = csv.reader(io.StringIO(to_csv(twins(name, "some text"))), delimiter=separator)
    assert not [cell for row in rows for cell in row if cell.strip().startswith(tuple("=+-@"))]


def test_control_characters_in_a_file_name_stay_out_of_the_csv(twins):
    table = to_csv(twins("a\x1b[2J\x07\u202eb.txt", "some text"))
    assert "a\ufffd[2J\ufffd\ufffdb.txt" in table


def test_pan_xml_has_passages_but_no_near_misses(report):
    flagged, _, near = report.pairs
    (feature,) = ElementTree.fromstring(to_pan_xml(flagged))
    start, length = int(feature.get("source_offset")), int(feature.get("source_length"))
    assert (start, start + length) == flagged.passages[0].source
    assert feature.get("name") == "detected-plagiarism"
    assert len(ElementTree.fromstring(to_pan_xml(near))) == 0


def test_the_terminal_shows_a_passage_beside_its_partner(report):
    assert any(line.count("clockwork") == 2 for line in shown(report.pairs[0]).splitlines())


def test_the_terminal_shows_every_part_of_a_scan_in_order(report):
    titles = ["Pairs", "Near misses", "Groups", "Submissions", "Common text", "Not checked"]
    places = [shown(report).index(f"\n{title}") for title in titles]
    assert places == sorted(places)


def test_text_cannot_drive_the_terminal(twins):
    hostile = "[bold]x[/nope] :smile: \x1b[2J \x9b31m \u202e end"
    report = twins(hostile, hostile)
    for output in (shown(report), shown(report.pairs[0]), to_json(report)):
        assert "[bold]x[/nope] :smile:" in output
        assert not set(output) & set("\x1b\x9b\u202e")


def test_the_terminal_abridges_a_very_long_passage(twins):
    assert "19,760 more words" in shown(twins("a", "word " * 20_000).pairs[0])


def test_rounding_never_overstates_or_hides():
    assert [wording.probability(p) for p in (0.699, 0.7, 0.29, 1)] == [
        "0.69",
        "0.70",
        "0.29",
        "0.99",
    ]
    assert [wording.percent(share) for share in (0, 0.001, 0.999, 1)] == [
        "0%",
        "<1%",
        "99%",
        "100%",
    ]
