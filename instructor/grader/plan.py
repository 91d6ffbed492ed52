"""Which code is run to mark a hand-in, and in what order."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nbformat import NotebookNode
from nbgrader import utils

from instructor.grader.assignment import Assignment, given_code, grade_id, is_test, task_of, visible
from instructor.grader.execution import STOPS, Limits, execute
from instructor.grader.notebook import Cell
from instructor.grader.setup_cell import is_untouched_setup
from instructor.grader.worker import Outcome, Step

DEFINED_NAME = re.compile(r"^(?:def (?=\w+\()|(?=\w+ = ))(\w+)", re.M)
NOT_DEFINED_YET = ("NameError", "NotImplementedError")


class Planned(NamedTuple):
    step: Step
    test: NotebookNode | None = None


def with_code_restored(held: Assignment, cells: Sequence[Cell]) -> list[Cell]:
    """One stray key turns an answer's cell into text."""
    code_cells = {grade_id(cell) for cell in held.source.cells if cell.cell_type == "code"} - {""}
    turned = code_cells - {cell.grade_id for cell in cells if cell.cell_type == "code"}
    return [
        cell._replace(cell_type="code")
        if cell.grade_id in turned and DEFINED_NAME.search(cell.source)
        else cell
        for cell in cells
    ]


def _without_overtaken_stubs(held: Assignment, cells: Sequence[Cell]) -> Iterator[Cell]:
    """An untouched stub would undo the answer that the student wrote above it. Blank it."""
    released = filter(utils.is_solution, held.student_version.cells)
    stubs = {(grade_id(cell), cell.source.strip()) for cell in released}
    defined: set[str] = set()
    for cell in cells:
        names = set(DEFINED_NAME.findall(cell.source) if cell.cell_type == "code" else [])
        is_stub = (cell.grade_id, cell.source.strip()) in stubs
        yield cell._replace(source="") if is_stub and names & defined else cell
        if not is_stub:
            defined |= names


def plan_of(edition: Assignment, held: Assignment, cells: Sequence[Cell]) -> list[Planned]:
    """Put the student's code among the locked cells of the edition that marks it.

    A cell that the student added stays behind the cell that it followed. Some editors ignore
    locks, so a locked cell may hold an import or an answer: it runs as their code, ahead of
    the original.
    """
    source = {grade_id(cell): cell for cell in edition.source.cells if grade_id(cell)}
    held_tests = filter(is_test, held.source.cells)
    given = given_code(edition) | {(grade_id(test), visible(test.source)) for test in held_tests}
    code_after = defaultdict(list)
    previous = dict(zip(source, ["", *source], strict=False))
    anchor, seen = "", set()
    for cell in _without_overtaken_stubs(held, cells):
        original = source.get(cell.grade_id)
        place = anchor
        # A pasted copy carries the ID of its original, but does not mark its place.
        if original and cell.grade_id not in seen:
            anchor = cell.grade_id
            seen.add(anchor)
            place = previous[anchor] if utils.is_locked(original) else anchor
        is_ours = (cell.grade_id, visible(cell.source)) in given
        is_idle = not cell.source.strip() or is_untouched_setup(cell.source)
        if cell.cell_type == "code" and not is_idle and not is_ours:
            code_after[place].append(cell.source)

    def own(name: str, task: str) -> list[Planned]:
        return [Planned(Step(code, "student", task)) for code in code_after[name]]

    plan = own("", "")
    for name, cell in source.items():
        if is_test(cell):
            code = cell.metadata.get("mended", cell.source)
            plan.append(Planned(Step(code, "test", task_of(cell)), cell))
        elif cell.cell_type == "code" and utils.is_locked(cell):
            plan.append(Planned(Step(cell.source, "given", task_of(cell))))
        plan += own(name, task_of(cell))
    return plan


def outcomes_of(plan: list[Planned], student_id: str, limits: Limits) -> list[Outcome]:
    """A cell that came before the code that it needs gets a second try, after all the code.

    The student ran the cells in another order, and saw the check pass.
    """
    outcomes = execute([item.step for item in plan], student_id, limits)
    last = max((at for at, item in enumerate(plan) if item.step.kind == "student"), default=0)
    early = [at for at in range(last) if outcomes[at].error in NOT_DEFINED_YET]
    if any(plan[at].test for at in early):
        code = [
            p.step for p, o in zip(plan, outcomes, strict=True) if not (p.test or o.error in STOPS)
        ]
        again = execute([*code, *(plan[at].step for at in early)], student_id, limits)
        for at, outcome in zip(early, again[len(code) :], strict=True):
            outcomes[at] = outcome
    return outcomes
