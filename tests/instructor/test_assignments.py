"""What must hold for every assignment. test_answers.py tries other answers to its tasks."""

import copy
import functools
import shutil

import nbformat
import pytest
from nbgrader import utils

from instructor.grader.assignment import Assignment, grade_id, is_test, task_of
from instructor.grader.classroom import grade_class
from instructor.grader.command_line import SOURCE_FOLDER
from instructor.grader.editions import read_editions, stamp_of
from instructor.grader.execution import Limits
from instructor.grader.solutions import EXPLANATION, HIDDEN_TESTS, worked_solution
from instructor.grader.source import Source, archive_of, assignment_names
from instructor.release import EXERCISE_FOLDER, release
from tools.lessons import INSIDE_ASSIGNMENT
from tools.output_check import differences
from tools.running import execute

NAMES = assignment_names()
load = functools.cache(Assignment.load)
each_assignment = pytest.mark.parametrize("name", NAMES)


def test_every_student_notebook_has_a_source():
    assert NAMES == assignment_names(EXERCISE_FOLDER) != []


@each_assignment
def test_student_version_has_not_drifted(name, tmp_path):
    shutil.copy(SOURCE_FOLDER / f"{name}.ipynb", tmp_path)
    [fresh] = release([name], tmp_path, tmp_path / "out")
    assert (EXERCISE_FOLDER / fresh.name).read_bytes() == fresh.read_bytes(), "run make exercises"
    newest = read_editions(archive_of(name, SOURCE_FOLDER))[-1]
    assert newest.stamp == stamp_of(newest.source) == load(name).stamp, "run make exercises"


@each_assignment
def test_has_three_tasks_and_a_written_question(name):
    assignment = load(name)
    assert len(assignment.task_points) >= 3
    assert assignment.written_points > 0
    for task in assignment.task_points:
        cells = [cell for cell in assignment.source.cells if task_of(cell) == task]
        assert sum(map(utils.is_solution, cells)) == 1, task
        hidden = [bool(HIDDEN_TESTS.search(cell.source)) for cell in filter(is_test, cells)]
        assert set(hidden) == {True, False}, f"{task} needs a visible check and a hidden test"
        assert any(
            cell.id.startswith(f"{task}-") and EXPLANATION in cell.metadata.get("tags", [])
            for cell in assignment.source.cells
        ), f"{task} needs an explanation"
    # The number tells one assignment's cells from another's.
    assert all(cell.id.endswith(name[:2]) for cell in assignment.source.cells)
    assert all(grade_id(cell) == cell.id for cell in assignment.student_version.cells)


@each_assignment
def test_student_version_gives_nothing_away(name):
    student = nbformat.read(EXERCISE_FOLDER / f"{name}.ipynb", as_version=4)
    text = "\n".join(cell.source for cell in student.cells)
    assert "SOLUTION" not in text and "HIDDEN TESTS" not in text
    assert not any(cell.get("outputs") for cell in student.cells)
    for cell in load(name).source.cells:
        is_explanation = EXPLANATION in cell.metadata.get("tags", [])
        if is_explanation or utils.is_solution(cell) or HIDDEN_TESTS.search(cell.source):
            assert cell.source not in text
        for hidden in HIDDEN_TESTS.findall(cell.source):
            assert "\n".join(hidden.splitlines()[1:-1]) not in text


@each_assignment
def test_worked_solution_is_readable(name):
    source = load(name).source
    before = copy.deepcopy(source)
    solution = worked_solution(source)
    nbformat.validate(solution)
    text = "\n".join(cell.source for cell in solution.cells)
    assert source == before
    assert text.startswith("# সমাধান ")
    assert "SOLUTION" not in text and "HIDDEN TESTS" not in text and "# লুকানো পরীক্ষা" not in text
    assert any(cell.get("outputs") for cell in solution.cells)
    explanations = [c for c in source.cells if EXPLANATION in c.metadata.get("tags", [])]
    assert {cell.id for cell in explanations} <= {cell.id for cell in solution.cells}
    lesson = "inside/" if name == INSIDE_ASSIGNMENT else f"{name}.ipynb)"
    assert f"](../../notebooks/{lesson}" in text


@each_assignment
def test_stored_outputs_are_those_of_a_fresh_run(name):
    source = load(name).source
    assert differences(source, execute(source)) == []


@each_assignment
def test_solution_gets_full_marks_and_untouched_gets_none(name, tmp_path):
    assignment = load(name)
    nbformat.write(assignment.source, tmp_path / "solved.ipynb")
    nbformat.write(assignment.student_version, tmp_path / "untouched.ipynb")
    solved, untouched = grade_class(Source(name), tmp_path, tmp_path / "grades.csv", Limits())
    assert (solved.score, solved.status) == (solved.max_score, "ok")
    assert (untouched.score, untouched.total, untouched.status, untouched.note) == (0, 0, "ok", "")
