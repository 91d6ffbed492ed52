"""An assignment small enough to run in a moment, and an instructor who grades it."""

import csv
import io
import os
import subprocess
import sys
import zipfile

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from instructor.grader.assignment import Assignment
from instructor.grader.classroom import grade_class
from instructor.grader.command_line import SOURCE_FOLDER
from instructor.grader.execution import Limits
from instructor.mock_class import solved

QUICK = Limits(cell_seconds=1, megabytes=500)


def cell(name, source, make=new_code_cell, **flags):
    defaults = {"grade": False, "locked": True, "solution": False, "schema_version": 3}
    return make(source, id=name, metadata={"nbgrader": defaults | flags | {"grade_id": name}})


def answer(name, body, head=""):
    source = f"{head}    ### BEGIN SOLUTION\n    {body}\n    ### END SOLUTION"
    return cell(name, source, solution=True, locked=False)


def hidden(name, code):
    return cell(name, f"### BEGIN HIDDEN TESTS\n{code}\n### END HIDDEN TESTS", grade=True, points=2)


def write_source(path):
    """Its code is worth 3 + 2 marks, and its written answer 4."""
    written = {"grade": True, "solution": True, "locked": False, "points": 4}
    cells = [
        cell("intro-id", 'STUDENT_ID = "practice"', locked=False),
        cell("intro-given", "def own_number(student_id):\n    return len(student_id)"),
        answer("task1-answer", "return 2 * x", "def double(x):\n"),
        cell("task1-check", "assert double(1) == 2, 'দ্বিগুণ করুন'", grade=True, points=1),
        hidden("task1-hidden", "assert double(31337) == 62674, 'বড় সংখ্যায় মেলেনি'"),
        answer("task2-answer", "return own_number(STUDENT_ID)", "def mine():\n"),
        hidden("task2-hidden", "assert mine() == own_number(STUDENT_ID), 'অন্যের সংখ্যা'"),
        cell("written-text", "## প্রশ্ন\n\nকেন?", new_markdown_cell),
        cell("written-answer", "নমুনা উত্তর", new_markdown_cell, **written),
        cell("end-text", "জমা দিন", new_markdown_cell),
    ]
    nbformat.write(new_notebook(cells=cells), path)


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def read_csv(path, delimiter=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def save_csv(path, rows, delimiter=","):
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        header = {name: None for row in rows for name in row}
        writer = csv.DictWriter(file, list(header), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)


def type_in(sheet, student=None, **values):
    """Edit the first row, or this student's."""
    rows = read_csv(sheet)
    next(row for row in rows if student in (None, row["student_id"], row["file"])).update(values)
    save_csv(sheet, rows)


def command(folder, script, *arguments, python=()):
    return subprocess.run(
        [sys.executable, *python, SOURCE_FOLDER.parent / script, *arguments],
        cwd=folder,
        # As on Windows, where a pipe is not UTF-8.
        env={k: v for k, v in os.environ.items() if k != "TQDM_DISABLE"}
        | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        encoding="utf-8",
    )


class Course:
    def __init__(self, source, folder, limits=QUICK):
        self.source, self.assignment = source, Assignment.load(source.name, source.folder)
        self.folder, self.sheet, self.limits = folder, folder / "grades.csv", limits

    def notebook(self, student_id="practice", **answers):
        return solved(self.assignment, student_id, **answers)

    def work(self, student_id="practice", **answers):
        return nbformat.v4.writes(self.notebook(student_id, **answers)).encode()

    def untouched(self):
        return nbformat.v4.writes(self.assignment.student_version).encode()

    def put(self, file, content):
        (self.folder / file).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / file).write_bytes(content)

    def hand_in(self, file, student_id="practice", **answers):
        self.put(file, self.work(student_id, **answers))

    def grade(self, *columns, download=None, **options):
        """Return the sheet's rows, or these columns of them."""
        grade_class(self.source, download or self.folder, self.sheet, self.limits, **options)
        rows = read_csv(self.sheet)
        return [tuple(row[name] for name in columns) for row in rows] if columns else rows

    def type_in(self, student=None, **values):
        type_in(self.sheet, student, **values)

    def add_row(self, **values):
        save_csv(self.sheet, [*read_csv(self.sheet), values])

    def roster(self, text):
        self.put("roster.csv", text.encode())
        return self.folder / "roster.csv"

    def pages(self):
        return sorted(path.stem for path in (self.folder / "grades_feedback").glob("*.html"))

    def page(self, name):
        return (self.folder / "grades_feedback" / f"{name}.html").read_text(encoding="utf-8")
