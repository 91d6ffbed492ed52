"""What instructors stored with the first release (commit a8e699a) still grades, with every mark.

first_release.tar.xz holds, for each assignment, a right and a wrong hand-in made from that release,
and the sheet that its grader wrote, with a written mark typed in. first_release_own.tar.xz holds an
instructor's own source, its class and pages, and a sheet edited in every way. Neither may be
made again.
"""

import shutil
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
    "007": "10.5",
    "011": "10",  # the score was edited
    "012": "11",  # a task's mark
    "013": "11",  # both, and the total
    "015": "11",
    "016": "11",  # only the total was typed
    "014": "11",
}


@pytest.mark.parametrize("has_pages", [True, False])
def test_an_instructors_own_source_and_edited_sheet_keep_every_typed_mark(own, has_pages):
    flagged = {"008": "id_mismatch", "015": "answer_changed", "014": "file_gone"}
    if not has_pages:
        shutil.rmtree(own.folder / "grades_feedback")
        flagged |= dict.fromkeys(["011", "012", "013"], "score_changed")
    (own.folder / "class/007.ipynb").rename(own.folder / "class/008.ipynb")
    for _ in range(2):
        rows = own.grade(download=own.folder / "class")
        assert [row["total"] for row in rows] == list(TOTALS.values())
        assert {
            row["student_id"]: row["status"] for row in rows if row["status"] != "ok"
        } == flagged
        assert (rows[0]["comment"], rows[0]["late"]) == ("ভালো হয়েছে", "2 days")


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        ({"total": "9"}, "9"),
        ({"written": "4"}, "12"),
        ({"task2": "0"}, "6.5"),
        ({"score": "0", "task2": "0", "task3": "0", "total": "2.5"}, "2.5"),
    ],
)
def test_its_feedback_pages_tell_a_penalty_from_a_stale_total(own, typed, total):
    own.type_in(**typed)
    assert own.grade("total", "status", download=own.folder / "class")[0] == (total, "ok")


def test_a_sheet_is_totalled_as_it_was_stored(own):
    assert command(own.folder, "term.py", "grades.csv").returncode == 0
    assert {row["student_id"]: row["total"] for row in read_csv(own.folder / "term.csv")} == TOTALS


def test_an_old_sheet_restored_beside_newer_pages_costs_no_mark(own):
    old = own.sheet.read_bytes()
    own.hand_in("class/011.ipynb", "011", written="011-এর উত্তর")
    own.grade(download=own.folder / "class")
    own.put("grades.csv", old.replace(b"11,7,8", b"11,5,8"))
    assert own.grade("student_id", "total", download=own.folder / "class")[1] == ("011", "11")
