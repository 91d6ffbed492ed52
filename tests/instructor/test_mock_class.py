"""The guide's commands, run as an instructor runs them, on a class with every kind of trouble."""

import pytest

from instructor.mock_class import STUDENTS
from tests.instructor.tiny import command, read_csv


def contents(folder):
    return {path.name: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.iterdir()}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ক্লাস")
    assert command(folder, "mock_class.py", "class").returncode == 0
    before = contents(folder / "class")
    limits = ["--timeout", "5", "--memory", "500"]
    run = command(folder, "grade.py", "01_baselines", "class", "--out", "grades.csv", *limits)
    assert run.returncode == 0, run.stderr
    rows = {row["file"].lstrip("'"): row for row in read_csv(folder / "grades.csv")}
    return folder, before, run, rows


def test_everyone_has_the_expected_score_and_status(graded):
    *_, rows = graded
    assert len(STUDENTS) == 30
    assert {file: (int(row["score"]), row["status"]) for file, row in rows.items()} == {
        student.file: (student.score, student.status) for student in STUDENTS
    }
    for row in rows.values():
        assert row["max_score"] == "16"
        assert sum(int(row[f"task{n}"]) for n in range(1, 5)) == int(row["score"])


def test_ids_survive_in_the_sheet(graded):
    folder, *_, rows = graded
    ids = {row["student_id"] for row in rows.values()}
    assert {"2024-018", "2024-019", "0020", "রহিম ২১", "'=1+21"} <= ids
    assert (
        (folder / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent_id,score,max_score")
    )


def test_hand_ins_are_untouched_and_each_has_a_page(graded):
    folder, before, *_ = graded
    assert contents(folder / "class") == before
    assert len(list((folder / "grades_feedback").glob("*.html"))) == 30
    assert {path.name for path in folder.iterdir()} == {"class", "grades.csv", "grades_feedback"}


def test_shows_progress_trouble_and_how_written_answers_are_marked(graded):
    _, _, run, _ = graded
    assert "30/30" in run.stderr
    assert "2024-011.ipynb [corrupt]" in run.stdout
    assert "written কলামে" in run.stdout
    assert len(run.stdout.splitlines()) < 30


def test_a_wrong_name_gets_a_message_not_a_traceback(tmp_path):
    run = command(tmp_path, "grade.py", "01_baseline", ".")
    assert run.returncode == 1
    assert "01_baselines" in run.stderr and "Traceback" not in run.stderr
