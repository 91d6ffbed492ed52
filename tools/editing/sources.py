"""Read and write the two forms of a lesson. Jupytext's MyST Markdown is the text's format."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import nbformat
from jupytext.myst import MystMetadataParsingError, myst_to_notebook, notebook_to_myst
from nbformat import NotebookNode, v4

from instructor.grader.seal import authored_metadata, digest
from tools.editing.faults import Refusal, line_at

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
CONFLICT_MARK = re.compile(r"^(?:<{7}|>{7}) ", re.MULTILINE)


class Source(NamedTuple):
    cells: list[NotebookNode]
    lines: list[int]  # where each cell's content starts in the text


def read_text(path: Path) -> str:
    content = path.read_bytes()
    try:
        text = content.decode("utf-8").replace("\r\n", "\n")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Refusal(path, line, "ফাইলটি UTF-8 নয়। UTF-8 হিসেবে save করুন।") from None
    if mark := CONFLICT_MARK.search(text):
        raise Refusal(path, line_at(text, mark.start()), "Git-এর merge conflict আগে মেটান।")
    return text


def read_notebook(path: Path) -> NotebookNode:
    try:
        return nbformat.reads(read_text(path), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        line = getattr(error.__cause__, "lineno", 1)
        raise Refusal(path, line, "ফাইলটি নোটবুক হিসেবে পড়া গেল না।") from None


def notebook_text(notebook: NotebookNode) -> str:
    return nbformat.writes(notebook) + "\n"


def write_if_changed(path: Path, text: str) -> bool:
    if path.exists() and path.read_bytes() == text.encode():
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.new")
    draft.write_bytes(text.encode())
    draft.replace(path)
    return True


def parse(text: str, path: Path) -> Source:
    try:
        notebook = myst_to_notebook(text, add_source_map=True)
    except (MystMetadataParsingError, nbformat.ValidationError, TypeError, ValueError) as error:
        line = re.search(r"at line (\d+)", str(error))
        message = f"cell-এর metadata পড়া গেল না: {' '.join(str(error).split())[:200]}"
        raise Refusal(path, int(line[1]) if line else 1, message) from None
    if not notebook.cells:
        raise Refusal(path, 1, "ফাইলটি ফাঁকা।")
    starts = [0, *(end.end() for end in re.finditer("\n", text))]
    lines = [
        line_at(text, max(text.find(cell.source, starts[line]), starts[line]))
        for cell, line in zip(notebook.cells, notebook.metadata.source_map, strict=True)
    ]
    return Source(notebook.cells, lines)


def as_text(cells: list[NotebookNode], *, keep_ids: bool) -> str:
    """MyST has no cell IDs, so one that nbgrader's metadata does not repeat goes in beside it."""
    notebook = v4.new_notebook(metadata={"kernelspec": KERNEL})
    for cell in cells:
        metadata = authored_metadata(cell)
        if keep_ids and "grade_id" not in metadata.get("nbgrader", {}):
            metadata = {"id": cell.id, **metadata}
        content = {"cell_type": cell.cell_type, "source": cell.source, "metadata": metadata}
        notebook.cells.append(nbformat.from_dict(content))
    return notebook_to_myst(notebook, default_lexer="ipython3")


def reworded(text: str, wanted: str, path: Path) -> str:
    """Give the cells of `wanted` in the layout of `text`, or `wanted` if more than words differ."""
    old, new = parse(text, path), parse(wanted, path).cells
    lines = text.split("\n")
    for before, line, after in reversed(list(zip(old.cells, old.lines, new, strict=False))):
        if before.source != after.source:
            lines[line - 1 : line + before.source.count("\n")] = [after.source]
    patched = "\n".join(lines)
    with suppress(Refusal):
        if digest(parse(patched, path).cells) == digest(new):
            return patched
    return wanted
