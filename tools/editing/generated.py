"""The notebooks that are made from other files: the students' exercises and the pages' copies."""

from collections.abc import Iterator
from pathlib import Path

from instructor.grader.assignment import Assignment
from instructor.grader.command_line import UsageError
from instructor.grader.seal import is_edited
from instructor.release import handout, release
from tools.editing.faults import Fault, Refusal
from tools.editing.files import notebook_text, read_notebook, read_text, write_if_changed
from tools.editing.pages import linked_pages
from tools.lessons import find_lessons

EDITED = (
    "এই ফাইলটি make fix বানায়, কিন্তু কেউ এতে লিখেছেন। লেখাটুকু সরিয়ে রেখে ফাইলটি মুছুন, তারপর make fix চালান।"
)


def outdated(root: Path) -> Iterator[tuple[Path, str]]:
    """Give each generated file that is not as it should be, with the text that it should have."""
    wanted = linked_pages(root)
    for lesson in find_lessons(root):
        if lesson.is_assignment and lesson.notebook.exists():
            try:
                assignment = Assignment.load(lesson.name, lesson.notebook.parent)
            except UsageError as error:
                raise Refusal(lesson.text, 1, str(error)) from None
            wanted[root / "notebooks/exercises" / lesson.notebook.name] = handout(assignment, root)
    for path, notebook in sorted(wanted.items()):
        text = notebook_text(notebook)
        if not path.exists() or read_text(path) != text:
            yield path, text


def regenerate(root: Path) -> Iterator[Path | Fault]:
    """Give each file that was written, or why it was not."""
    for path, text in outdated(root):
        if path.exists() and is_edited(read_notebook(path)):
            yield Fault(path, 1, EDITED)
            continue
        if path.parent.name == "exercises":
            release([path.stem], root / "instructor/source", path.parent, root)  # keeps its edition
        else:
            write_if_changed(path, text)
        yield path
