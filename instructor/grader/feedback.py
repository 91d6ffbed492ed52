"""A page for each student, complete in itself, to be sent as it is."""

from pathlib import Path

import jinja2

from instructor.grader.entries import Entry
from instructor.grader.notes import NOTES, in_bengali, task_name
from instructor.grader.results import Result
from instructor.grader.row import Grade

_pages = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
)
_pages.filters |= {"number": in_bengali, "task_name": task_name}


def write_feedback(folder: Path, assignment: str, result: Result, grade: Grade) -> None:
    page = _pages.get_template("feedback.html").render(
        assignment=assignment, result=result, grade=grade, notes=NOTES
    )
    (folder / Path(grade.page).name).write_text(page, encoding="utf-8", errors="replace")


def remove_stale_pages(folder: Path, before: list[Entry], grades: list[Grade]) -> None:
    """A page under a file's old name could be sent to whoever has that ID."""
    named = {entry.record.page for entry in before if entry.record}
    stale = named - {grade.page for grade in grades}
    for page in folder.glob("*.html"):
        if page.name in stale:
            page.unlink()
