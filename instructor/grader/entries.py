"""A row of a grade sheet as the instructor left it, and which marks in it were typed by hand."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from instructor.grader.command_line import UsageError
from instructor.grader.hand_ins import id_in
from instructor.grader.ids import before_excel
from instructor.grader.spreadsheet import Row, from_text, number_in, shown

RECORD_VERSION = 2  # version 1 of the sheet has no record
MARK_COLUMNS = ("score", "written", "adjustment", "total")


@dataclass(frozen=True)
class Record:
    """What the grader last wrote in a row. It travels in the row, so sorting or mailing is safe."""

    id: str = ""  # exactly; Excel may rewrite `student_id`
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
        kept = {name: value for name, value in vars(self).items() if value not in ("", None, {})}
        return json.dumps({"v": RECORD_VERSION} | kept, ensure_ascii=False)

    @classmethod
    def from_cell(cls, cell: str) -> "Record | None":
        try:
            stored = json.loads(cell)
            return cls(**stored) if stored.pop("v") == RECORD_VERSION else None
        except (ValueError, LookupError, TypeError, AttributeError):
            return None


class Marks(NamedTuple):
    written: float | None = None
    adjustment: float = 0
    moved: float = 0  # the part of `adjustment` that was typed over a score or the total
    earlier: str = ""  # marks that the instructor should compare with the new ones


@dataclass(frozen=True, eq=False)
class Entry:
    row: Row
    sheet: Path
    task_columns: list[str]

    def text(self, column: str) -> str:
        return from_text(self.row.get(column, "").strip())

    @property
    def file(self) -> str:
        return from_text(self.row["file"])

    @cached_property
    def record(self) -> Record | None:
        record = Record.from_cell(self.text("record"))
        # A row that was copied for an absent student still holds its original's record.
        return None if record and record.tasks and not self.file else record

    @property
    def student_id(self) -> str:
        known = self.record.id if self.record else ""
        if corrected := self.text("correct_id"):
            return before_excel(corrected, known)
        if self.file:
            return known or id_in(self.file)
        return before_excel(self.text("student_id"), known)

    @property
    def has_id(self) -> bool:
        return self.record is not None and not self.has("id_missing")

    @property
    def label(self) -> str:
        return f"{self.sheet}, {self.file or self.student_id}"

    def has(self, status: str) -> bool:
        return status in self.text("status").split()

    def number(self, column: str) -> float | None:
        """A row without a file may say "absent" in place of a mark."""
        number = number_in(self.text(column))
        if number is None and self.text(column) and self.file:
            raise UsageError(f"{self.label}: {column} কলামে সংখ্যা চাই, আছে «{self.text(column)}»।")
        return number

    @property
    def task_scores(self) -> dict[str, float]:
        known = self.record.tasks if self.record else {}
        typed = {task: self.number(task) for task in known or self.task_columns}
        return known | {task: score for task, score in typed.items() if score is not None}

    @property
    def last_score(self) -> float:
        """The marks for the code, as far as the row alone can tell."""
        if self.record and self.record.tasks:
            return sum(self.record.tasks.values())
        score = self.number("score")
        return sum(self.task_scores.values()) if score is None else score

    @property
    def is_typed_in(self) -> bool:
        marks = self.marks(self.last_score)
        return marks.written is not None or bool(marks.adjustment or self.text("comment"))

    def marks(self, score: float) -> Marks:
        """Return the typed marks, for a row whose code now earns `score`."""
        written, adjustment = self._written(), self.number("adjustment") or 0
        if self.record and self.record.tasks:
            moved = self._typed_over_score(self.record, score, adjustment)
            is_unsure = bool(adjustment + moved) and _differ(score, self.last_score)
        else:
            moved, is_unsure = self._typed_without_record(score)
        so_far = self.last_score + (written or 0) + adjustment + moved
        extra = self._typed_over_total(so_far)
        if extra and moved:
            raise self._disagreement("total", "score")
        if extra > 0 and written is None and self.text("written_answer"):
            written = min(extra, self.number("written_max") or 0)
            extra -= written
        earlier = self.record.earlier if self.record and self.has("score_changed") else ""
        if is_unsure or self._is_total_unexplained():
            earlier = ", ".join(f"{c} {self.text(c)}" for c in MARK_COLUMNS if self.text(c))
        return Marks(written, adjustment + moved + extra, moved + extra, earlier)

    def _written(self) -> float | None:
        text, most = self.text("written"), self.number("written_max")
        mark = number_in(text)
        if text and self.file and (mark is None or mark < 0 or (most is not None and mark > most)):
            raise UsageError(
                f"{self.label}: written কলামে 0 থেকে {shown(most or 0)}-এর মধ্যে একটি সংখ্যা চাই, "
                f"আছে «{text}»। বাড়তি নম্বর বা জরিমানা লিখুন adjustment কলামে।"
            )
        return mark

    def _typed_over_score(self, record: Record, score: float, adjustment: float) -> float:
        typed = [self.number("score"), sum(self.task_scores.values())]
        edited = [each for each in typed if each is not None and _differ(each, self.last_score)]
        if not edited or not _differ(edited[0], score):
            return 0
        if _differ(edited[0], edited[-1]):
            raise self._disagreement("score", "কাজের নম্বর")
        if _differ(adjustment, record.adjustment):
            raise self._disagreement("score", "adjustment")
        return edited[0] - self.last_score

    def _typed_without_record(self, score: float) -> tuple[float, bool]:
        """Nothing says what the grader wrote, so a doubt goes the student's way, and is flagged."""
        stated = self.last_score
        summed = sum(self.task_scores.values()) if self.task_scores else stated
        was_edited = _differ(stated, summed) and _differ(stated, score)
        kept = stated if was_edited else max(stated, summed, score)
        differs = _differ(stated, score) or _differ(summed, score)
        has_adjustment = bool(self.number("adjustment")) and _differ(stated, score)
        return kept - score, has_adjustment or (differs and bool(self.file or stated))

    def _typed_over_total(self, so_far: float) -> float:
        total = self.number("total")
        if total is None or not _differ(total, max(so_far, 0)):
            return 0
        if self.record:
            return total - so_far if _differ(total, self.record.total) else 0
        return 0 if self.file and self._may_be_stale(total) else total - so_far

    def _may_be_stale(self, total: float) -> bool:
        """Whether a total without a record may only be older than the marks beside it."""
        awaits_mark = self.text("written_answer") and not self.text("written")
        scores = (self.last_score, sum(self.task_scores.values()))
        most = self.number("written_max") or 0
        return not awaits_mark and any(0 <= total - score <= most for score in scores)

    def _is_total_unexplained(self) -> bool:
        total = self.number("total")
        if self.record or not self.file or total is None or not self._may_be_stale(total):
            return False
        typed = (self.number("written") or 0) + (self.number("adjustment") or 0)
        return _differ(total, self.last_score + typed)

    def _disagreement(self, first: str, second: str) -> UsageError:
        return UsageError(
            f"{self.label}: {first} আর {second} দুটিই হাতে বদলানো, তাই কোনটি গুনবে, বোঝা গেল না। "
            "একটি আগের মতো করে দিন; নম্বর বাড়ানো বা কমানোর জন্য শুধু adjustment লিখলেই চলে।"
        )


def _differ(first: float, second: float | None) -> bool:
    return second is None or abs(first - second) > 1e-3
