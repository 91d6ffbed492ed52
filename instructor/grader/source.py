"""Name an assignment's source without loading it, which a regrade need not do."""

import hashlib
import sys
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from instructor.grader.command_line import SOURCE_FOLDER, UsageError
from instructor.grader.ids import PACKAGE_FOLDER
from instructor.grader.notebook import digest, parse_notebook

LIBRARIES = ["numpy", "pandas", "scikit-learn", "scipy"]


class Source(NamedTuple):
    name: str
    folder: Path = SOURCE_FOLDER
    latest: bool | None = None  # mark earlier editions' hand-ins against it; None is as last time

    @property
    def path(self) -> Path:
        path = self.folder / f"{self.name}.ipynb"
        if not path.is_file():
            known = ", ".join(assignment_names(self.folder)) or "কিছুই না"
            raise UsageError(f"{self.folder}-এ {self.name} নামে কোনো অনুশীলনী নেই। আছে: {known}")
        return path

    @property
    def released_ids(self) -> list[str]:
        notebook = parse_notebook(self.path.read_bytes())
        return notebook.typed_ids if notebook else []

    def fingerprint(self) -> str:
        """Name all that a mark depends on, apart from the hand-in and the limits."""
        code = [*PACKAGE_FOLDER.rglob("*.py"), *Path(__file__).parent.glob("*.py")]
        files = [self.path, archive_of(self.name, self.folder), *sorted(code)]
        content = hashlib.sha256(b"".join(path.read_bytes() for path in files if path.exists()))
        versions = [sys.version, *map(metadata.version, LIBRARIES)]
        return digest([self.name, self.latest, content.hexdigest(), versions])


def assignment_names(folder: Path = SOURCE_FOLDER) -> list[str]:
    return sorted(path.stem for path in folder.glob("*.ipynb"))


def archive_of(name: str, folder: Path) -> Path:
    return folder / "editions" / f"{name}.json"
