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


class Source(NamedTuple):
    cells: list[NotebookNode]
    lines: list[int]  # where each cell's content starts in the text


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
