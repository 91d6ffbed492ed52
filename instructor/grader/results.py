"""What marking found in one hand-in, as plain data that can be kept between runs."""

from dataclasses import dataclass, field, replace
from typing import Any

from instructor.grader.worker import Outcome


@dataclass(frozen=True)
class CellReport:
    """What the student may be told about one cell. It never holds a hidden test."""

    kind: str  # "student", "given", "visible" or "hidden"
    task: str
    code: str
    outcome: Outcome
    score: float = 0
    points: float = 0


@dataclass
class Result:
    # Those of the edition that it was marked against.
    task_points: dict[str, float]
    written_points: float
    problems: list[str] = field(default_factory=list)
    cells: list[CellReport] = field(default_factory=list)
    written_answer: str = ""
    is_earlier_edition: bool = False
    keeps_practice_id: bool = False
    answers: dict[str, str] = field(default_factory=dict)  # a digest for each attempted task
    as_in_source: list[str] = field(default_factory=list)  # tasks, and "written"

    def score(self, task: str | None = None) -> float:
        return sum(cell.score for cell in self.cells if task in (None, cell.task))

    @property
    def is_attempted(self) -> bool:
        return bool(self.answers or self.written_answer or self.score())

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Result":
        cells = [
            CellReport(**cell | {"outcome": Outcome(**cell["outcome"])}) for cell in stored["cells"]
        ]
        return replace(cls(**stored), cells=cells)
