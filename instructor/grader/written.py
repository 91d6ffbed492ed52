"""Find the written answer, wherever in the notebook the student typed it."""

import ast
import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, compress
from operator import and_, or_

from nbformat import NotebookNode
from nbgrader import utils

from instructor.grader.assignment import TEXT_STUB, Assignment, grade_id, is_written
from instructor.grader.notebook import Cell, digest
from instructor.grader.setup_cell import is_untouched_setup
from instructor.grader.solutions import is_explanation
from instructor.grader.wording import line_key, line_keys

COMMENT = re.compile(r"""^[ \t]*#.*|"[^"\n]{40,}"|(?s:("{3}|'{3}).*?\1)""", re.M)
BENGALI_SENTENCE = re.compile("[\u0985-\u09b9].*।")
PICTURE = re.compile(r"!\[[^][\n]*\]\((data|attachment):[^()]*\)|<img\b[^<>]*>")
WHOLE_ANSWER_WORDS = 15  # fewer may only point to the answer
SENTENCE_WORDS = 8


def written_answer(assignment: Assignment, edition: Assignment, cells: Sequence[Cell]) -> str:
    """Return what the student added around the written question, and any prose elsewhere.

    A wrong guess only makes the instructor read a few more lines; a miss would cost marks.
    """
    if not edition.written_points:
        return ""
    released = {grade_id(cell): cell for cell in edition.student_version.cells if grade_id(cell)}
    ours = line_keys(cell.source for cell in assignment.student_version.cells) | assignment.wording
    sources = [*edition.source.cells, *assignment.source.cells]
    withheld = {c.get("id") for c in sources if is_explanation(c)}
    cells = [c for c in cells if c.grade_id not in withheld and not is_untouched_setup(c.source)]
    added = [_pictures_named(_added(c, released.get(c.grade_id), ours), c) for c in cells]
    is_text = [_is_text(cell, released.get(cell.grade_id)) for cell in cells]
    is_near = _near_the_question(cells, list(released.values()))
    usual = list(map(and_, is_text, is_near))
    n_words = len(_joined(compress(added, usual)).split())
    ours |= line_keys(cell.source for cell in sources if cell.cell_type == "code")
    parts = []
    for place, is_past_question in enumerate(accumulate(is_near, or_)):
        text = added[place]
        may_hold_answer = not n_words or (is_past_question and n_words < WHOLE_ANSWER_WORDS)
        if not (is_text[place] or may_hold_answer):
            continue
        if not is_text[place] and not (is_past_question and not n_words):
            text = _remarks(text, ours)
        # Beside an answer in its place, a heading or a greeting elsewhere is no part of it.
        if usual[place] or not n_words or len(text.split()) >= SENTENCE_WORDS:
            parts.append(text)
    return _joined(parts)


def _is_text(cell: Cell, original: NotebookNode | None) -> bool:
    if cell.cell_type != "code":
        return True
    return is_written(original) if original else _is_prose(cell.source)


def _near_the_question(cells: Sequence[Cell], released: list[NotebookNode]) -> list[bool]:
    """Mark each answer cell, the question's cells above it, and what was added below any of them."""
    question, is_above_answer = set(), False
    for original in reversed(released):
        is_question = is_above_answer and original.cell_type != "code"
        is_above_answer = is_written(original) or is_question
        if is_above_answer:
            question.add(grade_id(original))
    known = set(map(grade_id, released))
    marks, is_near = [], False
    for cell in cells:
        if cell.grade_id in known:
            is_near = cell.grade_id in question
        marks.append(is_near)
    return marks


def _added(cell: Cell, original: NotebookNode | None, ours: set[str]) -> str:
    text = cell.source.replace(TEXT_STUB, "").strip()
    if original is None:
        # A pasted copy of our text, or a cell of a source that has no ID for it.
        return "" if line_keys([text]) <= ours else text
    if is_written(original):
        return text
    as_handed_in = NotebookNode(original, source=cell.source)
    if cell.checksum == utils.compute_checksum(as_handed_in):
        return ""
    return "\n".join(line for line in text.splitlines() if line_key(line) not in ours)


def _pictures_named(text: str, cell: Cell) -> str:
    """Colab writes a pasted picture into the text, where it would fill the sheet's cell."""
    return PICTURE.sub(lambda at: f"[ছবি {digest([at[0], cell.pictures])[:6]}, নোটবুকে দেখুন]", text)


def _is_prose(code: str) -> bool:
    """Whether a code cell holds only comments and strings, or sentences that are no Python."""
    try:
        body = ast.parse(code).body
    except (SyntaxError, ValueError, RecursionError):
        words = code.split()
        plain = sum(word.strip(".,;?!").isalpha() for word in words)
        return bool(BENGALI_SENTENCE.search(code)) or plain >= max(SENTENCE_WORDS, 0.7 * len(words))
    return all(isinstance(part, ast.Expr) and isinstance(part.value, ast.Constant) for part in body)


def _remarks(code: str, ours: set[str]) -> str:
    found = [match[0] for match in COMMENT.finditer(code) if not line_keys([match[0]]) <= ours]
    text = "\n".join(found)
    return text if len(text.split()) >= SENTENCE_WORDS else ""


def _joined(parts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, parts))
