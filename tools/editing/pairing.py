"""Bring a lesson's text and its notebook in step, without losing an edit to either.

Jupytext's own sync trusts file times, which a clone resets. Here the notebook records a digest
of each side as it was when they last agreed, so the side that was edited is known.
"""

import ast
import subprocess
import sys
from copy import deepcopy
from difflib import SequenceMatcher
from itertools import count, zip_longest
from typing import Literal

from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode, v4

from instructor.grader.repository import configured_repository
from instructor.grader.seal import digest, is_edited, sealed
from tools import ROOT
from tools.dressing import ADDED, dressed, dressed_chapter, plain
from tools.editing.faults import Refusal
from tools.editing.files import read_notebook, read_text
from tools.editing.normalising import normalised
from tools.editing.sources import KERNEL, as_text, parse, reworded
from tools.lessons import Lesson, find_lessons
from tools.running import LANGUAGE, execute

Side = Literal["text", "notebook"]
CHOOSE = "দুটিকে হাতে মিলিয়ে নিন, অথবা একটি রাখুন: make fix ONLY={}/{} KEEP=text (বা `KEEP=notebook`)।"


class Pair:
    """A lesson's two files as they stand. Nothing here writes."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.text = normalised(read_text(lesson.text)) if lesson.text.exists() else None
        self.stored = read_notebook(lesson.notebook) if lesson.notebook.exists() else None
        self.earlier = plain(self.stored).cells if self.stored else []

    def cells(self, text: str) -> list[NotebookNode]:
        return parse(text, self.lesson.text).cells

    def notebook_as_text(self) -> str:
        text = normalised(as_text(self.earlier, keep_ids=self.lesson.is_assignment))
        written = [cell for cell in self.earlier if cell.source.strip() or cell.cell_type == "code"]
        kinds = [[cell.cell_type for cell in cells] for cells in (written, self.cells(text))]
        if kinds[0] != kinds[1] or any(cell.get("attachments") for cell in written):
            message = "কোনো cell-এ +++, খোলা ``` বা বসানো ছবি আছে, যা লেখার ফাইলে রাখা যায় না।"
            raise Refusal(self.lesson.notebook, 1, message)
        return text

    def newer_text(self, keep: Side | None = None) -> str:
        """Give the text that both files should hold."""
        if self.text is None or (self.stored and keep == "notebook"):
            return self.notebook_as_text()
        if self.stored is None or keep == "text" or not is_edited(self.stored):
            return self.text
        self._refuse_edits_to_added_cells(self.stored)
        theirs, ours = self.notebook_as_text(), digest(self.cells(self.text))
        if digest(self.cells(theirs)) == ours:
            return self.text
        if self.stored.metadata.get("text_seal") == ours:
            return reworded(self.text, theirs, self.lesson.text)
        message = f"এই ফাইল আর {self.lesson.notebook.name} দুটিই বদলেছে, তাই কোনোটিতে হাত দেওয়া হয়নি। "
        line = self.first_difference(self.text)
        raise Refusal(self.lesson.text, line, message + CHOOSE.format(*self.lesson[1:]))

    def first_difference(self, text: str) -> int:
        """Give the line of `text` at which it first departs from the notebook."""
        ours, theirs = parse(text, self.lesson.text), self.cells(self.notebook_as_text())
        for cell, line, other in zip(ours.cells, ours.lines, theirs, strict=False):
            if digest([cell]) != digest([other]):
                pairs = zip_longest(cell.source.split("\n"), other.source.split("\n"))
                return line + next((n for n, (a, b) in enumerate(pairs) if a != b), 0)
        return ours.lines[-1]

    def changes_results(self, text: str) -> bool:
        """Whether the stored outputs may be wrong for `text`. A comment or layout changes none."""
        versions = [self.earlier, self.cells(text), self.cells(self.text or text)]
        return len({tuple(map(_meaning, _code(cells))) for cells in versions}) > 1

    def notebook_for(self, text: str, *, run: bool) -> NotebookNode:
        """Give the notebook to store, with fresh outputs or with the earlier ones."""
        metadata = {"kernelspec": KERNEL, "language_info": LANGUAGE}
        lesson = v4.new_notebook(metadata=metadata | {"text_seal": digest(self.cells(text))})
        lesson.cells = self._identified(text)
        ran = self._run(lesson, text).cells if run else self.earlier
        for cell, result in zip(_code(lesson.cells), _code(ran), strict=True):
            cell.outputs, cell.execution_count = result.outputs, result.execution_count
        return sealed(self._dressed(lesson))

    def _dressed(self, lesson: NotebookNode) -> NotebookNode:
        if not self.lesson.is_chapter:
            return dressed(lesson)
        root, folder, name = self.lesson
        up, assignment = "../" * folder.count("/"), self.lesson.assignment_name
        links = {"এই অধ্যায়ের অনুশীলনী": f"{up}exercises/{assignment}.ipynb"}
        if not Lesson(root, "instructor/source", assignment).text.exists():
            links.clear()
        links["শব্দকোষ"] = f"{up}pages/glossary.ipynb"
        later = [
            other for other in find_lessons(root) if other.folder == folder and other.name > name
        ]
        if later:
            links["পরের অধ্যায়"] = later[0].notebook.name
        repository = configured_repository(root)
        return dressed_chapter(lesson, links, repository.archive if repository else "")

    def _refuse_edits_to_added_cells(self, stored: NotebookNode) -> None:
        added = {cell.id: cell.source for cell in self._dressed(v4.new_notebook()).cells}
        for cell in stored.cells:
            if cell.get("id") in ADDED and cell.source != added.get(cell.id):
                message = (
                    f"{cell.id} cell-টি make fix নিজে লেখে। আপনার লেখা অন্য cell-এ সরিয়ে এটি মুছে দিন।"
                )
                lines = read_text(self.lesson.notebook).partition(f'"id": "{cell.id}"')[0]
                raise Refusal(self.lesson.notebook, lines.count("\n") + 1, message)

    def _identified(self, text: str) -> list[NotebookNode]:
        """Give each cell the ID that the text names, or else the one that it had."""
        cells, lines = parse(text, self.lesson.text)
        before, after = ([cell.source for cell in side] for side in (self.earlier, cells))
        inherited = {
            new: self.earlier[old].get("id")
            for _, *span in SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
            for old, new in zip(range(*span[:2]), range(*span[2:]), strict=False)
        }
        named = [
            cell.metadata.pop("id", None) or cell.metadata.get("nbgrader", {}).get("grade_id")
            for cell in cells
        ]
        taken = {*named, *inherited.values()}
        unused = (name for n in count(1) if (name := f"cell-{n}") not in taken)
        for position, (cell, name) in enumerate(zip(cells, named, strict=True)):
            if name and name in named[:position]:
                raise Refusal(self.lesson.text, lines[position], f"{name} ID-টি দুবার আছে।")
            former = inherited.get(position)
            cell.id = name or (former if former and former not in named else next(unused))
        return cells

    def _run(self, lesson: NotebookNode, text: str) -> NotebookNode:
        try:
            return execute(deepcopy(lesson))
        except CellExecutionError as error:
            cells = zip(*parse(text, self.lesson.text), strict=True)
            failed = (n for c, n in cells if f"-\n{c.source}\n-" in str(error) and _code([c]))
            message = f"cell-টি চলেনি, তাই কিছু লেখা হয়নি। {error.ename}: {error.evalue}"
            raise Refusal(self.lesson.text, next(failed, 1), message) from None

    def with_code_formatted(self, text: str) -> str:
        """Let ruff lay out each code cell that is not on both sides."""
        settled = {cell.source for cell in self.earlier}
        settled &= {cell.source for cell in self.cells(self.text or text)}
        for code in {cell.source for cell in _code(self.cells(text))} - settled:
            command = [sys.executable, "-m", "ruff", "format", "--stdin-filename=cell.py"]
            ruff = subprocess.run(command, input=code.encode(), capture_output=True, cwd=ROOT)
            if code and not ruff.returncode:
                text = text.replace(f"\n{code}\n```", f"\n{ruff.stdout.decode().rstrip()}\n```")
        return text


def _code(cells: list[NotebookNode]) -> list[NotebookNode]:
    return [cell for cell in cells if cell.cell_type == "code"]


def _meaning(cell: NotebookNode) -> str:
    try:
        return ast.dump(ast.parse(cell.source))
    except SyntaxError:  # such as one of IPython's magics
        return cell.source
