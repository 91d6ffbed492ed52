"""Turn papers into pages to print, keys and Moodle XML."""

import hashlib
import unicodedata
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

from instructor.exams.numerals import fixed, plain, prose
from instructor.exams.paper import Paper, tidy_seed
from instructor.exams.selection import clashes
from instructor.exams.syllabus import lesson_title
from tools import ROOT

FONT_FOLDER = ROOT / "book/static/fonts"
SHORTEST_SAFE_SEED = 12


class Heading(NamedTuple):
    title: str
    minutes: int
    institution: str = ""
    course: str = ""
    date: str = ""


@cache
def _font(name: str) -> str:
    return b64encode((FONT_FOLDER / f"{name}.woff2").read_bytes()).decode()


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=select_autoescape(["html", "xml"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"prose": prose, "plain": plain, "fixed": fixed}
    templates.globals |= {"font": _font, "lesson_title": lesson_title}
    templates.globals |= {"PARTS": "কখগঘঙচ", "OPTIONS": "abcdef"}
    return templates


def render(template: str, **values: object) -> str:
    return unicodedata.normalize("NFC", _templates().get_template(template).render(values))


def paper_code(papers: Sequence[Paper]) -> str:
    """What matches a key to its paper. It is made from the printed questions, not the seed."""
    questions = render("preview.txt", papers=papers, with_key=False)
    return hashlib.sha256(questions.encode()).hexdigest()[:6].upper()


def exam_files(papers: Sequence[Paper], heading: Heading) -> dict[str, str]:
    """Each file's text, by its name."""
    shared = {"papers": papers, "heading": heading, "code": paper_code(papers)}
    pages = {
        f"{page}_{paper.letter}.html": render(f"{page}.html", paper=paper, **shared)
        for page in ("paper", "key")
        for paper in papers
    }
    return pages | {"moodle.xml": render("moodle.xml", **shared)}


def summary(papers: Sequence[Paper], lessons: Sequence[str], folder: Path, seed: str) -> str:
    """What the lecturer is told: where the marks fall, and what to keep from students."""
    marks = dict.fromkeys(lessons, 0)
    for pattern, _ in papers[0].items:
        marks[pattern.lesson] += pattern.marks
    return render(
        "summary.txt",
        paper=papers[0],
        code=paper_code(papers),
        marks=marks,
        clashes=clashes([item.pattern for item in papers[0].items]),
        folder=folder,
        seed_is_weak=len(tidy_seed(seed)) < SHORTEST_SAFE_SEED,
    )
