"""An assignment: its nbgrader source, its tasks, the version that students get, its editions."""

import copy
from dataclasses import dataclass, replace
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader import preprocessors, utils
from nbgrader.nbgraderformat import MetadataValidator, ValidationError

from instructor.grader.command_line import SOURCE_FOLDER, UsageError
from instructor.grader.editions import read_editions, read_wording, stamp_of
from instructor.grader.notebook import Notebook
from instructor.grader.solutions import HIDDEN_TESTS, is_explanation
from instructor.grader.source import Source, archive_of
from instructor.grader.wording import wording_of

CODE_STUB = '# নিচের লাইনটি মুছে আপনার কোড লিখুন\nraise NotImplementedError("এই কাজটি এখনো করা হয়নি")'
TEXT_STUB = "*এই লাইনটি মুছে আপনার উত্তর লিখুন।*"


def grade_id(cell: NotebookNode) -> str:
    """Return the cell's nbgrader ID, or an empty string if it has none."""
    return str(cell.metadata.get("nbgrader", {}).get("grade_id", ""))


def task_of(cell: NotebookNode) -> str:
    """Return the cell's task: its ID up to the first hyphen."""
    return grade_id(cell).partition("-")[0]


def is_test(cell: NotebookNode) -> bool:
    return utils.is_grade(cell) and utils.is_locked(cell) and cell.cell_type == "code"


def is_written(cell: NotebookNode) -> bool:
    return utils.is_grade(cell) and utils.is_solution(cell)


def visible(code: str) -> tuple[str, ...]:
    """Return the words of a cell that a student sees."""
    return tuple(HIDDEN_TESTS.sub("", code).split())


@dataclass(frozen=True)
class Assignment:
    name: str
    source: NotebookNode
    student_version: NotebookNode
    stamp: str
    earlier: tuple["Assignment", ...] = ()  # other released editions, from the oldest
    wording: frozenset[str] = frozenset()  # of this and every release
    marks_all: bool = False  # even a hand-in of an earlier edition

    @classmethod
    def load(cls, name: str, folder: Path = SOURCE_FOLDER) -> "Assignment":
        path = Source(name, folder).path
        try:
            source = nbformat.read(path, as_version=4)
            MetadataValidator().validate_nb(source)
            assignment = cls._from_source(name, source, stamp_of(source))
        except (ValueError, RuntimeError, ValidationError) as error:
            raise UsageError(f"{path} nbgrader-এর source হিসেবে পড়া গেল না: {error}") from error
        if not assignment.task_points:
            raise UsageError(f"{path}-এ নম্বর দেওয়ার মতো কোনো test cell নেই।")
        if assignment.source.metadata.get("assignment"):
            raise UsageError(f"{path} শিক্ষার্থীর সংস্করণ; দরকার সমাধানসহ source।")
        archive = archive_of(name, folder)
        earlier = assignment._earlier(archive)
        wording = frozenset(read_wording(archive) | wording_of(source))
        return replace(assignment, earlier=earlier, wording=wording)

    @classmethod
    def _from_source(cls, name: str, source: NotebookNode, stamp: str) -> "Assignment":
        return cls(name, source, _student_version(name, source, stamp), stamp)

    def _earlier(self, archive: Path) -> tuple["Assignment", ...]:
        try:
            kept = [self._from_source(self.name, e.source, e.stamp) for e in read_editions(archive)]
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise UsageError(f"{archive} থেকে আগের সংস্করণগুলো পড়া গেল না: {error!r}") from error
        is_released = any(edition.stamp == self.stamp for edition in kept)
        if kept and not is_released and given_code(kept[-1]) == given_code(self):
            # Hidden tests or points were corrected and nothing was handed out anew, so the
            # correction is meant for those who hold the last release.
            kept[-1] = replace(self, stamp=kept[-1].stamp)
        return tuple(edition for edition in kept if edition.stamp != self.stamp)

    @property
    def editions(self) -> tuple["Assignment", ...]:
        return (*self.earlier, self)

    def edition_of(self, hand_in: Notebook) -> "Assignment":
        """Return the edition that a hand-in names, or else the one whose cells are most alike."""
        for edition in self.editions:
            if hand_in.assignment and edition.stamp == hand_in.edition:
                return edition
        code = [cell for cell in hand_in.cells if cell.cell_type == "code"]
        seen = {(cell.grade_id, visible(cell.source)) for cell in code}
        whole = {cell.source for cell in code}

        def distance(edition: Assignment) -> tuple[int, int]:
            # The second number matters only for a source, handed in to try the grader.
            tests = {cell.source for cell in filter(is_test, edition.source.cells)}
            return len(seen ^ given_code(edition)), len(tests - whole)

        return min(self.editions, key=distance)

    @property
    def task_points(self) -> dict[str, float]:
        """The marks that the tests of each task can give."""
        points: dict[str, float] = {}
        for cell in filter(is_test, self.source.cells):
            points[task_of(cell)] = points.get(task_of(cell), 0) + cell.metadata.nbgrader.points
        return points

    @property
    def written_points(self) -> float:
        return sum(cell.metadata.nbgrader.points for cell in filter(is_written, self.source.cells))


def given_code(assignment: Assignment) -> set[tuple[str, tuple[str, ...]]]:
    return {
        (grade_id(cell), visible(cell.source))
        for cell in assignment.source.cells
        if cell.cell_type == "code" and utils.is_locked(cell)
    }


def _student_version(name: str, source: NotebookNode, stamp: str) -> NotebookNode:
    notebook = copy.deepcopy(source)
    notebook.cells = [cell for cell in notebook.cells if not is_explanation(cell)]
    # The steps of `nbgrader generate_assignment`, without its database.
    for step in (
        preprocessors.LockCells(),
        preprocessors.ClearSolutions(code_stub={"python": CODE_STUB}, text_stub=TEXT_STUB),
        preprocessors.ClearOutput(),
        preprocessors.ClearHiddenTests(),
        preprocessors.ClearMarkScheme(),
        preprocessors.ComputeChecksums(),
    ):
        notebook, _ = step.preprocess(notebook, {})
    for cell in notebook.cells:
        # Alt text states a figure's finding, which may be the answer.
        cell.metadata.pop("mystnb", None)
    notebook.metadata = nbformat.from_dict(
        {
            "assignment": name,
            "edition": stamp,
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python", "pygments_lexer": "ipython3"},
        }
    )
    return notebook
