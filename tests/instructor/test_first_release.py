"""What instructors stored with the first release (commit a8e699a) still grades, with every mark.

first_release.tar.xz holds, for each assignment, a right and a wrong hand-in made from that release,
and the sheet that its grader wrote, with a written mark typed in. first_release_own.tar.xz holds an
instructor's own source, its class, and a sheet edited in every way. Neither may be made again.
"""

import tarfile
from pathlib import Path

import pytest

from instructor.grader.execution import Limits
from instructor.grader.source import Source
from tests.instructor.tiny import Course, command, read_csv


def contents(name):
    with tarfile.open(Path(__file__).with_name(name)) as archive:
        return {Path(i.name): archive.extractfile(i).read() for i in archive if i.isfile()}


FILES = contents("first_release.tar.xz")


@pytest.mark.parametrize("name", sorted({path.parent.name for path in FILES}))
def test_grading_again_changes_no_cell_but_the_note(name, tmp_path):
    course = Course(Source(name), tmp_path, Limits())
    for path, content in FILES.items():
        if path.parent.name == name:
            course.put(path.name, content)
    before = read_csv(course.sheet)
    assert [row["status"] for row in before] == ["ok", "tests_changed"]
    columns = [column for column in before[0] if column != "note"]
    assert course.grade(*columns) == [tuple(map(row.get, columns)) for row in before]


@pytest.fixture
def own(tmp_path):
    for path, content in contents("first_release_own.tar.xz").items():
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_bytes(content)
    return Course(Source("03_midterm", tmp_path / "private"), tmp_path, Limits())


TOTALS = {
    "007": ("10.5", "ok"),
    "011": ("10", "score_changed"),  # the score was edited
    "012": ("11", "score_changed"),  # a task's mark
    "013": ("11", "score_changed"),  # both, and the total
    "015": ("11", "answer_changed"),
    "016": ("11", "ok"),  # only the total was typed
    "014": ("11", "file_gone"),
}


def test_an_instructors_own_source_and_edited_sheet_keep_every_typed_mark(own):
    (own.folder / "class/007.ipynb").rename(own.folder / "class/008.ipynb")
    expected = {("008" if name == "007" else name): marks for name, marks in TOTALS.items()}
    expected["008"] = ("10.5", "id_mismatch")
    for _ in range(2):
        rows = own.grade(download=own.folder / "class")
        assert {row["student_id"]: (row["total"], row["status"]) for row in rows} == expected
        assert (rows[0]["comment"], rows[0]["late"]) == ("ভালো হয়েছে", "2 days")


def test_a_sheet_is_totalled_as_it_was_stored(own):
    assert command(own.folder, "term.py", "grades.csv").returncode == 0
    rows = {row["student_id"]: row for row in read_csv(own.folder / "term.csv")}
    # Without grading again, nothing shows whether 012's task or its score was edited.
    expected = {student_id: total for student_id, (total, _) in TOTALS.items()} | {"012": "8"}
    assert {student_id: row["total"] for student_id, row in rows.items()} == expected
    assert "score_changed" in rows["012"]["note"]
