"""Right code earns its marks wherever in the notebook the student typed it."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell


def below_the_check(cells, code):
    cells.insert(4, new_code_cell(code))


def above_the_untouched_stub(cells, code):
    cells.insert(2, new_code_cell(code))


def inside_the_check(cells, code):
    cells[3].source = f"{code}\n{cells[3].source}"


def inside_the_hidden_test(cells, code):
    cells[4].source += code


def through_a_helper_at_the_end(cells, code):
    cells[2].source = "def double(x):\n    return helper(x)"
    cells.append(new_code_cell(code.replace("double", "helper")))


def built_at_once_from_a_helper_at_the_end(cells, code):
    cells[2].source = "double = helper"
    cells.append(new_code_cell(code.replace("double", "helper")))


def after_mounting_colabs_drive(cells, code):
    cells[2].source = f"from google.colab import drive\ndrive.mount('/content/drive')\n{code}"


def after_a_guarded_use_of_colab(cells, code):
    mount = "    from google.colab import drive\n    os.chdir('/content/drive')"
    cells[2].source = f"import os\ntry:\n{mount}\nexcept ImportError:\n    pass\n{code}"


def in_the_next_tasks_cell(cells, code):
    cells[5].source += f"\n{code}"


def above_an_attempt_turned_to_text(cells, code):
    cells[2].source = code
    cells.insert(3, new_markdown_cell("def double(x):\n    return 0", metadata=cells[2].metadata))


def in_its_cell_turned_to_text(cells, code):
    cells[2] = new_markdown_cell(code, id=cells[2].id, metadata=cells[2].metadata)


def in_cells_that_lost_their_ids(cells, code):
    cells[2].source = code
    anew = {"code": new_code_cell, "markdown": new_markdown_cell}
    cells[:] = [anew[cell.cell_type](cell.source) for cell in cells]


@pytest.mark.parametrize(
    ("put", "status"),
    [
        (below_the_check, "ok"),
        (above_the_untouched_stub, "ok"),
        (inside_the_check, "tests_changed"),
        (inside_the_hidden_test, "tests_changed"),
        (through_a_helper_at_the_end, "ok"),
        (built_at_once_from_a_helper_at_the_end, "ok"),
        (after_mounting_colabs_drive, "ok"),
        (after_a_guarded_use_of_colab, "ok"),
        (in_the_next_tasks_cell, "ok"),
        (above_an_attempt_turned_to_text, "ok"),
        (in_its_cell_turned_to_text, "ok"),
        (in_cells_that_lost_their_ids, "answer_missing tests_changed"),
    ],
)
def test_it_is_marked_as_if_it_were_in_its_place(course, put, status):
    stub = course.assignment.student_version.cells[2].source
    for name, body in {"right": "2 * x", "half": "2"}.items():
        notebook = course.notebook(task1=stub, written="কারণ")
        put(notebook.cells, f"def double(x):\n    return {body}")
        course.put(f"{name}.ipynb", nbformat.v4.writes(notebook).encode())
    assert course.grade("task1", "task2", "status", "written_answer") == [
        ("1", "2", status, "কারণ"),
        ("3", "2", status, "কারণ"),
    ]
