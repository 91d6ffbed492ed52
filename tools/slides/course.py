"""Pull what the course says of a lesson elsewhere: the guide's plan, and the assignment."""

import re
from functools import cache
from typing import NamedTuple

from tools.editing.files import read_notebook, read_text
from tools.slides.markup import drawn, from_markdown, inside, words_of
from tools.slides.material import Material, Piece, Unusable, listed, place_of

GUIDE = "instructor/guide.md"
TASK = re.compile(r"(.*) \((\d+ নম্বর)\)")


class Plan(NamedTuple):
    minutes: int
    question: str


@cache
def _plans(guide: str) -> dict[str, Plan]:
    """Rows that give a lesson, its minutes and a question, by what precedes the lesson's full stop."""
    plans = {}
    for row in from_markdown(guide).select("tbody tr"):
        name, *cells = row.select("td")
        minutes = [int(words_of(cell)) for cell in cells if words_of(cell).isdecimal()]
        questions = [inside(cell) for cell in cells if words_of(cell).endswith("?")]
        if minutes and questions:
            plans[words_of(name).partition(".")[0]] = Plan(minutes[0], questions[0])
    return plans


def plan_of(lesson: Material) -> Plan | None:
    plans = _plans(read_text(lesson.lesson.root / GUIDE))
    return plans.get(lesson.first("title").words.partition(".")[0])


def question(lesson: Material) -> Piece:
    if not (plan := plan_of(lesson)):
        raise Unusable(f"{GUIDE}-এর পাঠ পরিকল্পনায় এই পাঠের মিনিট আর শুরুর প্রশ্নের সারিটি নেই।")
    return Piece(drawn("question", plan.question))


def assignment(lesson: Material, *, mark: str = "") -> Piece:
    """Its tasks go on the slide and its story in the notes, all from the student's copy."""
    path = f"notebooks/exercises/{lesson.lesson.assignment_name}.ipynb"
    if not (lesson.lesson.root / path).exists():
        raise Unusable(f"{path} নেই। make fix চালান।")
    cells = read_notebook(lesson.lesson.root / path).cells
    page = from_markdown("\n\n".join(c.source for c in cells if c.cell_type == "markdown"))
    tasks = [task.groups() for h2 in page.select("h2") if (task := TASK.fullmatch(words_of(h2)))]
    marked = {place_of(name, [task for task, _ in tasks]) for name in listed(mark)}
    html = drawn("assignment", words_of(page.select("h1")[0]), tasks, marked, path)
    return Piece(html, notes=drawn("text", list(map(inside, page.select("h1 + p"))), False, False))
