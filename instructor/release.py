"""Write the students' notebooks from the sources: python instructor/release.py [NAME ...]"""

import argparse
import copy
import sys
from pathlib import Path

import nbformat

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from instructor.grader.assignment import Assignment
from instructor.grader.command_line import SOURCE_FOLDER, UsageError, run
from instructor.grader.editions import Edition, keep_edition
from instructor.grader.repository import configured_repository
from instructor.grader.seal import sealed
from instructor.grader.setup_cell import setup_cell
from instructor.grader.source import archive_of, assignment_names

COURSE = SOURCE_FOLDER.parents[1]
EXERCISE_FOLDER = COURSE / "notebooks" / "exercises"


def handout(assignment: Assignment, course: Path = COURSE) -> nbformat.NotebookNode:
    """The student's version with the set-up cell, which is no part of any edition."""
    notebook = copy.deepcopy(assignment.student_version)
    repository = configured_repository(course)
    cell = setup_cell(repository.archive if repository else "")
    if notebook.nbformat_minor < 5:
        del cell["id"]
    kinds = [cell.cell_type for cell in notebook.cells]
    notebook.cells.insert(kinds.index("code"), cell)
    return sealed(notebook)


def release(names: list[str], source: Path, out: Path | None, course: Path = COURSE) -> list[Path]:
    if out is None and source.resolve() != SOURCE_FOLDER:
        raise UsageError("--source-এর সঙ্গে --out-ও দিন, নইলে আপনার নিজস্ব অনুশীলনী বইয়ে ছাপা হয়ে যাবে।")
    out = out or EXERCISE_FOLDER
    assignments = [Assignment.load(name, source) for name in names or assignment_names(source)]
    if not assignments:
        raise UsageError(f"{source}-এ কোনো নোটবুক নেই।")
    paths = [out / f"{assignment.name}.ipynb" for assignment in assignments]
    for path in paths:
        if path.exists() and "BEGIN SOLUTION" in path.read_text(encoding="utf-8"):
            raise UsageError(f"{path} একটি source; তার ওপর লিখলে সমাধান হারাবে। অন্য --out দিন।")
    out.mkdir(parents=True, exist_ok=True)
    for assignment, path in zip(assignments, paths, strict=True):
        keep_edition(
            archive_of(assignment.name, source), Edition(assignment.stamp, assignment.source)
        )
        text = nbformat.writes(handout(assignment, course)) + "\n"
        path.write_text(text, encoding="utf-8", newline="\n")
    return paths


def main() -> None:
    parser = argparse.ArgumentParser(description="source থেকে শিক্ষার্থীদের নোটবুক বানায়।")
    parser.add_argument("names", nargs="*", metavar="NAME", help="যেমন 01_baselines; না দিলে সব")
    parser.add_argument("--source", type=Path, default=SOURCE_FOLDER, help="source-এর ফোল্ডার")
    parser.add_argument("--out", type=Path, help="কোথায় লিখবে; না দিলে notebooks/exercises")
    options = parser.parse_args()
    for path in release(options.names, options.source, options.out):
        print(f"লেখা হলো: {path}")


if __name__ == "__main__":
    run(main)
