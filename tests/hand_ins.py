"""Hand-ins as a student would make them from a released exercise."""

import json

import nbformat

from instructor.grader.assignment import Assignment
from instructor.grader.hand_ins import HandIn
from instructor.grader.notebook import parse_notebook
from instructor.mock_class import solved


def handed_in(text, student_id):
    return HandIn(f"{student_id}.ipynb", student_id, parse_notebook(text.encode()))


def filled_in(exercise, student_id):
    """The exercise at this path with the student's ID and right answers typed in."""
    answers = {
        cell.id: cell.source for cell in solved(Assignment.load(exercise.stem), student_id).cells
    }
    notebook = nbformat.read(exercise, as_version=4)
    for cell in notebook.cells:
        cell.source = answers.get(cell.id, cell.source)
    return notebook


def saved_from_colab(notebook, *, keeps_metadata=True):
    """Colab moves each cell's ID into its metadata. At worst, assume that it drops all else."""
    saved = json.loads(nbformat.writes(notebook))
    for cell in saved["cells"]:
        kept = cell["metadata"] if keeps_metadata else {}
        cell["metadata"] = kept | {"id": cell.pop("id")}
    kept = saved["metadata"] if keeps_metadata else {}
    saved |= {"nbformat_minor": 0, "metadata": kept | {"colab": {"provenance": []}}}
    return json.dumps(saved, indent=2)
