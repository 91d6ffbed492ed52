"""Keep what grading needs of each released edition of an assignment.

One file for each assignment, in `editions/` beside the sources, lists its editions from the
oldest. A cell that several editions share is stored once, under the digest of its content.
A visible check that marked wrongly gains a `mended` text, which is run in its place. Of the prose,
only digests are kept.
"""

import hashlib
import json
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
from nbformat import NotebookNode

from instructor.grader.files import replace_file
from instructor.grader.solutions import EXPLANATION, is_explanation
from instructor.grader.wording import wording_of

FORMAT = 1


class Edition(NamedTuple):
    stamp: str  # what its students' notebooks carry; empty if released before there were stamps
    source: NotebookNode


def stamp_of(source: NotebookNode) -> str:
    """Name a source's edition. Prose, solutions and outputs do not affect the name."""
    return _digest([_essentials(cell) for cell in source.cells if _matters(cell)])


def read_editions(path: Path) -> list[Edition]:
    archive = _read(path)
    return [
        Edition(stamp, _notebook([archive["cells"][key] for key in keys.split()]))
        for stamp, keys in archive["editions"].items()
    ]


def read_wording(path: Path) -> set[str]:
    return set(_read(path).get("wording", "").split())


def keep_edition(path: Path, edition: Edition) -> None:
    """Add an edition to the archive, as its newest."""
    archive = _read(path)
    cells = [_essentials(cell) for cell in edition.source.cells if _matters(cell)]
    archive["cells"] |= {_digest(cell): cell for cell in cells}
    archive["editions"].pop(edition.stamp, None)
    archive["editions"][edition.stamp] = " ".join(map(_digest, cells))
    archive["wording"] = " ".join(sorted(read_wording(path) | wording_of(edition.source)))
    path.parent.mkdir(exist_ok=True)
    replace_file(path, _one_entry_a_line(archive).encode())


def _read(path: Path) -> dict[str, Any]:
    if not path.exists():
        return {"format": FORMAT, "editions": {}, "cells": {}}
    archive: dict[str, Any] = json.loads(path.read_bytes())
    if archive["format"] != FORMAT:
        raise ValueError(f"format {archive['format']}")
    return archive


def _one_entry_a_line(archive: dict[str, Any]) -> str:
    def table(name: str) -> str:
        rows = (
            f'  "{key}": {json.dumps(value, ensure_ascii=False)}'
            for key, value in archive[name].items()
        )
        return f' "{name}": {{\n' + ",\n".join(rows) + "\n }"

    wording = f' "wording": "{archive["wording"]}"'
    return f'{{\n "format": {FORMAT},\n{table("editions")},\n{table("cells")},\n{wording}\n}}\n'


def _matters(cell: NotebookNode) -> bool:
    return "nbgrader" in cell.metadata or not is_explanation(cell)


def _essentials(cell: NotebookNode) -> dict[str, Any]:
    grading = cell.metadata.get("nbgrader", {})
    is_given = cell.cell_type == "code" and not grading.get("solution")
    essentials = {
        # A notebook older than nbformat 4.5 has no IDs.
        "id": grading.get("grade_id") or cell.get("id", ""),
        "type": cell.cell_type,
        "flags": [flag for flag in ("grade", "locked", "solution", "task") if grading.get(flag)],
        "points": grading.get("points"),
        "plain": not grading.get("grade_id"),
        "withheld": is_explanation(cell),
        "code": cell.source if is_given else "",
    }
    return {key: value for key, value in essentials.items() if value}


def _notebook(cells: list[dict[str, Any]]) -> NotebookNode:
    notebook = nbformat.v4.new_notebook()
    notebook.cells = [nbformat.from_dict(_cell(essentials)) for essentials in cells]
    return notebook


def _cell(essentials: dict[str, Any]) -> dict[str, Any]:
    name = essentials.get("id", "")
    metadata: dict[str, Any] = {"tags": [EXPLANATION] if essentials.get("withheld") else []}
    if "mended" in essentials:
        metadata["mended"] = essentials["mended"]
    if not essentials.get("plain"):
        flags = dict.fromkeys(essentials.get("flags", []), True)
        metadata["nbgrader"] = {"grade_id": name, "points": essentials.get("points", 0), **flags}
    return {
        "id": name,
        "cell_type": essentials["type"],
        "metadata": metadata,
        "source": essentials.get("code", ""),
        "outputs": [],
    }


def _digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:10]
