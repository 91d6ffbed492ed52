"""A regrade runs what changed, and nothing else."""

import shutil

import pytest

from instructor.grader import pool
from instructor.grader.execution import Limits
from instructor.grader.source import Source
from tests.instructor.tiny import Course, command


@pytest.fixture
def ran(monkeypatch):
    """A function that gives the files marked since it was last called."""
    files, mark = [], pool.mark
    monkeypatch.setattr(pool, "mark", lambda *given: files.append(given[1].file) or mark(*given))
    return lambda: sorted(files.pop() for _ in list(files))


def test_only_changed_hand_ins_run_again(course, ran):
    course.hand_in("a.ipynb")
    course.hand_in("b.ipynb", task1="pass")
    first, page = course.grade(), course.page("b")
    assert ran() == ["a.ipynb", "b.ipynb"]
    assert (course.grade(), course.page("b"), ran()) == (first, page, [])
    course.hand_in("b.ipynb")
    course.hand_in("c.ipynb")
    assert (course.grade("score"), ran()) == ([("5",)] * 3, ["b.ipynb", "c.ipynb"])
    course.grade(rerun=True)
    assert len(ran()) == 3


def test_the_same_notebook_under_another_id_runs_on_that_ids_data(course):
    course.hand_in("ab.ipynb", task2="mine = lambda: 2")
    assert course.grade("score") == [("5",)]
    (course.folder / "ab.ipynb").rename(course.folder / "abc.ipynb")
    assert course.grade("score") == [("3",)]


def test_an_edited_source_is_never_answered_from_memory(private, tmp_path, tmp_path_factory):
    folder = tmp_path_factory.mktemp("edited")
    path = shutil.copy(private / "tiny.ipynb", folder / "tiny.ipynb")
    course = Course(Source("tiny", folder), tmp_path)
    course.hand_in("a.ipynb")
    assert course.grade("score") == [("5",)]
    path.write_bytes(path.read_bytes().replace(b"62674", b"1"))
    assert course.grade("score") == [("3",)]


def test_a_longer_limit_reruns_only_what_was_stopped(course, ran):
    course.hand_in("a.ipynb")
    course.hand_in("b.ipynb", task1="import os; os._exit(1)")
    course.grade()
    ran()
    course.limits = Limits(2, 500)
    course.grade()
    assert ran() == ["b.ipynb"]


def test_a_damaged_cache_costs_no_mark(course):
    course.hand_in("a.ipynb")
    course.grade()
    course.type_in(written="2", score="4")
    course.put("grades_feedback/.results.json", b"{")
    assert course.grade("total") == [("6",)]


def test_entering_marks_loads_none_of_the_slow_libraries(course, private):
    course.hand_in("a.ipynb")
    roster = course.roster("ID\na\n")
    course.grade(roster=roster)
    course.type_in(written="2")
    options = ["--source", private, "--roster", roster]
    run = command(course.folder, "grade.py", "tiny", ".", *options, python=["-X", "importtime"])
    assert run.returncode == 0, run.stderr
    loaded = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "jinja2" in loaded and not loaded & {"nbformat", "nbgrader", "numpy", "sklearn"}
    assert "৯-এ ৭" in course.page("a")
