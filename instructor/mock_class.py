"""Write an invented class of 30 for 01_baselines: python instructor/mock_class.py FOLDER

It is for a trial run of the grader, and holds each kind of bad hand-in.
"""

import argparse
import copy
import sys
from pathlib import Path
from typing import NamedTuple

import nbformat
from nbformat import NotebookNode
from nbgrader import utils

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from instructor.grader.assignment import Assignment, grade_id, is_test, task_of
from instructor.grader.command_line import UsageError, run
from instructor.grader.hand_ins import id_in
from instructor.grader.solutions import SOLUTION_MARKER

ASSIGNMENT = "01_baselines"


class Student(NamedTuple):
    file: str
    kind: str
    score: int  # what the grader should say, out of 16
    status: str


STUDENTS = [
    Student("2024-001.ipynb", "solved", 16, "ok"),
    Student("2024-002.ipynb", "untouched", 0, "ok"),
    Student("2024-003.ipynb", "fault not fixed", 11, "ok"),
    Student("2024-004.ipynb", "classmate's number", 13, "ok"),
    Student("2024-005.ipynb", "endless loop", 12, "timeout"),
    Student("2024-006.ipynb", "endless printing", 11, "timeout"),
    Student("2024-007.ipynb", "runaway memory", 11, "memory"),
    Student("2024-008.ipynb", "kills Python", 11, "crashed"),
    Student("2024-009.ipynb", "calls exit", 11, "ok"),
    Student("2024-010.ipynb", "calls input", 11, "ok"),
    Student("2024-011.ipynb", "corrupt", 0, "corrupt"),
    Student("2024-012.ipynb", "another assignment", 0, "wrong_assignment"),
    Student("2024-013.ipynb", "tests deleted", 11, "tests_changed"),
    Student("2024-014.ipynb", "tests edited", 11, "tests_changed"),
    Student("2024-015.ipynb", "outputs forged", 0, "ok"),
    Student("2024-016.ipynb", "classmate's ID", 13, "id_mismatch"),
    Student("2024-017.pdf", "corrupt", 0, "not_notebook"),
    Student("2024-018 (1).ipynb", "solved", 16, "ok"),
    Student("2024-019.IPYNB", "solved", 16, "ok"),
    Student("0020.ipynb", "solved", 16, "ok"),
    Student("রহিম ২১.ipynb", "solved", 16, "ok"),
    Student("=1+21.ipynb", "solved", 16, "ok"),
    *(Student(f"2024-{number:03}.ipynb", "solved", 16, "ok") for number in range(23, 31)),
]

FAULT_KEPT = {"task4": "fair_errors = colleague_errors"}
# The worked solution's number, which is right for the ID "practice" alone.
COPIED = {"task3": "leaky_column = column_strengths(X, y).index[0]\nhonest_auc = 0.707"}
ANSWERS = {
    "fault not fixed": FAULT_KEPT,
    "tests deleted": FAULT_KEPT,
    "tests edited": FAULT_KEPT,
    "classmate's number": COPIED,
    "classmate's ID": COPIED,
    "endless loop": {"task3": "while True:\n    pass"},
    "endless printing": {"task4": "def fair_errors(X, y):\n    while True:\n        print(1)"},
    # Past the default limit, but bounded, for graders that have no limit.
    "runaway memory": {
        "task4": "import time\n\ndef fair_errors(X, y):\n"
        "    kept = [b'x' * 2**24 for _ in range(72)]\n    time.sleep(1)"
    },
    "kills Python": {"task4": "import os\n\ndef fair_errors(X, y):\n    os._exit(1)"},
    "calls exit": {"task4": "import sys\n\ndef fair_errors(X, y):\n    sys.exit()"},
    "calls input": {"task4": "def fair_errors(X, y):\n    return input('MAE? ')"},
}


def solved(assignment: Assignment, student_id: str, **answers: str) -> NotebookNode:
    """Return the student version, filled in from the source except for the tasks named."""
    source = {grade_id(cell): cell.source for cell in assignment.source.cells}
    notebook = copy.deepcopy(assignment.student_version)
    for cell in notebook.cells:
        if utils.is_solution(cell):
            solution = SOLUTION_MARKER.sub("", source[grade_id(cell)])
            cell.source = answers.get(task_of(cell), solution)
        elif cell.source.startswith("STUDENT_ID ="):
            cell.source = f"STUDENT_ID = {student_id!r}"
    return notebook


def notebook_text(assignment: Assignment, student: Student) -> str:
    kind = student.kind
    typed_id = "2024-001" if kind == "classmate's ID" else id_in(student.file)
    if kind in ("untouched", "outputs forged"):
        notebook = copy.deepcopy(assignment.student_version)
    else:
        notebook = solved(assignment, typed_id, **ANSWERS.get(kind, {}))
    for cell in list(filter(is_test, notebook.cells)):
        if kind == "tests deleted":
            notebook.cells.remove(cell)
        elif kind == "tests edited":
            cell.source = "pass"
            cell.metadata.nbgrader.points = 100
        elif kind == "outputs forged":
            cell.execution_count = 1
            cell.outputs = [nbformat.v4.new_output("stream", text="✓ যাচাই মিলেছে।")]
    text: str = nbformat.writes(notebook)
    if kind == "another assignment":
        return text.replace('-01"', '-02"').replace(ASSIGNMENT, "02_data_and_preparation")
    return text[: len(text) // 2] if kind == "corrupt" else text


def write_class(folder: Path, students: list[Student]) -> None:
    if folder.exists() and any(folder.iterdir()):
        raise UsageError(f"{folder} খালি নয়। নতুন একটি ফোল্ডারের নাম দিন।")
    folder.mkdir(parents=True, exist_ok=True)
    assignment = Assignment.load(ASSIGNMENT)
    for student in students:
        (folder / student.file).write_text(notebook_text(assignment, student), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description="মহড়ার জন্য ৩০ জনের কাল্পনিক খাতা বানায়।")
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="নতুন একটি ফোল্ডার")
    folder = parser.parse_args().folder
    write_class(folder, STUDENTS)
    print(f"{ASSIGNMENT}-এর {len(STUDENTS)}টি খাতা লেখা হলো: {folder}")


if __name__ == "__main__":
    run(main)
