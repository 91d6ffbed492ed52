"""Run notebooks from a fresh kernel and store their outputs: `make outputs [ONLY=03]`."""

import sys
from pathlib import Path

from nbformat import NotebookNode

from instructor.grader.command_line import run
from tools import ROOT
from tools.dressing import plain
from tools.editing.files import read_notebook
from tools.fix import chosen, fix, report
from tools.lessons import find_lessons

LESSONS = [lesson.notebook for lesson in find_lessons(ROOT) if not lesson.is_assignment]


def read(path: Path) -> NotebookNode:
    return plain(read_notebook(path))


def main() -> None:
    """An assignment runs only if it is named by its path, as in `instructor/source/03`."""
    starts = sys.argv[1:]
    by_path = any("/" in start for start in starts)
    lessons = [lesson for lesson in find_lessons(ROOT) if by_path or not lesson.is_assignment]
    report(fix(ROOT, chosen(lessons, starts), rerun=True))


if __name__ == "__main__":
    run(main)
