"""How one hand-in is run and marked, on an assignment small enough to run in a moment."""

import copy
import multiprocessing

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from instructor.grader import execution, pool
from instructor.grader.assignment import Assignment
from instructor.grader.command_line import UsageError
from instructor.grader.execution import Limits
from instructor.grader.marking import mark
from instructor.mock_class import solved
from instructor.release import release
from tests.hand_ins import handed_in
from tests.instructor.tiny import QUICK


@pytest.fixture
def marked(tiny):
    """Mark the solution, with some answers replaced and the cells edited."""

    def run(edit=lambda cells: None, limits=QUICK, **answers):
        notebook = solved(tiny, "abc", **answers)
        edit(notebook.cells)
        return mark(tiny, handed_in(nbformat.v4.writes(notebook), "abc"), limits)

    return run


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
def test_what_is_not_a_notebook_is_corrupt(course, content):
    course.put("a.ipynb", content)
    assert course.grade("status") == [("corrupt",)]


def test_a_copy_of_the_assignment_under_another_name_is_another_assignment(tiny, course):
    notebook = solved(tiny, "a")
    notebook.metadata.assignment = "tiny_v2"
    nbformat.write(notebook, course.folder / "a.ipynb")
    assert course.grade()[0]["status"] == "wrong_assignment"


def test_a_failure_of_the_grader_is_flagged_and_stops_no_one(course, monkeypatch):
    def flaky(assignment, hand_in, limits):
        if hand_in.student_id == "a":
            raise OSError("no more processes")
        return mark(assignment, hand_in, limits)

    monkeypatch.setattr(pool, "mark", flaky)
    course.hand_in("a.ipynb")
    course.hand_in("b.ipynb")
    assert course.grade("status", "total", "score")[0][:2] == ("grader_error", "")
    monkeypatch.undo()
    assert course.grade("status", "score") == [("ok", "5")] * 2

    course.type_in(written="3")
    monkeypatch.setattr(pool, "mark", flaky)
    assert course.grade("status", "total", rerun=True)[0] == ("grader_error", "8")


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


def test_private_sources_stay_out_of_the_book_and_are_never_overwritten(private, tmp_path):
    for out in (None, private):
        with pytest.raises(UsageError, match="--out"):
            release([], private, out)
    [path] = release([], private, tmp_path)
    assert "31337" not in path.read_text(encoding="utf-8")
    with pytest.raises(UsageError, match="শিক্ষার্থীর সংস্করণ"):
        Assignment.load("tiny", tmp_path)


def test_a_hand_in_that_was_never_marked_has_no_total_however_often_it_fails(course, monkeypatch):
    course.hand_in("b.ipynb")
    course.grade(roster=course.roster("ID\na\nb\n"))
    course.hand_in("a.ipynb")
    monkeypatch.setattr(pool, "mark", None)
    for _ in range(2):
        rows = course.grade("student_id", "status", "total", roster=course.folder / "roster.csv")
        assert rows[0] == ("a", "grader_error", "")


@pytest.mark.parametrize(
    ("answer", "score", "problems"),
    [
        ("import only_on_colab\ndouble = lambda x: 2 * x", 2, ["library_missing"]),
        ("def double(x):\n    import only_on_colab\n    return 2 * x", 2, ["library_missing"]),
        ("double = lambda x: 2 * x\nimport only_on_colab", 5, []),
    ],
)
def test_marks_lost_to_a_library_that_the_instructor_lacks_are_flagged(
    marked, answer, score, problems
):
    result = marked(task1=answer)
    assert (result.score(), result.problems) == (score, problems)
