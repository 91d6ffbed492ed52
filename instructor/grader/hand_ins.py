"""Find the files that a class handed in, and read one. Nothing here writes."""

import json
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from bazar_churn.exercises import student_seed
from instructor.grader.command_line import UsageError

SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx"}
# What browsers and file managers add to a name: "ID (1).ipynb", "ID.ipynb.ipynb".
NAME_SUFFIX = re.compile(r"(\s*\(\d+\)|\.ipynb)+$", re.I)


@dataclass(frozen=True)
class HandIn:
    path: Path
    is_duplicate: bool = False

    @property
    def file(self) -> str:
        # A name out of a zip may not be valid text; macOS decomposes some Bengali vowel signs.
        name = self.path.name.encode("utf-8", "backslashreplace").decode("utf-8")
        return unicodedata.normalize("NFC", name)

    @property
    def student_id(self) -> str:
        return NAME_SUFFIX.sub("", Path(self.file).stem).strip() or self.file

    @property
    def is_notebook(self) -> bool:
        return self.path.suffix.lower() == ".ipynb" and self.path.is_file()

    def read(self) -> NotebookNode:
        """Return the cells' text and IDs alone: stored outputs are never looked at."""
        stored = json.loads(self.path.read_bytes())
        cells = [
            {
                "cell_type": cell["cell_type"],
                "source": "".join(cell["source"]),
                "grade_id": str(
                    cell.get("metadata", {}).get("nbgrader", {}).get("grade_id")
                    or cell.get("id")
                    or cell.get("metadata", {}).get("id", "")  # where Colab keeps it
                ),
            }
            for cell in stored["cells"]
        ]
        metadata = stored.get("metadata", {})
        return nbformat.from_dict(
            {
                "assignment": metadata.get("assignment"),
                "edition": metadata.get("edition", ""),
                "cells": cells,
            }
        )


def find_hand_ins(folder: Path, ignore: set[Path]) -> list[HandIn]:
    """List every notebook, and any other file whose owner handed in no notebook."""
    if not folder.is_dir():
        raise UsageError(f"{folder} নামে কোনো ফোল্ডার নেই।")
    found = [
        HandIn(path)
        for path in sorted(folder.iterdir())
        if not path.name.startswith(".")
        and path.name.lower() not in SYSTEM_FILES
        and path.resolve() not in ignore
    ]
    notebooks = Counter(student_seed(item.student_id) for item in found if item.is_notebook)
    if not notebooks:
        raise UsageError(f"{folder}-এ কোনো .ipynb ফাইল নেই। zip হলে আগে খুলে নিন।")
    return [
        HandIn(item.path, is_duplicate=notebooks[student_seed(item.student_id)] > 1)
        for item in found
        if item.is_notebook or not notebooks[student_seed(item.student_id)]
    ]
