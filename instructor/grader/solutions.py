"""The worked solution that the book shows. Needs nbformat alone, not nbgrader."""

import copy
import re

from nbformat import NotebookNode

# Cell tags: what only the worked solution shows, and what only the student's notebook shows.
EXPLANATION = "explanation"
STUDENT_ONLY = "student-only"

HIDDEN_TESTS = re.compile(r"^[^\n]*BEGIN HIDDEN TESTS.*?END HIDDEN TESTS[^\n]*\n?", re.M | re.S)
SOLUTION_MARKER = re.compile(r"^.*(BEGIN|END) SOLUTION.*\n?", re.M)
# A source's links are written for the student's copy, which lies in another folder.
CHAPTER_LINK = re.compile(r"\]\(\.\./(?=(?:inside/)?\w+\.ipynb)")


def is_explanation(cell: NotebookNode) -> bool:
    return EXPLANATION in cell.metadata.get("tags", [])


def worked_solution(notebook: NotebookNode) -> NotebookNode:
    """Return a source as a page to read: answers, explanations and outputs, no hidden tests."""
    solution = copy.deepcopy(notebook)
    solution.cells = [cell for cell in solution.cells if _is_shown(cell)]
    for cell in solution.cells:
        cell.source = SOLUTION_MARKER.sub("", HIDDEN_TESTS.sub("", cell.source)).rstrip()
        cell.source = CHAPTER_LINK.sub("](../../notebooks/", cell.source)
    title = next(cell for cell in solution.cells if cell.cell_type == "markdown")
    title.source = re.sub(r"^# (অনুশীলনী )?", "# সমাধান ", title.source, count=1, flags=re.M)
    return solution


def _is_shown(cell: NotebookNode) -> bool:
    if STUDENT_ONLY in cell.metadata.get("tags", []):
        return False
    visible, hidden_regions = HIDDEN_TESTS.subn("", cell.source)
    has_code = any(line.strip() and not line.startswith("#") for line in visible.splitlines())
    return has_code or not hidden_regions
