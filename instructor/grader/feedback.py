"""A page for each student, complete in itself, to be sent as it is."""

from pathlib import Path

import jinja2

from instructor.grader.marking import NOTES, Result
from instructor.grader.sheet import Row

BENGALI_DIGITS = str.maketrans("0123456789", "০১২৩৪৫৬৭৮৯")


def in_bengali(number: float | str) -> str:
    return f"{float(number):g}".translate(BENGALI_DIGITS)


_pages = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
)
_pages.filters["number"] = in_bengali
_pages.filters["task_name"] = lambda task: task.replace("task", "কাজ ").translate(BENGALI_DIGITS)


def write_feedback(folder: Path, result: Result, row: Row) -> None:
    page = _pages.get_template("feedback.html").render(
        assignment=result.edition, result=result, row=row, notes=NOTES
    )
    # The whole name is kept where the usual one could be another file's too.
    hand_in = result.hand_in
    name = hand_in.student_id if hand_in.is_notebook and not hand_in.is_duplicate else hand_in.file
    (folder / f"{name}.html").write_text(page, encoding="utf-8", errors="replace")
