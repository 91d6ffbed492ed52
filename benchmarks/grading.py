"""Time the grader beside plain `nbgrader autograde`: python -m benchmarks.grading"""

import argparse
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from functools import partial
from pathlib import Path

import joblib

from benchmarks.timing import timed
from instructor.grader.command_line import SOURCE_FOLDER
from instructor.grader.spreadsheet import from_text, read_table
from instructor.mock_class import ASSIGNMENT, STUDENTS, Student, write_class

GRADE = str(SOURCE_FOLDER.parent / "grade.py")
CELL_SECONDS = 10  # for both; the default of 30 would mostly measure waiting for endless loops


def seconds_for(folder: Path, *arguments: str, check: bool = True) -> float:
    # nbgrader looks for alembic on the path, as in an activated environment.
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    command, environment = [sys.executable, *arguments], os.environ | {"PATH": path}
    run = partial(
        subprocess.run, command, cwd=folder, env=environment, capture_output=True, check=check
    )
    return timed(run)[0]


def read_scores(sheet: Path, key: str) -> dict[str, float]:
    return {from_text(row[key]): float(row["score"]) for row in read_table(sheet, key).rows}


def run_ours(folder: Path) -> tuple[float, dict[str, float]]:
    seconds = seconds_for(folder, GRADE, ASSIGNMENT, "class", f"--timeout={CELL_SECONDS}")
    return seconds, read_scores(folder / "grades.csv", "file")


def run_nbgrader(folder: Path, students: list[Student]) -> tuple[float, dict[str, float]]:
    """Time `autograde` alone: setting up the course, exporting and feedback are left out."""
    notebook = f"{ASSIGNMENT}.ipynb"
    copies = {folder / "source": SOURCE_FOLDER / notebook} | {
        folder / "submitted" / f"s{number}": folder / "class" / student.file
        for number, student in enumerate(students)
    }
    for parent, original in copies.items():
        (parent / ASSIGNMENT).mkdir(parents=True)
        shutil.copy(original, parent / ASSIGNMENT / notebook)
    nbgrader = ("-m", "nbgrader")
    seconds_for(folder, *nbgrader, "generate_assignment", ASSIGNMENT)
    # It exits with an error if any hand-in is bad, after grading the others.
    timeout = f"--Execute.timeout={CELL_SECONDS}"
    seconds = seconds_for(folder, *nbgrader, "autograde", ASSIGNMENT, timeout, check=False)
    seconds_for(folder, *nbgrader, "export", "--to", "nbgrader.csv")
    scores = read_scores(folder / "nbgrader.csv", "student_id")
    return seconds, {students[int(name[1:])].file: score for name, score in scores.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=len(STUDENTS), help="only the first N")
    parser.add_argument("--solved", action="store_true", help="everyone hands in the solution")
    options = parser.parse_args()
    students = STUDENTS[: options.students]
    if options.solved:
        students = [STUDENTS[0]._replace(file=f"{n}.ipynb") for n in range(len(students))]

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_class(folder / "class", students)
        ours = run_ours(folder)
        plain = run_nbgrader(folder, students)

    print(f"{len(students)} hand-ins, {joblib.cpu_count()} cores, {CELL_SECONDS} s a cell")
    for label, (seconds, scores) in {"nbgrader autograde": plain, "grade.py": ours}.items():
        right = sum(scores.get(student.file) == student.score for student in students)
        print(f"{label:<20}{seconds:7.1f} s   {right} of {len(students)} scores as expected")
    print(f"ratio {plain[0] / ours[0]:.1f}")
    # A time means nothing if the tool did not do the work.
    for _, scores in (plain, ours):
        if any(scores.get(s.file) != s.score for s in students if s.kind == "solved"):
            sys.exit("A solved notebook did not get full marks, so the times are not comparable.")


if __name__ == "__main__":
    main()
