"""Know an assignment's own text in a hand-in, by digests that outlast a rewording."""

import re
from collections.abc import Iterable

from nbformat import NotebookNode
from nbgrader import utils

from instructor.grader.notebook import digest
from instructor.grader.solutions import is_explanation


def line_key(line: str) -> str:
    return digest(line.split())[:8]


def line_keys(texts: Iterable[str]) -> set[str]:
    return {line_key(line) for text in texts for line in ["", *text.splitlines()]}


def sample_key(answer: str) -> str:
    """Text copied from the book's page has lost its markup."""
    return digest(["sample", re.sub(r"</?span[^>]*>|[`*]", "", answer).split()])[:8]


def wording_of(source: NotebookNode) -> set[str]:
    """The keys of the prose that students get, and of the sample written answer."""
    prose = [cell for cell in source.cells if cell.cell_type != "code"]
    given = [cell for cell in prose if not is_explanation(cell)]
    sample = " ".join(cell.source for cell in given if utils.is_solution(cell))
    lines = line_keys(cell.source for cell in given if not utils.is_solution(cell))
    return lines | {sample_key(sample)}
