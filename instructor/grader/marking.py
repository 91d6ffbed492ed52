"""Mark one hand-in: the student's answers, run against the instructor's own tests."""

import ast
import copy
from collections import defaultdict
from collections.abc import Sequence

import nbformat
from nbformat import NotebookNode
from nbgrader import utils

from instructor.grader.assignment import (
    Assignment,
    grade_id,
    is_written,
    task_of,
    visible,
)
from instructor.grader.execution import STOPS, Limits
from instructor.grader.hand_ins import HandIn
from instructor.grader.ids import id_key, loose_key
from instructor.grader.notebook import TYPED_ID, Cell, Notebook, digest
from instructor.grader.plan import outcomes_of, plan_of, with_code_restored
from instructor.grader.results import CellReport, Result
from instructor.grader.solutions import HIDDEN_TESTS
from instructor.grader.wording import sample_key
from instructor.grader.worker import Outcome, Step
from instructor.grader.written import written_answer


def unmarked(assignment: Assignment, problem: str) -> Result:
    return Result(assignment.task_points, assignment.written_points, [problem])


def mark(assignment: Assignment, hand_in: HandIn, limits: Limits) -> Result:
    notebook = hand_in.notebook
    if notebook is None:
        return unmarked(assignment, hand_in.fault)
    held = assignment.edition_of(notebook)
    edition = assignment if assignment.marks_all else held
    known = {grade_id(cell) for cell in edition.student_version.cells} - {""}
    has_our_cells = any(cell.grade_id in known for cell in notebook.cells)
    if not (notebook.assignment == assignment.name if notebook.assignment else has_our_cells):
        return unmarked(assignment, "wrong_assignment")

    cells = with_code_restored(held, notebook.cells)
    # However they spelt their own ID, their figures come from that spelling's data.
    own = (
        typed for typed in notebook.typed_ids if loose_key(typed) == loose_key(hand_in.student_id)
    )
    student_id = next(own, hand_in.student_id)
    result = Result(edition.task_points, edition.written_points)
    result.is_earlier_edition = edition.source is not assignment.source
    result.problems += _tampering(held, cells)
    result.written_answer = written_answer(assignment, held, cells)
    _check_id(result, edition, notebook, student_id)
    _compare_with_source(result, assignment, cells)
    plan = plan_of(edition, held, cells)
    outcomes = outcomes_of(plan, student_id, limits)
    result.cells = [
        _report(item.step, item.test, outcome) for item, outcome in zip(plan, outcomes, strict=True)
    ]
    result.problems.sort()
    result.problems += [stop for stop in STOPS if any(o.error == stop for o in outcomes)]
    # Colab has libraries that the instructor's computer may lack.
    is_full = result.score() == sum(result.task_points.values())
    if not is_full and any(outcome.error == "ModuleNotFoundError" for outcome in outcomes):
        result.problems.append("library_missing")
    return result


def _report(step: Step, test: NotebookNode | None, outcome: Outcome) -> CellReport:
    if test is None:
        return CellReport(step.kind, step.task, step.code * (step.kind == "student"), outcome)
    # nbgrader sees the error alone: it would fail a test for a mere warning, and
    # pass one that never ran.
    executed = copy.deepcopy(test)
    executed.outputs = [nbformat.v4.new_output("error")] if outcome.error else []
    score, points = utils.determine_grade(executed)
    if not HIDDEN_TESTS.search(step.code):
        return CellReport("visible", step.task, "", outcome, score, points)
    # What the student's function printed or raised here may describe the hidden data.
    hint = outcome.message if outcome.is_hint else ""
    return CellReport("hidden", step.task, "", Outcome(outcome.error, hint), score, points)


def _tampering(assignment: Assignment, cells: Sequence[Cell]) -> set[str]:
    problems = set()
    for released in assignment.student_version.cells:
        copies = [visible(cell.source) for cell in cells if cell.grade_id == grade_id(released)]
        if utils.is_solution(released) and not copies:
            problems.add("answer_missing")
        is_locked_code = released.cell_type == "code" and utils.is_locked(released)
        if is_locked_code and copies != [visible(released.source)]:
            problems.add("tests_changed")
    return problems


def _check_id(result: Result, edition: Assignment, notebook: Notebook, student_id: str) -> None:
    code = "\n".join(cell.source for cell in edition.source.cells if cell.cell_type == "code")
    released = set(map(id_key, TYPED_ID.findall(code)))
    typed = set(map(id_key, notebook.typed_ids))
    # An ID left as it was released is a slip, not someone else's ID.
    if typed - released - {id_key(student_id)}:
        result.problems.append("id_mismatch")
    result.keeps_practice_id = bool(typed) and typed <= released - {id_key(student_id)}


def _compare_with_source(result: Result, assignment: Assignment, cells: Sequence[Cell]) -> None:
    source, stubs = _answers(assignment.source), _answers(assignment.student_version)
    for task, originals in source.items():
        own = [cell.source for cell in cells if cell.grade_id in originals]
        answer = _essence(own)
        if own and answer != _essence(list(stubs[task].values())):
            result.answers[task] = answer
        if answer == _essence(list(originals.values())):
            result.as_in_source.append(task)
    if result.written_answer and sample_key(result.written_answer) in assignment.wording:
        result.as_in_source.append("written")


def _answers(notebook: NotebookNode) -> dict[str, dict[str, str]]:
    """The code of the solution cells, by task and ID."""
    answers: dict[str, dict[str, str]] = defaultdict(dict)
    for cell in notebook.cells:
        if utils.is_solution(cell) and not is_written(cell):
            answers[task_of(cell)][grade_id(cell)] = cell.source
    return answers


def _essence(cells: list[str]) -> str:
    """Name some code. Comments and layout do not affect the name."""
    code = "\n".join(cells)
    try:
        return digest(ast.dump(ast.parse(code)))
    except (SyntaxError, ValueError, RecursionError):
        return digest(code.split())
