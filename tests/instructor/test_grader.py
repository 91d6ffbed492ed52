"""The grader's rules, on an assignment small enough to run in a moment."""

import copy
import csv
import multiprocessing
import os
import sys
import unicodedata
from pathlib import Path

import nbformat
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from bazar_churn.exercises import student_seed
from instructor.grader import classroom, execution
from instructor.grader.assignment import Assignment
from instructor.grader.command_line import UsageError
from instructor.grader.execution import Limits
from instructor.grader.hand_ins import HandIn
from instructor.grader.marking import mark
from instructor.grader.sheet import as_text
from instructor.mock_class import solved
from instructor.release import release

QUICK = Limits(cell_seconds=1, megabytes=500)


def cell(name, source, make=new_code_cell, **flags):
    defaults = {"grade": False, "locked": True, "solution": False, "schema_version": 3}
    return make(source, id=name, metadata={"nbgrader": defaults | flags | {"grade_id": name}})


def answer(name, body, head=""):
    source = f"{head}    ### BEGIN SOLUTION\n    {body}\n    ### END SOLUTION"
    return cell(name, source, solution=True, locked=False)


def hidden(name, code):
    return cell(name, f"### BEGIN HIDDEN TESTS\n{code}\n### END HIDDEN TESTS", grade=True, points=2)


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    folder = tmp_path_factory.mktemp("private")
    cells = [
        cell("intro-id", 'STUDENT_ID = "practice"', locked=False),
        cell("intro-given", "def own_number(student_id):\n    return len(student_id)"),
        answer("task1-answer", "return 2 * x", "def double(x):\n"),
        cell("task1-check", "assert double(1) == 2, 'দ্বিগুণ করুন'", grade=True, points=1),
        hidden("task1-hidden", "assert double(31337) == 62674, 'বড় সংখ্যায় মেলেনি'"),
        answer("task2-answer", "return own_number(STUDENT_ID)", "def mine():\n"),
        hidden("task2-hidden", "assert mine() == own_number(STUDENT_ID), 'অন্যের সংখ্যা'"),
        cell(
            "written-answer",
            "নমুনা উত্তর",
            new_markdown_cell,
            **{"grade": True, "solution": True, "locked": False, "points": 4},
        ),
        cell("end-text", "জমা দিন", new_markdown_cell),
    ]
    nbformat.write(new_notebook(cells=cells), folder / "tiny.ipynb")
    return folder


@pytest.fixture(scope="module")
def tiny(private):
    return Assignment.load("tiny", private)


@pytest.fixture
def marked(tiny, tmp_path):
    """Mark the solution, with some answers replaced and the cells edited."""

    def run(edit=lambda cells: None, limits=QUICK, **answers):
        notebook = solved(tiny, "abc", **answers)
        edit(notebook.cells)
        path = tmp_path / "abc.ipynb"
        path.write_text(nbformat.v4.writes(notebook), encoding="utf-8")
        return mark(tiny, HandIn(path), limits)

    return run


class Course:
    def __init__(self, assignment, folder):
        self.assignment, self.folder, self.sheet = assignment, folder, folder / "grades.csv"

    def hand_in(self, file, **answers):
        nbformat.write(solved(self.assignment, "practice", **answers), self.folder / file)

    def grade(self):
        classroom.grade_class(self.assignment, self.folder, self.sheet, QUICK)
        return self.rows()

    def rows(self):
        with self.sheet.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def type_in(self, **values):
        rows = self.rows()
        rows[0] |= values
        with self.sheet.open("w", encoding="utf-8-sig", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)

    def page(self, name):
        return (self.folder / "grades_feedback" / f"{name}.html").read_text(encoding="utf-8")


@pytest.fixture
def course(tiny, tmp_path):
    return Course(tiny, tmp_path)


@pytest.mark.parametrize(
    ("body", "problems"),
    [
        (
            "while True:\n        try: sum(range(999))\n        except BaseException: pass",
            ["timeout"],
        ),
        ("import time; time.sleep(60)", ["timeout"]),
        ("import os; os._exit(0)", ["crashed"]),
        ("raise MemoryError", ["memory"]),
        ("exit()", []),
        ("raise KeyboardInterrupt", []),
        ("return int(input())", []),
        ("return double(x)", []),
        ("return (", []),
    ],
)
def test_trouble_in_one_task_costs_that_task_alone(marked, body, problems):
    result = marked(task1=f"def double(x):\n    {body}")
    assert (result.score("task1"), result.score("task2"), result.problems) == (0, 2, problems)


@pytest.mark.parametrize(
    "extra",
    [
        "%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot([1])\nplt.show()",
        "%%time\ndisplay(1)",
        "print('\\ud800' + 'x' * 10**7)",
        "import sys; sys.stdout.close()",
        "exit()",
        "own_number = None",
    ],
)
def test_a_students_extra_cell_costs_nothing(marked, extra):
    result = marked(lambda cells: cells.insert(3, new_code_cell(extra)), Limits())
    assert (result.score(), result.problems) == (5, [])
    assert all(len(cell.outcome.output) <= 2000 for cell in result.cells)


def test_magics_run_without_error(marked):
    result = marked(task1="%matplotlib inline\n%time double = lambda x: 2 * x", limits=Limits())
    assert result.score() == 5


def test_a_warning_costs_nothing(marked):
    result = marked(task1="import warnings\ndef double(x):\n    warnings.warn('w')\n    return 2*x")
    assert result.score() == 5


def test_shell_commands_are_skipped(marked, tmp_path):
    result = marked(task1=f'!echo hi > "{tmp_path / "made"}"\ndouble = lambda x: 2 * x')
    assert result.score() == 5
    assert not (tmp_path / "made").exists()


def test_cells_that_never_ran_earn_nothing(marked):
    def crash_often(cells):
        cells[:0] = [new_code_cell("import os; os._exit(0)") for _ in range(execution.MAX_STOPS)]

    result = marked(crash_often)
    assert (result.score(), result.problems) == (0, ["crashed"])


def test_no_child_process_outlives_its_notebook(marked, tmp_path):
    note = tmp_path / "pid"
    marked(
        task1="import pathlib, subprocess, sys\n"
        "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'])\n"
        f"pathlib.Path({str(note)!r}).write_text(str(child.pid))"
    )
    pid = int(note.read_text())
    children = [process for process in psutil.process_iter() if process.pid == pid]
    _, alive = psutil.wait_procs(children, timeout=2)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)


def test_one_student_cannot_affect_the_next(marked):
    marked(task1="import builtins\nbuiltins.double = lambda x: 2 * x")
    assert marked(task1="pass").score("task1") == 0


def test_works_where_processes_are_spawned(marked, monkeypatch):
    monkeypatch.setattr(execution, "context", multiprocessing.get_context("spawn"))
    result = marked(task1="def double(x):\n    while True: pass")
    assert (result.score(), result.problems) == (2, ["timeout"])


def test_the_id_is_the_files_whatever_the_notebook_says(marked):
    result = marked(task2="STUDENT_ID = 'someone'\nmine = lambda: 7")
    assert (result.score("task2"), result.problems) == (0, ["id_mismatch"])


def test_a_given_function_cannot_be_replaced(marked):
    assert marked(task2="own_number = lambda _: 7\nmine = lambda: 7").score("task2") == 0


def test_an_import_added_to_a_given_cell_still_works(marked):
    def add_import(cells):
        cells[1].source += "\nimport operator"

    result = marked(add_import, task1="double = lambda x: operator.mul(2, x)")
    assert (result.score(), result.problems) == (5, ["tests_changed"])


def test_a_duplicated_test_counts_once(marked):
    result = marked(lambda cells: cells.insert(0, copy.deepcopy(cells[3])))
    assert (result.score(), result.problems) == (5, ["tests_changed"])


def test_an_answer_in_a_new_cell_counts(marked):
    def replace(cells):
        cells[2] = new_code_cell(cells[2].source)
        cells.insert(-1, new_markdown_cell("আরও কথা"))
        cells.append(new_markdown_cell("ধন্যবাদ"))

    result = marked(replace)
    assert (result.score(), result.problems) == (5, ["answer_missing"])
    assert result.written_answer == "নমুনা উত্তর\n\nআরও কথা"


def test_cells_are_known_without_their_metadata(marked):
    result = marked(lambda cells: [cell.metadata.clear() for cell in cells])
    assert (result.score(), result.problems) == (5, [])


@pytest.mark.parametrize(
    "content", [b"", b"[]", b"null", b"\xff\xfe\x00", b'{"cells": [1]}', b'{"cells": [{}]}']
)
def test_what_is_not_a_notebook_is_corrupt(tiny, tmp_path, content):
    (tmp_path / "a.ipynb").write_bytes(content)
    assert mark(tiny, HandIn(tmp_path / "a.ipynb"), QUICK).problems == ["corrupt"]


def test_a_copy_of_the_assignment_under_another_name_is_another_assignment(tiny, course):
    notebook = solved(tiny, "a")
    notebook.metadata.assignment = "tiny_v2"
    nbformat.write(notebook, course.folder / "a.ipynb")
    assert course.grade()[0]["status"] == "wrong_assignment"


def test_duplicates_and_strays(course):
    course.hand_in("12.ipynb", task1="pass")
    course.hand_in("১২ (1).ipynb")
    for stray in ("12.pdf", "13.py", "Thumbs.db", ".DS_Store"):
        (course.folder / stray).write_bytes(b"x")
    (course.folder / "14").mkdir()
    course.grade()
    # The second run finds the sheet and the pages in the folder too.
    assert [(row["student_id"], row["score"], row["status"]) for row in course.grade()] == [
        ("12", "2", "duplicate"),
        ("13", "0", "not_notebook"),
        ("14", "0", "not_notebook"),
        ("১২", "5", "duplicate"),
    ]
    assert len(list((course.folder / "grades_feedback").iterdir())) == 4


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_that_is_not_text_is_graded_too(course):
    course.hand_in(os.fsdecode(b"\xff.ipynb"))
    assert course.grade()[0]["score"] == "5"


def test_a_score_changed_by_hand_is_kept_in_the_backup(course):
    course.hand_in("a.ipynb")
    course.grade()
    course.type_in(score="3")
    edited = course.sheet.read_bytes()
    assert course.grade()[0]["score"] == "5"
    assert (course.folder / "grades.csv.bak").read_bytes() == edited


def test_a_failure_of_the_grader_is_flagged_and_stops_no_one(course, monkeypatch):
    def flaky(assignment, hand_in, limits):
        if hand_in.student_id == "a":
            raise OSError("no more processes")
        return mark(assignment, hand_in, limits)

    monkeypatch.setattr(classroom, "mark", flaky)
    course.hand_in("a.ipynb")
    course.hand_in("b.ipynb")
    assert [row["status"] for row in course.grade()] == ["grader_error", "ok"]


def test_feedback_gives_hints_and_keeps_hidden_tests_hidden(course):
    course.hand_in("a.ipynb", task1="def double(x):\n    print(x)\n    return 2")
    course.hand_in("b.ipynb", task1="def double(x):\n    assert x == 1, x\n    return 2")
    course.grade()
    assert "বড় সংখ্যায় মেলেনি" in course.page("a")
    for name in "ab":
        assert "31337" not in course.page(name) and "62674" not in course.page(name)


def test_students_text_stays_text(course):
    script = "<script>alert(1)</script>"
    course.hand_in(
        "@a.ipynb", task1=f"print('{script}')\nraise OSError('{script}')", written=f"={script}"
    )
    [row] = course.grade()
    assert (row["student_id"], row["written_answer"]) == ("'@a", f"'={script}")
    assert "<script" not in course.page("@a")
    assert course.page("@a").count("&lt;script&gt;") == 5


def test_written_marks_survive_excel_and_a_second_run(course):
    course.hand_in("007.ipynb")
    assert course.grade()[0]["total"] == ""
    course.type_in(student_id="7", written="২.৫", comment="ভালো হয়েছে", late="2 days")
    [row] = course.grade()
    assert (row["student_id"], row["written"], row["total"]) == ("007", "2.5", "7.5")
    assert (row["late"], row["status"]) == ("2 days", "ok")
    assert "ভালো হয়েছে" in course.page("007") and "৭.৫" in course.page("007")

    course.hand_in("007.ipynb", written="নতুন উত্তর")
    [row] = course.grade()
    assert (row["written"], row["status"]) == ("2.5", "answer_changed")

    (course.folder / "007.ipynb").rename(course.folder / "008.ipynb")
    assert [(row["written"], row["status"]) for row in course.grade()] == [
        ("", "ok"),
        ("2.5", "file_gone"),
    ]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"written": "5"}, "0 থেকে 4"),
        ({"written": "nan"}, "0 থেকে 4"),
        ({"written": "ভালো"}, "0 থেকে 4"),
        ({"assignment": "another"}, "another"),
        ({"written": "1", "file": ""}, "file"),
        ({"": "a note"}, "শিরোনাম"),
    ],
)
def test_a_sheet_that_cannot_be_carried_over_is_left_alone(course, typed, message):
    course.hand_in("a.ipynb")
    course.grade()
    course.type_in(**typed)
    before = course.sheet.read_bytes()
    with pytest.raises(UsageError, match=message):
        course.grade()
    assert course.sheet.read_bytes() == before


@pytest.mark.parametrize("content", [b"name,mark\r\nRahim,9\r\n", "নাম".encode("utf-16")])
def test_another_file_is_not_overwritten(course, content):
    course.hand_in("a.ipynb")
    course.sheet.write_bytes(content)
    with pytest.raises(UsageError):
        course.grade()
    assert course.sheet.read_bytes() == content


def test_a_sheet_open_in_excel_is_reported_before_grading(course, monkeypatch):
    course.hand_in("a.ipynb")
    course.sheet.touch()

    def locked(*args, **kwargs):
        raise PermissionError

    monkeypatch.setattr(Path, "open", locked)
    monkeypatch.setattr(classroom, "mark_all", None)
    with pytest.raises(UsageError, match="Excel"):
        course.grade()


def test_a_folder_without_notebooks_is_refused(course):
    with pytest.raises(UsageError, match="ipynb"):
        course.grade()


def test_private_sources_stay_out_of_the_book_and_are_never_overwritten(private, tmp_path):
    for out in (None, private):
        with pytest.raises(UsageError, match="--out"):
            release([], private, out)
    [path] = release([], private, tmp_path)
    assert "31337" not in path.read_text(encoding="utf-8")
    with pytest.raises(UsageError, match="শিক্ষার্থীর সংস্করণ"):
        Assignment.load("tiny", tmp_path)


@given(st.text() | st.text("=+-@ \t\r\n1a"))
def test_no_text_becomes_a_formula(text):
    assert not as_text(text).lstrip().startswith(("=", "+", "-", "@"))
    assert as_text(text).endswith(text)


@given(
    st.text("abXY-0179কো", min_size=1), st.sampled_from([".ipynb", " (2).IPYNB", ".ipynb.ipynb"])
)
def test_the_typed_id_and_the_files_name_give_one_seed(typed, ending):
    name = unicodedata.normalize("NFD", typed.swapcase().replace("7", "৭")) + ending
    assert student_seed(HandIn(Path(name)).student_id) == student_seed(f" {typed} ")
