"""`make fix` carries an edit from either file to the other, and loses none."""

import os
from difflib import ndiff

import nbformat
import pytest

from instructor.grader.editions import read_editions
from tools.check import find_faults
from tools.dressing import plain
from tools.editing import pairing
from tools.editing.normalising import normalised

ASSIGNMENT_TEXT = "instructor/source/text/01_trees.md"
SOURCE, EXERCISE = "instructor/source/01_trees.ipynb", "notebooks/exercises/01_trees.ipynb"


@pytest.fixture
def no_running(course, monkeypatch):
    monkeypatch.setattr(pairing, "execute", lambda notebook: pytest.fail("a cell was run"))


def printed(course):
    cells = plain(nbformat.reads(course.read(course.notebook), 4)).cells
    return [output.text.strip() for cell in cells for output in cell.get("outputs", [])]


def test_a_course_in_step_is_left_alone(course, no_running):
    assert course.fix() == []
    assert find_faults(course.root) == []


@pytest.mark.parametrize("side", ["text", "notebook"])
@pytest.mark.parametrize("words", [("গাছের কথা", "গাছের গল্প"), ("প্রথম ফল", "শুরুর ফল")])
def test_a_word_goes_to_the_other_side_whatever_the_file_times(course, no_running, side, words):
    before = {name: course.read(name).splitlines() for name in (course.text, course.notebook)}
    course.edit(getattr(course, side), *words)
    os.utime(course.root / getattr(course, side), (1, 1))
    course.fix()
    for name, lines in before.items():
        added = [line for line in ndiff(lines, course.read(name).splitlines()) if line[0] == "+"]
        assert words[1] in added[0]
        assert len(added) == (1 if name == course.text else 3)  # the notebook has two digests
    assert printed(course) == ["0.763", "0.812"]
    assert find_faults(course.root) == []


@pytest.mark.parametrize(("keep", "kept"), [("text", "গাছের গল্প"), ("notebook", "বনের কথা")])
def test_edits_to_both_sides_stay_until_one_is_chosen(course, no_running, keep, kept):
    line = course.edit(course.text, "গাছের কথা", "গাছের গল্প")
    course.edit(course.notebook, "গাছের কথা", "বনের কথা")
    before = course.files()
    [fault] = course.fix()
    assert (fault.path, fault.line) == (course.root / course.text, line)
    assert course.files() == before
    course.fix(keep)
    assert kept in course.read(course.text) and kept in course.read(course.notebook)


def test_the_same_edit_on_both_sides_is_no_conflict(course, no_running):
    for name in (course.text, course.notebook):
        course.edit(name, "গাছের কথা", "গাছের গল্প")
    assert course.fix() == [course.root / course.notebook]


def test_a_notebook_without_digests_is_not_taken_for_unedited(course, no_running):
    for key in ("seal", "text_seal"):
        course.edit(course.notebook, f'"{key}"', f'"lost_{key}"')
    course.edit(course.notebook, "গাছের কথা", "বনের কথা")
    before = course.files()
    assert "KEEP=" in course.fix()[0].message
    assert course.files() == before


def test_changed_code_is_formatted_and_run(course):
    course.edit(course.text, "print(812 / 1000)", "print( 9/10 )")
    course.fix()
    assert "\nprint(9 / 10)\n" in course.read(course.text)
    assert printed(course) == ["0.763", "0.9"]


def test_code_that_fails_changes_nothing_and_gives_its_line(course):
    line = course.edit(course.text, "812 / 1000", "812 / 0")
    before = course.files()
    [fault] = course.fix()
    assert fault.line == line and "ZeroDivisionError" in fault.message
    assert course.files() == before


def test_an_edit_made_while_cells_run_is_kept(course, monkeypatch):
    def edit_meanwhile(notebook):
        course.edit(course.text, "গাছের কথা", "গাছের গল্প")
        return notebook

    monkeypatch.setattr(pairing, "execute", edit_meanwhile)
    course.edit(course.text, "812 / 1000", "9 / 10")
    assert "make fix" in course.fix()[0].message
    assert "গাছের গল্প" in course.read(course.text)


def test_a_new_cell_leaves_the_other_ids_alone(course, no_running):
    def ids():
        return [cell.id for cell in nbformat.reads(course.read(course.notebook), 4).cells]

    before = ids()
    course.edit(course.text, "## পরের ধাপ", "+++\n\n## পরের ধাপ")
    course.fix()
    assert [name for name in ids() if name in before] == before
    assert len(ids()) == len(before) + 1


def test_a_cell_added_in_the_notebook_reaches_the_text(course, no_running):
    notebook = nbformat.reads(course.read(course.notebook), 4)
    notebook.cells.insert(3, nbformat.v4.new_markdown_cell("নতুন অনুচ্ছেদ।"))
    nbformat.write(notebook, course.root / course.notebook)
    course.fix()
    assert "\nনতুন অনুচ্ছেদ।\n" in course.read(course.text)
    assert find_faults(course.root) == []


def test_an_assignment_keeps_its_ids_and_edition_and_reaches_the_students(course, no_running):
    archive = course.root / "instructor/source/editions/01_trees.json"
    editions = read_editions(archive)
    course.edit(ASSIGNMENT_TEXT, "পড়ুন", "পড়ে নিন")
    course.fix()
    ids = [cell.id for cell in nbformat.reads(course.read(SOURCE), 4).cells]
    assert ids == ["intro-01", "task1-check-01", "task1-why-01"]
    assert "পড়ে নিন" in course.read(EXERCISE)
    assert read_editions(archive) == editions


@pytest.mark.parametrize(
    ("name", "old"),
    [
        (EXERCISE, "assert 1 + 1"),
        ("notebooks/pages/glossary.ipynb", "প্রশ্নের পর"),
        ("notebooks/01_trees.ipynb", "import runpy"),
    ],
)
def test_work_in_what_is_generated_is_not_overwritten(course, no_running, name, old):
    course.edit(name, old, "আমার লেখা")
    [fault] = course.fix()
    assert fault.path == course.root / name
    assert "আমার লেখা" in course.read(name)


def test_a_learners_own_notebook_is_left_alone(course, no_running):
    (course.root / "notebooks/Untitled.ipynb").write_text("{")
    assert course.fix() == []


def test_a_missing_text_is_written_from_its_notebook(course, no_running):
    for name in (course.text, ASSIGNMENT_TEXT):
        (course.root / name).unlink()
    notebooks = course.read(course.notebook), course.read(SOURCE)
    course.fix()
    course.fix()
    assert (course.read(course.notebook), course.read(SOURCE)) == notebooks
    assert "style=" not in course.read(course.text) and "colab" not in course.read(course.text)


def test_the_configured_address_reaches_every_set_up_cell(course, no_running):
    (course.root / "_config.yml").write_text("repository: {url: 'https://github.com/owner/course'}")
    course.fix()
    for name in (course.notebook, EXERCISE):
        assert "https://github.com/owner/course/archive/main.zip" in course.read(name)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("\ufeffযা\u09df \r\n", "যা\u09af\u09bc\n"),
        ("\u0985\u09beম হঠা\u09a4\u09cd\u200d এল\u09f7", "আম হঠাৎ এল।\n"),
        ('<div class="admonition tip alert alert-success">', '<div class="admonition tip">\n'),
        ("এক  \nদুই `\u200b`\n", "এক  \nদুই `\u200b`\n"),
    ],
)
def test_normalising(typed, meant):
    assert normalised(typed) == meant
