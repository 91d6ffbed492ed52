"""A written answer reaches the sheet wherever it was typed, and nothing else does."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_raw_cell

from instructor.grader.assignment import TEXT_STUB, Assignment
from instructor.grader.notebook import parse_notebook
from instructor.grader.source import assignment_names
from instructor.grader.written import written_answer
from instructor.mock_class import solved
from instructor.release import handout
from tests.hand_ins import saved_from_colab

ANSWER = "আমার টেবিলে forest নিলে ভুল কমে, তবে কতটা কমে তা নিশ্চিত নয়, তাই আগে আরও কিছু ফ্ল্যাটের ডেটা আনুন।"
THREE = Assignment.load("03_honest_comparison")


def found(notebook, assignment=THREE, save=nbformat.v4.writes):
    parsed = parse_notebook(save(notebook).encode())
    return written_answer(assignment, assignment.edition_of(parsed), parsed.cells)


def append_to(name, text):
    def edit(cells):
        next(cell for cell in cells if cell.id == f"{name}-03").source += text

    return edit


def insert(before, cell):
    def edit(cells):
        ids = [*(each.id for each in cells), "last-03"]
        cells.insert(ids.index(f"{before}-03"), cell)

    return edit


PLACES = {
    "in the stub": append_to("written-answer", ANSWER),
    "in the question's cell": append_to("written-text", f"\n\n{ANSWER}"),
    "in the closing cell": append_to("end-text", f"\n\n{ANSWER}"),
    "above the stub": insert("written-answer", new_markdown_cell(ANSWER)),
    "above the question": insert("written-text", new_markdown_cell(ANSWER)),
    "at the top": insert("intro-text", new_markdown_cell(ANSWER)),
    "at the end": insert("last", new_raw_cell(ANSWER)),
    "bare in a code cell": insert("end-text", new_code_cell(ANSWER)),
    "as a comment": insert("written-answer", new_code_cell(f"# {ANSWER}")),
    "as a string": insert("last", new_code_cell(f'"""{ANSWER}"""')),
    "printed": insert("end-text", new_code_cell(f'print("{ANSWER}")')),
    "assigned at the end": insert("last", new_code_cell(f'answer = "{ANSWER}"')),
    "assigned above the question": insert("written-text", new_code_cell(f'a = "{ANSWER}"')),
    "under task 4's code": append_to("task4-answer", f"\n# {ANSWER}"),
}
AMONG_CODE = ["assigned above the question", "under task 4's code"]


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("save", [nbformat.v4.writes, saved_from_colab])
def test_the_answer_is_found_without_the_question(place, save):
    notebook = solved(THREE, "1", written=TEXT_STUB)
    PLACES[place](notebook.cells)
    text = found(notebook, save=save)
    assert ANSWER in text and len(text) < len(ANSWER) + 20


def test_an_answer_split_over_cells_is_whole_and_leaves_out_working_code():
    notebook = solved(THREE, "1", written="দুই")
    append_to("written-text", "\nএক")(notebook.cells)
    insert("end-text", new_code_cell("verdict(1, 2, 3)"))(notebook.cells)
    insert("end-text", new_code_cell("# তিন"))(notebook.cells)
    assert found(notebook) == "এক\n\nদুই\n\n# তিন"


def test_a_question_that_was_reworded_since_is_not_an_answer():
    reworded = Assignment.load(THREE.name)
    for cell in reworded.student_version.cells:
        cell.source += " আবার"
    assert found(solved(THREE, "1", written=TEXT_STUB), reworded) == ""


@pytest.mark.parametrize("name", assignment_names())
def test_no_answer_is_found_where_none_was_typed(name):
    assignment = Assignment.load(name)
    for notebook in (handout(assignment), solved(assignment, "1", written=TEXT_STUB)):
        assert found(notebook, assignment) == ""
        bare = lambda notebook: saved_from_colab(notebook, keeps_metadata=False)  # noqa: E731
        assert found(notebook, assignment, bare) == ""


@pytest.mark.parametrize(
    "place", [*(name for name in PLACES if name not in AMONG_CODE), "in English"]
)
def test_a_pointer_in_the_stub_does_not_hide_the_answer(place):
    english = "Take the forest, but measure it first on flats that were not used."
    notebook = solved(THREE, "1", written="নিচে দেখুন")
    PLACES.get(place, insert("end-text", new_code_cell(english)))(notebook.cells)
    assert (ANSWER if place in PLACES else english) in found(notebook)


@pytest.mark.parametrize("place", AMONG_CODE)
def test_comments_on_the_tasks_are_no_part_of_a_short_answer(place):
    notebook = solved(THREE, "1", written="forest")
    PLACES[place](notebook.cells)
    assert found(notebook) == "forest"


@pytest.mark.parametrize("form", ["![image.png]({})", '<img src="{}" width="400">'])
def test_a_picture_pasted_in_colab_does_not_crowd_out_the_answer(course, form):
    picture = form.format("data:image/png;base64," + "iVBO" * 20_000)
    course.hand_in("a.ipynb", written=f"{picture}\n\n{ANSWER}")
    [(answer, total)] = course.grade("written_answer", "total")
    assert answer.startswith("[ছবি ") and answer.endswith(ANSWER) and total == ""


def test_photographed_answers_await_a_mark_and_are_told_apart(course):
    def hand_in(name, photo):
        notebook = course.notebook(written="![image.png](attachment:image.png)")
        notebook.cells[-2].attachments = {"image.png": {"image/png": photo}}
        course.put(name, nbformat.v4.writes(notebook).encode())

    hand_in("a.ipynb", "AAAA")
    hand_in("b.ipynb", "BBBB")
    for total, note in course.grade("total", "note"):
        assert total == "" and "লিখিত উত্তর এঁদের সঙ্গে" not in note
    course.type_in("a", written="3")
    hand_in("a.ipynb", "CCCC")
    assert course.grade("status") == [("answer_changed",), ("ok",)]


def test_an_answer_too_long_for_the_sheet_is_noted_and_whole_on_the_page(course):
    course.hand_in("a.ipynb", written="কারণ " * 7_000 + "উপসংহার")
    [(answer, note)] = course.grade("written_answer", "note")
    assert "উপসংহার" not in answer and "আঁটেনি" in note and "উপসংহার" in course.page("a")
