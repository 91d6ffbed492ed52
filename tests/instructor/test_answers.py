"""Each task marks the answers in answers/NAME.toml as their keys say. See docs/answers.md.

ASSIGNMENT_IDS=20 tries the solution and each right answer on that many students' data.
"""

import copy
import dataclasses
import functools
import os
import tomllib
from pathlib import Path

import nbformat
import pytest
from nbgrader import utils

from instructor.grader.assignment import Assignment, is_test, task_of
from instructor.grader.execution import Limits
from instructor.grader.pool import mark_all
from instructor.grader.source import assignment_names
from tests.hand_ins import handed_in

KINDS = ("right", "wrong", "hard_coded", "forbidden")
STUDENT_IDS = [f"2024-{n:03}" for n in range(int(os.environ.get("ASSIGNMENT_IDS", "1")))]
load = functools.cache(Assignment.load)


@dataclasses.dataclass
class Task:
    """One table of an answers file."""

    name: str
    task: str
    answers: dict[str, str]
    needs: list[str]
    also_in_earlier_editions: list[str]
    another_task_in: list[str]

    @classmethod
    def read(cls, name, task, table):
        lists = {key: table.pop(key, []) for key in [f.name for f in dataclasses.fields(cls)][3:]}
        return cls(name, task, table, **lists)

    def __str__(self):
        return f"{self.name}-{self.task}"

    def labelled(self, *kinds):
        return {label: code for label, code in self.answers.items() if label.startswith(kinds)}

    def cut_from(self, edition):
        """Return the edition with only the cells that this task needs, to save time."""
        source, held = copy.deepcopy((edition.source, edition.student_version))
        for notebook in (source, held):
            notebook.cells = [
                cell
                for cell in notebook.cells
                if task_of(cell) == self.task
                or (task_of(cell) in {"intro", *self.needs} and not is_test(cell))
            ]
        return dataclasses.replace(edition, source=source, student_version=held, earlier=())

    def mark(self, edition, answers, student_ids):
        """Return the result of each answer on each student's data, by label and ID."""
        edition = self.cut_from(edition)
        attempt = copy.deepcopy(edition.student_version)
        hand_ins = {}
        for label, code in answers.items():
            code_of = solutions(self.name) | {self.task: code}
            for cell in filter(utils.is_solution, attempt.cells):
                cell.source = code_of[task_of(cell)]
            for student_id in student_ids:
                hand_ins[label, student_id] = handed_in(nbformat.writes(attempt), student_id)
        results = mark_all(edition, list(hand_ins.values()), Limits(), jobs=None)
        return dict(zip(hand_ins, results, strict=True))


def read_tasks(name):
    text = (Path(__file__).parent / "answers" / f"{name}.toml").read_text(encoding="utf-8")
    return [Task.read(name, task, table) for task, table in tomllib.loads(text).items()]


def solutions(name):
    return {task_of(c): c.source for c in filter(utils.is_solution, load(name).source.cells)}


def failures(result):
    return [(cell.task, cell.kind, cell.outcome) for cell in result.cells if cell.outcome.error]


def assert_full_marks(results, points):
    assert {key: failures(result) for key, result in results.items() if failures(result)} == {}
    assert {result.score() for result in results.values()} == {points}
    assert not any(result.problems for result in results.values())


TASKS = [task for name in assignment_names() for task in read_tasks(name)]


@pytest.mark.parametrize("name", assignment_names())
def test_every_task_lists_right_wrong_and_hard_coded_answers(name):
    tasks = read_tasks(name)
    assert {task.task for task in tasks} == set(load(name).task_points)
    for task in tasks:
        assert task.labelled(*KINDS) == task.answers, f"{task} has a key of no known kind"
        for kind in ("right", "wrong", "hard_coded"):
            assert task.labelled(kind), f"{task} needs a {kind} answer"
        assert set(task.also_in_earlier_editions) <= set(task.labelled("right", "forbidden")), task


@pytest.mark.parametrize("task", [task for task in TASKS if task.labelled("right")], ids=str)
def test_right_answers_get_full_marks(task):
    assignment, answers = load(task.name), task.labelled("right")
    if len(STUDENT_IDS) > 1:  # test_assignments.py has tried it on one
        answers["solution"] = solutions(task.name)[task.task]
    results = task.mark(assignment, answers, STUDENT_IDS)
    assert_full_marks(results, assignment.task_points[task.task])


@pytest.mark.parametrize("task", TASKS, ids=str)
def test_other_answers_lose_marks_and_get_a_hint(task):
    assignment, answers = load(task.name), task.labelled("wrong", "hard_coded", "forbidden")
    for (label, _), result in task.mark(assignment, answers, STUDENT_IDS[:1]).items():
        assert result.score() < assignment.task_points[task.task], label
        failed = [cell.outcome for cell in result.cells if cell.points and cell.outcome.error]
        if label.startswith("forbidden"):
            assert result.score() == 0, label
        else:
            failed = failed[:1]
        # It must be caught by a test with a hint, not by a slip in the answer's own code.
        for outcome in failed:
            assert outcome.error == "AssertionError", (label, failures(result))
            assert outcome.message, f"{label}: the failing assert gives no hint"


@pytest.mark.parametrize("task", [task for task in TASKS if task.also_in_earlier_editions], ids=str)
def test_earlier_editions_mark_these_answers_the_same(task):
    answers = {label: task.answers[label] for label in task.also_in_earlier_editions}
    forbidden = set(task.labelled("forbidden")) & set(answers)
    if forbidden:
        answers["solution"] = solutions(task.name)[task.task]
    # Editions whose cells for this task are the same need only one run.
    editions = {
        tuple(cell.source for cell in task.cut_from(edition).source.cells): edition
        for edition in load(task.name).earlier
        if task.task in edition.task_points and edition.stamp not in task.another_task_in
    }
    assert editions, "no earlier edition has this task"
    for edition in editions.values():
        results = task.mark(edition, answers, STUDENT_IDS[:1])
        for label in forbidden:
            result = results.pop((label, STUDENT_IDS[0]))
            errors = {outcome.error for *_, outcome in failures(result)}
            assert (result.score(), errors) == (0, {"AssertionError"}), label
        assert_full_marks(results, edition.task_points[task.task])


def mended_checks(task, edition):
    return [c for c in edition.source.cells if "mended" in c.metadata and task_of(c) == task.task]


@pytest.mark.parametrize(
    "task", [t for t in TASKS if any(mended_checks(t, e) for e in load(t.name).earlier)], ids=str
)
def test_a_mended_check_changes_no_wrong_answers_mark(task):
    mended = next(edition for edition in load(task.name).earlier if mended_checks(task, edition))
    held = copy.deepcopy(mended)
    for cell in mended_checks(task, held):
        del cell.metadata["mended"]
    answers = task.labelled("wrong")
    before, after = (
        {key: r.score() for key, r in task.mark(e, answers, STUDENT_IDS[:1]).items()}
        for e in (held, mended)
    )
    assert after == before
