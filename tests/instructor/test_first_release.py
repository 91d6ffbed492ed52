"""Hand-ins of the first release (commit a8e699a) keep their marks and status for good.

The archive holds, for each assignment, a right and a wrong hand-in made from that release, and
the sheet that its grader wrote, with a written mark typed in. It must never be made again.
"""

import csv
import tarfile
from pathlib import Path

import pytest

from instructor.grader.assignment import Assignment
from instructor.grader.classroom import grade_class
from instructor.grader.execution import Limits

with tarfile.open(Path(__file__).with_name("first_release.tar.xz")) as archive:
    FILES = {Path(item.name): archive.extractfile(item).read() for item in archive if item.isfile()}


def marks(sheet):
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        return [{**row, "note": "may be reworded"} for row in csv.DictReader(file)]


@pytest.mark.parametrize("name", sorted({path.parent.name for path in FILES}))
def test_grading_again_writes_the_same_sheet(name, tmp_path):
    for path, content in FILES.items():
        if path.parent.name == name:
            (tmp_path / path.name).write_bytes(content)
    sheet = tmp_path / "grades.csv"
    before = marks(sheet)
    assert [row["status"] for row in before] == ["ok", "tests_changed"]
    grade_class(Assignment.load(name), tmp_path, sheet, Limits())
    assert marks(sheet) == before
