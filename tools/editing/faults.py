"""A fault in the course's text, with its place."""

from pathlib import Path
from typing import NamedTuple


class Fault(NamedTuple):
    path: Path
    line: int
    message: str

    def describe(self, root: Path) -> str:
        return f"{self.path.relative_to(root).as_posix()}:{self.line}: {self.message}"


class Refusal(Exception):
    """A fault that stops the work on one file, which is left as it was."""

    def __init__(self, path: Path, line: int, message: str) -> None:
        super().__init__(message)
        self.fault = Fault(path, line, message)


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
