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
    is_test,
    is_written,
    task_of,
    visible,
)
from instructor.grader.execution import STOPS, Limits, execute
from instructor.grader.hand_ins import HandIn
from instructor.grader.ids import id_key
from instructor.grader.notebook import TYPED_ID, Cell, Notebook, digest
from instructor.grader.results import CellReport, Result
from instructor.grader.setup_cell import is_untouched_setup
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
    is_ours = any(cell.grade_id in known for cell in notebook.cells)
    if not is_ours or notebook.assignment not in (None, assignment.name):
        return unmarked(assignment, "wrong_assignment")

    result = Result(edition.task_points, edition.written_points)
    result.is_earlier_edition = edition.source is not assignment.source
    result.problems += _tampering(held, notebook.cells)
    result.written_answer = written_answer(assignment, held, notebook.cells)
    _check_id(result, edition, notebook, hand_in.student_id)
    plan = _plan(edition, notebook.cells)
    _compare_with_source(result, assignment, notebook.cells)
    outcomes = execute([step for step, _ in plan], hand_in.student_id, limits)
    result.cells = [
        _report(step, test, outcome) for (step, test), outcome in zip(plan, outcomes, strict=True)
    ]
    result.problems.sort()
    result.problems += [stop for stop in STOPS if any(o.error == stop for o in outcomes)]
    # Colab has libraries that the instructor's computer may lack.
    is_full = result.score() == sum(result.task_points.values())
    if not is_full and any(outcome.error == "ModuleNotFoundError" for outcome in outcomes):
        result.problems.append("library_missing")
    return result


def _plan(assignment: Assignment, cells: Sequence[Cell]) -> list[tuple[Step, NotebookNode | None]]:
    """Put the student's code among the source's locked cells; pair each test with its cell.

    A cell that the student added stays behind the cell that it followed. Some editors ignore
    locks, so a given cell may hold an import that the student added: it runs as their code,
    ahead of the original.
    """
    source = {grade_id(cell): cell for cell in assignment.source.cells if grade_id(cell)}
    code_after = defaultdict(list)
    previous = dict(zip(source, ["", *source], strict=False))
    anchor, seen = "", set()
    for cell in cells:
        original = source.get(cell.grade_id)
        place = anchor
        # A pasted copy carries the ID of its original, but does not mark its place.
        if original and cell.grade_id not in seen:
            anchor = cell.grade_id
            seen.add(anchor)
            place = previous[anchor] if utils.is_locked(original) else anchor
        is_ours = original and (
            is_test(original) or (utils.is_locked(original) and cell.source == original.source)
        )
        is_idle = not cell.source.strip() or is_untouched_setup(cell.source)
        if cell.cell_type == "code" and not is_idle and not is_ours:
            code_after[place].append(cell.source)

    plan: list[tuple[Step, NotebookNode | None]]
    plan = [(Step(code, "student"), None) for code in code_after[""]]
    for name, cell in source.items():
        if is_test(cell):
            code = cell.metadata.get("mended", cell.source)
            plan.append((Step(code, "test", task_of(cell)), cell))
        elif cell.cell_type == "code" and utils.is_locked(cell):
            plan.append((Step(cell.source, "given", task_of(cell)), None))
        plan += [(Step(code, "student", task_of(cell)), None) for code in code_after[name]]
    return plan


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
