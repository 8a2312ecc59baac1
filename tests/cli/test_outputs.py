import os

import pytest

from plagdet.cli.outputs import check_outputs
from plagdet.errors import PlagdetError
from plagdet.saving import replacing


@pytest.fixture
def essay(tmp_path):
    (tmp_path / "class").mkdir()
    path = tmp_path / "class" / "essay.txt"
    path.write_text("mine")
    return path


def test_an_input_is_refused_as_an_output_under_any_name(essay, tmp_path):
    os.link(essay, tmp_path / "alias")
    for output, given in ((essay, essay), (essay, essay.parent), (tmp_path / "alias", essay)):
        with pytest.raises(PlagdetError, match="one of the inputs"):
            check_outputs([output], [given])


def test_a_folder_or_one_name_for_two_outputs_is_refused(tmp_path):
    with pytest.raises(PlagdetError, match="is a folder"):
        check_outputs([tmp_path], [])
    with pytest.raises(PlagdetError, match="two outputs"):
        check_outputs([tmp_path / "out", tmp_path / "out"], [])


def test_checking_leaves_no_trace(essay):
    check_outputs([essay, essay.with_name("new.csv")], [])
    assert list(essay.parent.iterdir()) == [essay]
    assert essay.read_text() == "mine"


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(essay):
    with pytest.raises(KeyboardInterrupt), replacing(essay) as draft:
        draft.write(b"hal")
        raise KeyboardInterrupt
    assert [path.read_text() for path in essay.parent.iterdir()] == ["mine"]
