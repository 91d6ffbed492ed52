"""Find the faults of a lesson that show without running it, each at its line in the text."""

from collections.abc import Iterator

from nbformat import NotebookNode

from tools.dressing import plain
from tools.editing.faults import Fault, line_at
from tools.editing.files import notebook_text, read_text
from tools.editing.form_check import Finding, form_faults
from tools.editing.link_check import link_faults
from tools.editing.markup_check import markup_faults
from tools.editing.pairing import Pair
from tools.editing.sources import parse
from tools.editing.wording_check import BENGALI, wording_faults
from tools.lessons import INSIDE, Lesson
from tools.output_check import FIGURE, shown_by
from tools.prose_check import ProseCheck, alt_text, prose_of


def _passages(cells: list[NotebookNode], lesson: Lesson) -> Iterator[Finding]:
    # An assignment's links are written for the student's copy.
    exercise = lesson.root / "notebooks/exercises" / lesson.notebook.name
    page = exercise if lesson.is_assignment else lesson.notebook
    for position, cell in enumerate(cells):
        if cell.cell_type == "markdown":
            found = [
                *markup_faults(cell.source, is_in_notebook=True),
                *link_faults(cell.source, page),
            ]
            yield from ((position, *finding) for finding in found)
        for offset, message in wording_faults(prose_of(cell)):
            yield position, offset if cell.cell_type == "markdown" else 0, message


def _figures(cells: list[NotebookNode], lines: list[int]) -> Iterator[Finding]:
    check = ProseCheck(cells)
    for figure in check.unsupported():
        if figure.pointer is None:
            owner = f"{', '.join(sorted(figure.names))}-এর " if figure.names else ""
            message = f"{figure.text} ঠিক ওপরের {owner}ফলে বা কোডে নেই।"
        elif check.named(figure.pointer):
            message = f"{figure.text} {figure.pointer} নামের cell-এ নেই।"
        else:
            message = f"{figure.pointer} নামে কোনো cell নেই।"
        for position in check.elsewhere(figure)[:1]:
            name = cells[position].metadata.get("name", "NAME")
            message += f' লাইন {lines[position]}-এর cell থেকে নিয়ে থাকলে লিখুন <span data-cell="{name}">{figure.text}</span>'
            message += ", আর সেই cell-এর মাথায় :name: NAME।" if name == "NAME" else "।"
        is_alt_text = cells[figure.cell].cell_type == "code"
        yield figure.cell, 0 if is_alt_text else figure.offset, message


def _outputs(cells: list[NotebookNode], lesson: Lesson) -> Iterator[Finding]:
    rerun = f"make outputs ONLY={lesson.folder}/{lesson.name} চালান।"
    code = [(position, cell) for position, cell in enumerate(cells) if cell.cell_type == "code"]
    # "Run All" in Jupyter gives the first count to the set-up cell.
    first = 2 if code and code[0][1].execution_count == 2 else 1
    unordered = (p for n, (p, cell) in enumerate(code, first) if cell.execution_count != n)
    if (position := next(unordered, None)) is not None:
        yield position, 0, f"জমা ফলগুলো একটানা একবার চালিয়ে পাওয়া নয়। {rerun}"
    for position, cell in code:
        if any(o.output_type == "error" or o.get("name") == "stderr" for o in cell.outputs):
            yield position, 0, f"জমা ফলে warning বা error আছে। কোড ঠিক করে {rerun}"
        if plots := list(shown_by(cell)).count(FIGURE):
            alt = alt_text(cell)
            following = "".join(after.source for after in cells[position + 1 :][:1])
            if plots > 1:
                yield position, 0, "এক cell-এ একটিই ছবি রাখুন।"
            if not BENGALI.search(alt):
                yield position, 0, "ছবিটির বাংলা বর্ণনা (mystnb: image: alt) নেই।"
            if not following.startswith('<p class="caption">'):
                yield position, 0, 'ছবিটির ঠিক পরে <p class="caption"> নেই।'


def lesson_faults(lesson: Lesson) -> Iterator[Fault]:
    pair = Pair(lesson)
    if pair.text is None or pair.stored is None:
        present = lesson.notebook if pair.stored else lesson.text
        yield Fault(present, 1, "এর জোড়ার ফাইলটি নেই। make fix চালান।")
        return
    out_of_step = f"এই ফাইল আর {lesson.notebook.name} মিলছে না। make fix চালান।"
    if pair.newer_text() != pair.text or pair.changes_results(pair.text):
        yield Fault(lesson.text, pair.first_difference(pair.text), out_of_step)
        return
    notebook = pair.notebook_for(pair.text, run=False)
    if notebook_text(notebook) != read_text(lesson.notebook):
        yield Fault(lesson.text, pair.first_difference(pair.text), out_of_step)
    cells, lines = plain(notebook).cells, parse(pair.text, lesson.text).lines
    findings = [*_passages(cells, lesson), *_figures(cells, lines), *_outputs(cells, lesson)]
    for position, offset, message in [
        *findings,
        *(form_faults(cells, adds_to_recipe=lesson.folder != INSIDE) if lesson.is_chapter else ()),
    ]:
        line = lines[position] + line_at(cells[position].source, offset) - 1
        yield Fault(lesson.text, line, message)
