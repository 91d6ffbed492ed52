"""What the grader reads of a handed-in notebook. Stored outputs are never looked at."""

import hashlib
import json
import re
from typing import Any, NamedTuple

TYPED_ID = re.compile(r"""^STUDENT_ID\s*=\s*["'“‘]?([^"'”’#\n]*)""", re.M)
PRACTICE_ID = "practice"


class Cell(NamedTuple):
    cell_type: str
    source: str
    grade_id: str
    checksum: str  # nbgrader's, of the cell as it was released
    pictures: str  # a digest of those that Jupyter keeps beside the text


class Notebook(NamedTuple):
    assignment: str | None
    edition: str
    cells: tuple[Cell, ...]

    @property
    def typed_ids(self) -> list[str]:
        code = "\n".join(cell.source for cell in self.cells if cell.cell_type == "code")
        return [typed.strip() for typed in TYPED_ID.findall(code) if typed.strip()]


def parse_notebook(content: bytes) -> Notebook | None:
    try:
        stored = json.loads(content)
        metadata = stored.get("metadata", {})
        cells = tuple(map(_cell, stored["cells"]))
        return Notebook(metadata.get("assignment"), metadata.get("edition", ""), cells)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def _cell(stored: dict[str, Any]) -> Cell:
    metadata = stored.get("metadata", {})
    grading = metadata.get("nbgrader", {})
    # Colab keeps a cell's ID in its metadata.
    name = grading.get("grade_id") or stored.get("id") or metadata.get("id", "")
    # Half of a surrogate pair is valid JSON, but cannot be hashed or saved.
    source = "".join(stored["source"]).encode("utf-8", "replace").decode("utf-8")
    checksum, pictures = str(grading.get("checksum", "")), digest(stored.get("attachments") or {})
    return Cell(str(stored["cell_type"]), source, str(name), checksum, pictures)


def digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:16]
