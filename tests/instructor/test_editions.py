"""A hand-in is marked against the edition that it was made from."""

import copy
import json

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook
from nbgrader import utils

from instructor.grader.assignment import Assignment
from instructor.grader.classroom import grade_class
from instructor.grader.command_line import UsageError
from instructor.grader.editions import read_editions
from instructor.grader.execution import Limits
from instructor.grader.notebook import parse_notebook
from instructor.grader.source import Source, archive_of, assignment_names
from instructor.mock_class import solved
from instructor.release import release
from tests.instructor.tiny import cell, read_csv, type_in


def task(name, shown, hidden, points=2):
    solution = f"### BEGIN SOLUTION\n{name} = lambda x: {hidden} * x\n### END SOLUTION"
    secret = f"### BEGIN HIDDEN TESTS\nassert {name}(7) == {hidden} * 7\n### END HIDDEN TESTS"
    return [
        cell(f"{name}-answer", solution, solution=True, locked=False),
        cell(f"{name}-check", f"assert {name}({shown}) >= 0", grade=True, points=1),
        cell(f"{name}-hidden", secret, grade=True, points=points),
    ]


def written(points):
    flags = {"grade": True, "solution": True, "locked": False, "points": points}
    return [cell("written-answer", "উত্তর", new_markdown_cell, **flags)]


class Term:
    """An instructor's own folder of sources, and a class that hands in as they change."""

    def __init__(self, folder):
        self.sources, self.hand_ins = folder / "sources", folder / "class"
        self.handout, self.sheet = folder / "handout", folder / "grades.csv"
        self.archive = archive_of("quiz", self.sources)
        self.sources.mkdir()
        self.hand_ins.mkdir()

    def edit(self, cells):
        nbformat.write(new_notebook(cells=cells), self.sources / "quiz.ipynb")

    def release(self, cells):
        self.edit(cells)
        release([], self.sources, self.handout)

    def hand_in(self, student, drop=()):
        notebook = solved(Assignment.load("quiz", self.sources), student)
        for key in drop:
            del notebook.metadata[key]
        nbformat.write(notebook, self.hand_ins / f"{student}.ipynb")

    def grade(self, *columns, latest=None):
        grade_class(Source("quiz", self.sources, latest), self.hand_ins, self.sheet, Limits())
        return [tuple(row[name] for name in columns) for row in read_csv(self.sheet)]


@pytest.fixture
def term(tmp_path):
    return Term(tmp_path)


def test_a_class_of_three_editions_lands_in_one_sheet(term, capsys):
    term.release(task("task1", 1, 2) + task("task2", 1, 5) + written(4))
    term.hand_in("a")
    term.release(task("task1", 1, 3) + task("task2", 1, 5) + written(4))
    term.hand_in("b")
    term.release(task("task1", 9, 4, points=6) + task("task3", 1, 5) + written(2))
    term.hand_in("c")
    columns = ("score", "max_score", "task1", "task2", "task3", "written_max", "status")
    assert term.grade(*columns) == [
        ("6", "6", "3", "3", "", "4", "ok"),
        ("6", "6", "3", "3", "", "4", "ok"),
        ("10", "10", "7", "", "3", "2", "ok"),
    ]
    assert "২টি খাতা" in capsys.readouterr().out

    # Full written marks of the first edition are more than the last one allows.
    type_in(term.sheet, "a", written="4")
    assert term.grade("total") == [("10",), ("",), ("",)]
    type_in(term.sheet, "c", written="4")
    with pytest.raises(UsageError, match="0 থেকে 2"):
        term.grade()


def test_a_hand_in_that_lost_its_metadata_is_known_by_its_cells(term):
    for student, shown in (("a", 1), ("b", 2), ("c", 3)):
        term.release(task("task1", shown, shown + 1))
        term.hand_in(student, drop=["assignment", "edition"])
    assert term.grade("score", "status") == [("3", "ok")] * 3


def test_a_corrected_hidden_test_applies_until_the_next_release(term):
    term.release(task("task1", 1, 2))
    term.hand_in("a")
    term.edit(task("task1", 1, 3))
    assert term.grade("score") == [("1",)]
    term.release(task("task1", 1, 3))
    assert term.grade("score") == [("3",)]
    assert term.grade("score", latest=True) == [("1",)]
    assert term.grade("score") == [("1",)]  # as when written marks are entered
    assert term.grade("score", latest=False) == [("3",)]


def mend(archive, grade_id, code):
    kept = json.loads(archive.read_bytes())
    first = next(cell for cell in kept["cells"].values() if cell["id"] == grade_id)
    first["mended"] = code
    archive.write_text(json.dumps(kept), encoding="utf-8")


def test_a_mended_check_marks_those_who_hold_the_old_one(term):
    term.release(task("task1", -1, 2) + written(4))  # its check refuses the solution
    term.hand_in("a")
    term.hand_in("b", drop=["assignment", "edition"])
    term.release(task("task1", 1, 3) + written(4))
    term.hand_in("c", drop=["assignment", "edition"])
    columns = ("score", "max_score", "status", "written_answer")
    before = term.grade(*columns)
    assert [row[:3] for row in before] == [("2", "3", "ok"), ("2", "3", "ok"), ("3", "3", "ok")]

    # Mended into today's check, so that only the held text tells the editions apart.
    mend(term.archive, "task1-check", "assert task1(1) >= 0")
    term.release(task("task1", 1, 4) + written(4))
    assert term.grade(*columns) == [("3", *row[1:]) for row in before]


@pytest.mark.parametrize("name", assignment_names())
def test_each_shipped_edition_is_known_by_the_cells_that_students_hold(name):
    assignment = Assignment.load(name)
    for edition in assignment.editions:
        held = copy.deepcopy(edition.student_version)
        held.metadata.clear()
        found = assignment.edition_of(parse_notebook(nbformat.writes(held).encode()))
        assert locked_code(found) == locked_code(edition), edition.stamp


def locked_code(edition):
    cells = filter(utils.is_locked, edition.student_version.cells)
    return [cell.source.split() for cell in cells if cell.cell_type == "code"]


def test_sources_that_were_never_released_with_editions_still_grade(term):
    term.edit(task("task1", 1, 2))
    term.hand_in("a", drop=["edition"])
    assert term.grade("score", "status") == [("3", "ok")]
    term.release(task("task1", 1, 2))
    term.release(task("task1", 1, 3))
    assert term.grade("score", "status") == [("3", "ok")]


def test_prose_solutions_and_outputs_make_no_edition_and_are_not_kept(term):
    cells = [cell("intro-text", "আগের লেখা", new_markdown_cell), *task("task1", 1, 2)]
    term.release(cells)
    before = read_editions(term.archive)
    cells[0].source = "নতুন লেখা"
    cells[1].source = cells[1].source.replace("2 * x", "x + x")
    cells[2].outputs = [nbformat.v4.new_output("stream", text="ছাপা")]
    term.release(cells)
    assert read_editions(term.archive) == before and len(before) == 1
    kept = term.archive.read_text(encoding="utf-8")
    assert "লেখা" not in kept and "lambda" not in kept


@pytest.mark.parametrize("content", ["{", json.dumps({"format": 2}), json.dumps({"format": 1})])
def test_an_unreadable_archive_stops_the_run(term, content):
    term.release(task("task1", 1, 2))
    term.hand_in("a")
    term.archive.write_text(content, encoding="utf-8")
    with pytest.raises(UsageError, match="আগের সংস্করণ"):
        term.grade()


def test_marking_all_by_the_latest_accuses_no_one_of_changing_a_test(term):
    cells = [cell("intro-given", "factor = 2"), *task("task1", 1, 2)]
    cells[1].source = cells[1].source.replace("2 * x", "factor * x")
    term.release(cells)
    term.hand_in("a")
    term.release([cell("intro-given", "pass"), *task("task1", 5, 2, points=4)])
    assert term.grade("score", "status", latest=True) == [("5", "ok")]


def test_an_earlier_wording_is_not_taken_for_the_students(term):
    def worded(question, sample):
        [answer] = written(4)
        answer.source = sample
        return [*task("task1", 1, 2), cell("written-text", question, new_markdown_cell), answer]

    term.release(worded("কেন?\n\nকারণসহ লিখুন।", "পুরোনো **নমুনা**"))
    term.hand_in("copied")
    notebook = nbformat.read(term.handout / "quiz.ipynb", as_version=4)
    notebook.cells[-2].source += "\n\nআমার উত্তর"
    nbformat.write(notebook, term.hand_ins / "own.ipynb")
    term.release(worded("কী কারণে?", "নতুন নমুনা"))
    copied, own = term.grade("written_answer", "note")
    assert "নমুনা উত্তরের সঙ্গে" in copied[1] and own == ("আমার উত্তর", "")
