"""Mark one hand-in: the student's answers, run against the instructor's own tests."""

import copy
import re
from collections import defaultdict
from dataclasses import dataclass, field

import nbformat
from nbformat import NotebookNode
from nbgrader import utils

from bazar_churn.exercises import student_seed
from instructor.grader.assignment import (
    TEXT_STUB,
    Assignment,
    grade_id,
    is_test,
    is_written,
    task_of,
    visible,
)
from instructor.grader.execution import STOPS, Limits, execute
from instructor.grader.hand_ins import HandIn
from instructor.grader.setup_cell import is_untouched_setup
from instructor.grader.solutions import HIDDEN_TESTS
from instructor.grader.worker import Outcome, Step

NOTES = {
    "timeout": "একটি cell সময়সীমায় শেষ হয়নি; সেটি বাদ দিয়ে বাকিগুলো চালানো হয়েছে।",
    "memory": "একটি cell মেমোরির সীমা ছাড়িয়েছে; সেটি বাদ দিয়ে বাকিগুলো চালানো হয়েছে।",
    "crashed": "একটি cell Python-কেই বন্ধ করে দিয়েছে; সেটি বাদ দিয়ে বাকিগুলো চালানো হয়েছে।",
    "not_run": "আগের cell থামাতে হয়েছে বলে এটি চালানো হয়নি।",
    "tests_changed": "তালা দেওয়া cell মোছা, বদলানো বা নকল করা ছিল; আসল cell দিয়ে নম্বর দেওয়া হয়েছে।",
    "answer_missing": "উত্তরের একটি cell নেই; তার বদলে নতুন cell-এ কোড থাকলে সেটি চালানো হয়েছে।",
    "id_mismatch": "নোটবুকের STUDENT_ID ফাইলের নামের সঙ্গে মেলে না; ফাইলের নামটিই ধরা হয়েছে।",
    "duplicate": "এই ID-র একাধিক ফাইল আছে; প্রতিটির আলাদা নম্বর দেওয়া হয়েছে, গুনবে একটি।",
    "wrong_assignment": "এটি এই অনুশীলনীর নোটবুক নয়।",
    "corrupt": "ফাইলটি নোটবুক হিসেবে পড়া যায়নি।",
    "not_notebook": "এটি .ipynb ফাইল নয়।",
    "grader_error": "grader এই ফাইলটি চালাতে পারেনি; শূন্যটি শিক্ষার্থীর প্রাপ্য নম্বর নয়।",
}
TYPED_ID = re.compile(r"""^STUDENT_ID\s*=\s*["']?([^"'#\n]*)""", re.M)


@dataclass(frozen=True)
class CellReport:
    """What the student may be told about one cell. It never holds a hidden test."""

    kind: str  # "student", "given", "visible" or "hidden"
    task: str
    code: str
    outcome: Outcome
    score: float = 0
    points: float = 0


@dataclass
class Result:
    hand_in: HandIn
    edition: Assignment  # the one that it was marked against
    problems: list[str] = field(default_factory=list)
    cells: list[CellReport] = field(default_factory=list)
    written_answer: str = ""

    def score(self, task: str | None = None) -> float:
        return sum(cell.score for cell in self.cells if task in (None, cell.task))


def mark(assignment: Assignment, hand_in: HandIn, limits: Limits) -> Result:
    result = Result(hand_in, assignment, ["duplicate"] if hand_in.is_duplicate else [])
    if not hand_in.is_notebook:
        result.problems.append("not_notebook")
        return result
    try:
        notebook = hand_in.read()
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        result.problems.append("corrupt")
        return result
    edition = assignment.edition_of(notebook)
    known = {grade_id(cell) for cell in edition.student_version.cells} - {""}
    is_ours = any(cell.grade_id in known for cell in notebook.cells)
    if not is_ours or notebook.assignment not in (None, assignment.name):
        result.problems.append("wrong_assignment")
        return result

    result.edition = edition
    result.problems += _tampering(edition, notebook.cells, hand_in.student_id)
    result.written_answer = _written_answer(edition, notebook.cells)
    plan = _plan(edition, notebook.cells)
    outcomes = execute([step for step, _ in plan], hand_in.student_id, limits)
    result.cells = [
        _report(step, test, outcome) for (step, test), outcome in zip(plan, outcomes, strict=True)
    ]
    result.problems += [stop for stop in STOPS if any(o.error == stop for o in outcomes)]
    return result


def _plan(
    assignment: Assignment, cells: list[NotebookNode]
) -> list[tuple[Step, NotebookNode | None]]:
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
            plan.append((Step(cell.source, "test", task_of(cell)), cell))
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


def _tampering(assignment: Assignment, cells: list[NotebookNode], student_id: str) -> list[str]:
    problems = set()
    for released in assignment.student_version.cells:
        copies = [visible(cell.source) for cell in cells if cell.grade_id == grade_id(released)]
        if utils.is_solution(released) and not copies:
            problems.add("answer_missing")
        is_locked_code = released.cell_type == "code" and utils.is_locked(released)
        if is_locked_code and copies != [visible(released.source)]:
            problems.add("tests_changed")
    # An ID left as it was released is a slip, not someone else's ID.
    if _typed_seeds(cells) - _typed_seeds(assignment.source.cells) - {student_seed(student_id)}:
        problems.add("id_mismatch")
    return sorted(problems)


def _typed_seeds(cells: list[NotebookNode]) -> set[int]:
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    return {student_seed(typed) for typed in TYPED_ID.findall(code) if typed.strip()}


def _written_answer(assignment: Assignment, cells: list[NotebookNode]) -> str:
    """Return the answer cells' text, with any text cells that the student added below them."""
    written = {grade_id(cell) for cell in assignment.source.cells if is_written(cell)}
    ours = {grade_id(cell) or cell.get("id") for cell in assignment.source.cells}
    parts, in_answer = [], False
    for cell in cells:
        if cell.grade_id in ours:
            in_answer = cell.grade_id in written
        if in_answer and (cell.grade_id in written or cell.cell_type != "code"):
            parts.append(cell.source.replace(TEXT_STUB, "").strip())
    return "\n\n".join(filter(None, parts))
