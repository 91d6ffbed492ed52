"""Tell whether a notebook was edited after a program wrote it. File times cannot."""

import hashlib
import json
from typing import Any

from nbformat import NotebookNode

# What editors note in a cell that is only viewed or run.
INCIDENTAL = {"cellView", "collapsed", "editable", "execution", "jupyter", "scrolled", "trusted"}


def authored_metadata(cell: NotebookNode) -> dict[str, Any]:
    return {
        key: value
        for key, value in sorted(cell.metadata.items())
        if key not in INCIDENTAL and value not in ([], {}, {"slide_type": ""})
    }


def digest(cells: list[NotebookNode]) -> str:
    """Name what was written in the cells. Outputs do not affect the name."""
    written = [(cell.cell_type, cell.source, authored_metadata(cell)) for cell in cells]
    return hashlib.sha256(json.dumps(written, sort_keys=True).encode()).hexdigest()[:12]


def sealed(notebook: NotebookNode) -> NotebookNode:
    notebook.metadata["seal"] = digest(notebook.cells)
    return notebook


def is_edited(notebook: NotebookNode) -> bool:
    return notebook.metadata.get("seal") != digest(notebook.cells)
