"""The sheet's `record` column, by which an edit is told from a new result."""

import json
from dataclasses import dataclass, field

RECORD_VERSION = 2  # version 1 of the sheet has no record


@dataclass(frozen=True)
class Record:
    """What the grader last wrote in a row. It travels in the row, so sorting or mailing is safe."""

    id: str = ""  # exactly; Excel may rewrite `student_id`
    claimed: str = ""  # the hand-in's own ID, if that was put right
    is_corrected: bool = False  # by `correct_id`
    is_by_latest: bool = False  # `--latest` was given, and holds for later runs
    former: str = ""  # the ID that the row had before a file was renamed
    work: str = ""
    answer: str = ""  # a digest of the written answer
    account: str = ""
    page: str = ""
    tasks: dict[str, float] = field(default_factory=dict)
    written: float | None = None
    adjustment: float = 0
    total: float | None = None
    earlier: str = ""  # the marks that `score_changed` asks to compare with

    def as_cell(self) -> str:
        blank = vars(Record())
        kept = {name: value for name, value in vars(self).items() if value != blank[name]}
        return json.dumps({"v": RECORD_VERSION} | kept)  # in ASCII, which any save keeps

    @classmethod
    def from_cell(cls, cell: str) -> "Record | None":
        try:
            stored = json.loads(cell)
            return cls(**stored) if stored.pop("v") == RECORD_VERSION else None
        except (ValueError, LookupError, TypeError, AttributeError):
            return None
