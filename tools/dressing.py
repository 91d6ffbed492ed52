"""Dress a lesson for Jupyter, which has none of the book's styles or pages, and undress it.

A stored notebook is dressed. Its text source and the book's page hold the plain lesson.
"""

import re
from copy import deepcopy
from itertools import takewhile

from nbformat import NotebookNode, v4

from instructor.grader.setup_cell import SETUP_ID, setup_cell
from tools import ROOT

ADDED = {SETUP_ID, "links-above", "links-below"}

# A faint tint under the theme's own text colour reads in a light theme and in a dark one.
BOX = "margin: 1em 0; padding: 0.6em 1em; border-left: 4px solid rgb({0}); background-color: rgba({0}, 0.06)"
TONES = {"note": "60, 130, 210", "tip": "30, 150, 120", "warning": "210, 140, 30"}
STEP = "margin: 0.5em 0; padding: 0.4em 0.8em; border: 1px solid gray; border-radius: 6px"
STYLES = {
    f'<div class="admonition {kind}">': f'<div class="admonition {kind}" style="{BOX.format(tone)}">'
    for kind, tone in TONES.items()
} | {
    '<p class="title">': '<p class="title" style="font-weight: bold">',
    '<ol class="recipe">': '<ol class="recipe" style="display: flex; flex-wrap: wrap; gap: 0 2.5em">',
}
# Colab drops styles, so the parts of a step are also set apart by a break or an arrow.
DIAGRAM_PARTS = {
    "<li><b>": f'<li style="{STEP}"><b>',
    "</b> ": "</b><br>",
    "</i> ": "</i> → ",
}
DIAGRAM = re.compile(r'<ol class="(?:flow|decision)">.*?</ol>', re.DOTALL)
STEP_TITLE = re.compile(r"<li[^>]*><([bi])>.*?</\1>(?: → |<br>| )?")

GUESS = re.compile(r'<p class="title"[^>]*>আগে আন্দাজ করুন</p>')
# JupyterLab shows the first line of a folded output, which would often be the answer.
COVER = "আগে আন্দাজ করুন। তারপর cell-টি চালান, বা এখানে চেপে জমা ফল দেখুন।"
FOLD = '<details class="answer"><summary><b>আন্দাজ করা হলে খুলুন: উত্তর আর ব্যাখ্যা</b></summary>\n\n'
UNFOLD = "\n\n</details>"
END_OF_ANSWER = re.compile(r"(?:\A|\n\n)(?=#+ |<div|<ol|<ul|<details)|\Z")

BOOK_LINK = re.compile(r'(?<=[("])((?:\.\./)*)\.\./book/(\w+)\.(?:md|ipynb)')
PAGE_LINK = re.compile(r'(?<=[("])((?:\.\./)*)pages/(\w+)\.ipynb')


def styled(text: str, *, undo: bool = False) -> str:
    def swap(text: str, pairs: dict[str, str]) -> str:
        for bare, dressed in pairs.items():
            text = text.replace(dressed, bare) if undo else text.replace(bare, dressed)
        return text

    def restyle(diagram: re.Match[str]) -> str:
        return STEP_TITLE.sub(lambda title: swap(title[0], DIAGRAM_PARTS), diagram[0])

    return DIAGRAM.sub(restyle, swap(text, STYLES))


def _fold_answers(cells: list[NotebookNode]) -> None:
    """Fold the outputs after each guess-first box, and the prose that explains them."""
    for position, cell in enumerate(cells, start=1):
        if cell.cell_type != "markdown" or not GUESS.search(cell.source):
            continue
        code = list(takewhile(lambda cell: cell.cell_type == "code", cells[position:]))
        answers = [cell for cell in code if cell.outputs]
        for answer in answers:
            answer.metadata.update(collapsed=True, jupyter={"outputs_hidden": True})
            answer.outputs.insert(0, v4.new_output("display_data", {"text/plain": COVER}))
        for prose in cells[position + len(code) :][: bool(answers)]:
            if end := next(END_OF_ANSWER.finditer(prose.source)).start():
                prose.source = FOLD + prose.source[:end] + UNFOLD + prose.source[end:]


def _unfolded(text: str) -> str:
    return text.replace(FOLD, "", 1).replace(UNFOLD, "", 1) if FOLD in text else text


def _book_link(link: re.Match[str]) -> str:
    ending = "ipynb" if (ROOT / "book" / f"{link[2]}.ipynb").exists() else "md"
    return f"{link[1]}../book/{link[2]}.{ending}"


def dressed(lesson: NotebookNode) -> NotebookNode:
    """Give a copy with styles, folded answers, and links to the copies in `notebooks/pages`."""
    notebook = deepcopy(lesson)
    _fold_answers(notebook.cells)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = BOOK_LINK.sub(r"\1pages/\2.ipynb", styled(cell.source))
    return notebook


def dressed_chapter(lesson: NotebookNode, links: dict[str, str], archive: str = "") -> NotebookNode:
    """Also add the set-up cell, and `links` (label to address) under the opening and at the end."""
    notebook = dressed(lesson)
    row = " · ".join(f"[{label}]({address})" for label, address in links.items())
    notebook.cells[1:1] = [v4.new_markdown_cell(row, id="links-above"), setup_cell(archive)]
    notebook.cells.append(v4.new_markdown_cell(f"---\n\n{row}", id="links-below"))
    return notebook


def plain(notebook: NotebookNode) -> NotebookNode:
    """Give a copy with only what the author wrote and what the cells showed."""
    lesson = deepcopy(notebook)
    lesson.cells = [cell for cell in lesson.cells if cell.get("id") not in ADDED]
    for cell in lesson.cells:
        if cell.cell_type == "markdown":
            cell.source = PAGE_LINK.sub(_book_link, styled(_unfolded(cell.source), undo=True))
        elif cell.cell_type == "code":
            cell.outputs = [o for o in cell.outputs if o.get("data", {}).get("text/plain") != COVER]
            for key in ("collapsed", "jupyter"):
                cell.metadata.pop(key, None)
    return lesson
