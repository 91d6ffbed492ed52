"""An ordinary term's mishaps on a real assignment, as a lecturer meets them.

Other right answers and forbidden calls are listed in answers/, and tried by test_answers.py.
"""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from instructor.grader.assignment import TEXT_STUB
from instructor.grader.execution import Limits
from instructor.grader.source import Source
from tests.instructor.tiny import Course, zipped

QUICK_ONLY = {"task1": "pass", "task4": "pass"}  # leaves 8 of 16 marks, and fits no model
ANSWER = "forest নিন, তবে আগে নতুন কিছু ফ্ল্যাটে মেপে দেখুন।"


@pytest.fixture
def three(tmp_path):
    return Course(Source("03_honest_comparison"), tmp_path, Limits())


@pytest.fixture
def marked(three):
    three.hand_in("77.ipynb", "77", written=ANSWER, **QUICK_ONLY)
    three.grade()
    three.type_in(written="3")
    assert three.grade("total") == [("11",)]
    return three


def test_a_misplaced_written_answer_awaits_its_mark(three):
    for name, added in enumerate([None, new_markdown_cell(ANSWER), new_code_cell(f"# {ANSWER}")]):
        notebook = three.notebook(str(name), written=TEXT_STUB, **QUICK_ONLY)
        question = [cell.id for cell in notebook.cells].index("written-text-03")
        if added:
            notebook.cells.insert(question + 1, added)
        else:
            notebook.cells[question].source += f"\n\n{ANSWER}"
        three.put(f"{name}.ipynb", nbformat.v4.writes(notebook).encode())
    assert three.grade("written_answer", "total") == [
        (ANSWER, ""),
        (ANSWER, ""),
        (f"# {ANSWER}", ""),
    ]


def test_the_work_in_a_zip_beside_an_untouched_notebook_is_graded(three):
    three.put("77.ipynb", three.untouched())
    three.put("77.zip", zipped({"03_honest_comparison.ipynb": three.work("77", **QUICK_ONLY)}))
    assert three.grade("student_id", "score", "status") == [
        ("77", "0", "duplicate"),
        ("77", "8", "duplicate"),
    ]


def test_a_score_changed_on_appeal_is_kept(marked):
    marked.type_in(score="10")
    [row] = marked.grade()
    assert (row["adjustment"], row["total"]) == ("2", "13") and "adjustment" in row["note"]
    assert marked.grade("adjustment", "total") == [("2", "13")]


def test_a_row_for_an_absent_student_is_kept(marked):
    marked.add_row(student_id="78", written="0", comment="অনুপস্থিত")
    assert marked.grade("student_id", "total", "comment")[1] == ("78", "0", "অনুপস্থিত")


def test_marks_follow_the_student_to_a_renamed_file(marked):
    (marked.folder / "77.ipynb").rename(marked.folder / "Rahim - homework.ipynb")
    assert marked.grade("student_id", "total", "status") == [("77", "11", "ok")]


def test_answer_changed_stays_until_the_answer_is_marked_again(marked):
    marked.hand_in("77.ipynb", "77", written="ridge-ই থাক।", **QUICK_ONLY)
    assert marked.grade("status") == marked.grade("status") == [("answer_changed",)]
    marked.type_in(written="1")
    assert marked.grade("status", "total") == [("ok", "9")]


def test_an_id_left_as_practice_gets_a_note(marked):
    assert marked.grade("note") == [("",)]
    marked.hand_in("77.ipynb", "practice", written=ANSWER, **QUICK_ONLY)
    [row] = marked.grade()
    assert "STUDENT_ID" in row["note"] and row["total"] == "11"


def test_copies_get_a_note_for_the_lecturer_alone_and_keep_their_marks(three):
    own = QUICK_ONLY | {"task3": "verdict = lambda low, high, needed: 'stay'"}
    three.hand_in("1.ipynb", "1")
    three.hand_in("2.ipynb", "2", written="এক", **own)
    three.hand_in("3.ipynb", "3", written="দুই", **own | {"task1": "pass  # আমার"})
    three.hand_in("4.ipynb", "4", written="দুই ", **own | {"task1": "x = 4"})
    three.hand_in("5.ipynb", "5", written="পাঁচ", **own | {"task1": "x = 5"})
    public, second, third, fourth, fifth = three.grade()
    assert (public["score"], second["score"], third["score"]) == ("16", "4", "4")
    assert "নমুনা সমাধানের" in public["note"] and "নমুনা উত্তরের" in public["note"]
    assert second["note"] == "সব কাজের কোড এঁদের সঙ্গে হুবহু মেলে: 3।"
    assert "কোড এঁদের সঙ্গে হুবহু মেলে: 2।" in third["note"]
    assert fourth["note"] == "লিখিত উত্তর এঁদের সঙ্গে হুবহু মেলে: 3।"
    assert fifth["note"] == ""
    assert not any("হুবহু মেলে" in three.page(name) for name in "1234")
