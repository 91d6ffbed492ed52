"""The course's ZIP, and the set-up cell that installs from it on Colab."""

import ast
import shutil
import sys
from types import SimpleNamespace
from zipfile import ZipFile

import nbformat
import pytest

from instructor.grader.assignment import Assignment
from instructor.grader.execution import Limits
from instructor.grader.marking import mark
from instructor.grader.setup_cell import is_untouched_setup, setup_cell
from tests.hand_ins import filled_in, handed_in, saved_from_colab
from tools import ROOT, colab
from tools.course_zip import COURSE_ZIP, write_course_zip
from tools.lessons import listed_pages

NOTEBOOKS = [f"{page}.ipynb" for page in listed_pages(ROOT) if page.startswith("notebooks/")]


@pytest.fixture(scope="module")
def packed(tmp_path_factory):
    with ZipFile(write_course_zip(ROOT, tmp_path_factory.mktemp("zip"))) as archive:
        return {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}


def test_the_zip_has_the_notebooks_and_no_solution(packed):
    assert {*NOTEBOOKS, "Makefile", "requirements.txt", "tools/colab.py"} <= set(packed)
    assert not [name for name in packed if name.startswith(("instructor/source", "tests"))]
    for mark_of_an_answer in (b"### BEGIN SOLUTION", b"### BEGIN HIDDEN TESTS"):
        holders = [name for name, content in packed.items() if mark_of_an_answer in content]
        assert holders == ["instructor/guide.md"]  # which explains the marks


def test_the_zip_has_every_module_that_building_the_book_imports(packed):
    todo, seen = ["tools/build_pdf.py", *(n for n in packed if n.startswith("book/ext"))], set()
    while todo:
        if (name := todo.pop()) in seen:
            continue
        seen.add(name)
        for node in ast.walk(ast.parse(packed[name])):
            if isinstance(node, ast.ImportFrom) and (node.module or "").startswith(
                ("tools.", "instructor.")
            ):
                todo.append(f"{node.module.replace('.', '/')}.py")
    assert "instructor/grader/solutions.py" in seen


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_the_set_up_cell_is_the_first_code(name):
    cells = nbformat.read(ROOT / name, as_version=4).cells
    assert is_untouched_setup(next(cell.source for cell in cells if cell.cell_type == "code"))


def test_outside_colab_the_cell_does_nothing(capsys):
    names = {}
    exec(setup_cell("https://example.invalid/course.zip").source, names)
    assert set(names) == {"__builtins__", "sys"}
    assert capsys.readouterr() == ("", "")


@pytest.fixture
def uploads(tmp_path, monkeypatch):
    """The files that a learner will choose, one each time that Colab asks."""
    waiting = []
    (tmp_path / "content").mkdir()
    monkeypatch.chdir(tmp_path / "content")
    files = SimpleNamespace(upload=lambda: shutil.copy(waiting.pop(), "."))
    monkeypatch.setitem(sys.modules, "google", SimpleNamespace())
    monkeypatch.setitem(sys.modules, "google.colab", SimpleNamespace(files=files))
    return waiting


def course_zip(path, installer="course-main/tools/colab.py"):
    with ZipFile(path, "w") as archive:
        archive.writestr(installer, "print('installing')")
    return path


def test_without_an_address_it_asks_for_the_zip_once(uploads, tmp_path, capsys):
    uploads.append(course_zip(tmp_path / "bazar-churn (1).zip"))
    for _ in range(2):
        exec(setup_cell().source, {})
    said = capsys.readouterr().out
    assert (said.count(COURSE_ZIP), said.count("installing")) == (1, 2)


def test_with_an_address_it_asks_only_if_the_download_fails(uploads, tmp_path, capsys):
    uploads.append(course_zip(tmp_path / COURSE_ZIP))
    exec(setup_cell((tmp_path / "gone.zip").as_uri()).source, {})
    assert not uploads
    (tmp_path / "content" / COURSE_ZIP).unlink()
    exec(setup_cell(course_zip(tmp_path / "main.zip").as_uri()).source, {})
    assert capsys.readouterr().out.count("installing") == 2


def test_a_broken_or_foreign_zip_is_named(uploads, tmp_path):
    (tmp_path / COURSE_ZIP).write_bytes(b"half an upload")
    uploads += [course_zip(tmp_path / "bazar-churn-notes.zip", "notes.py"), tmp_path / COURSE_ZIP]
    for said in ("নষ্ট", "এই কোর্সের ZIP নয়"):
        with pytest.raises(FileNotFoundError, match=said):
            exec(setup_cell().source, {})


def test_a_restart_is_asked_for_only_while_an_old_library_is_loaded(monkeypatch):
    monkeypatch.setattr(colab, "install", lambda: None)
    colab.main()
    monkeypatch.setattr("pandas.__version__", "2.2.3")
    with pytest.raises(colab.NotReady, match=r"pandas-এর.*Restart session"):
        colab.main()


def test_colab_gets_its_pins():
    assert [pin.partition("==")[0] for pin in colab.pins()] == list(colab.PINNED)


@pytest.mark.parametrize("keeps_metadata", [True, False])
def test_an_assignment_saved_from_colab_grades(keeps_metadata):
    notebook = filled_in(ROOT / "notebooks/exercises/01_baselines.ipynb", "2024-001")
    saved = saved_from_colab(notebook, keeps_metadata=keeps_metadata)
    assignment = Assignment.load("01_baselines")
    result = mark(assignment, handed_in(saved, "2024-001"), Limits())
    assert (result.score(), result.problems) == (sum(assignment.task_points.values()), [])
    assert result.written_answer
    assert not any("google.colab" in cell.code for cell in result.cells)
