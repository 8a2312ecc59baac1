import pytest

from plagdet.adapting.folders import check_folder, replacing_folder
from plagdet.errors import PlagdetError
from plagdet.progress import silent
from plagdet.time_left import with_estimates


def written(out, name):
    with replacing_folder(out) as draft:
        (draft / name).write_text(name)


def test_a_folder_is_replaced_whole_or_not_at_all(tmp_path):
    written(out := tmp_path / "out", "first")
    with pytest.raises(KeyboardInterrupt), replacing_folder(out) as draft:
        (draft / "half").touch()
        raise KeyboardInterrupt
    assert [path.name for path in tmp_path.rglob("[!.]*")] == ["out", "first"]
    written(out, "second")
    assert [path.name for path in tmp_path.rglob("[!.]*")] == ["out", "second"]
    assert list(tmp_path.iterdir()) == [out]


def test_a_file_that_the_user_added_is_never_lost(tmp_path):
    written(out := tmp_path / "out", "first")
    (out / "notes.txt").write_text("mine")
    for attempt in (lambda: check_folder(out), lambda: written(out, "second")):
        with pytest.raises(PlagdetError, match=r"notes\.txt, which would be lost"):
            attempt()
    assert (out / "notes.txt").read_text() == "mine" and (out / "first").exists()


def test_the_time_left_follows_from_the_steps_of_this_run():
    lines, times = [], iter([0, 2, 10, 20, 70])
    progress = with_estimates(silent, lines.append, lambda: next(times))
    for done in (100, 101, 105, 110, 135):
        progress("Pretraining", done, 165)
    assert lines == [
        "Pretraining: 105 of 165, about 2 minutes left.",
        "Pretraining: 135 of 165, about 60 seconds left.",
    ]


def test_a_stage_that_comes_again_is_timed_anew():
    lines, times = [], iter([0, 1, 600, 610])
    progress = with_estimates(silent, lines.append, lambda: next(times))
    for done in (0, 50, 0, 10):
        progress("Analysing", done, 50)
    assert lines == ["Analysing: 10 of 50, about 40 seconds left."]
