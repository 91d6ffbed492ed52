"""A row of a grade sheet as the instructor left it."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from instructor.grader.command_line import UsageError
from instructor.grader.first_release import record_in_page
from instructor.grader.hand_ins import id_in
from instructor.grader.ids import before_excel, id_key
from instructor.grader.record import Record
from instructor.grader.spreadsheet import Row, from_text, number_in, shown


def feedback_folder(sheet: Path) -> Path:
    return sheet.with_name(f"{sheet.stem}_feedback")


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
        if self.file and not {"record", "adjustment"} & set(self.row):
            return record_in_page(feedback_folder(self.sheet), self.file, self.task_columns)
        record = Record.from_cell(self.text("record"))
        # A row that was copied for an absent student still holds its original's record.
        return None if record and record.tasks and not self.file else record

    @property
    def student_id(self) -> str:
        record = self.record or Record()
        if corrected := self.text("correct_id"):
            return before_excel(corrected, record.id if record.is_corrected else "")
        if self.file:
            return record.id or id_in(self.file)
        return before_excel(self.text("student_id"), record.id)

    @property
    def is_version_1(self) -> bool:
        return not self.text("record")

    @property
    def typed_over_id(self) -> str:
        """What `student_id` was changed to, which counts for nothing in a row with a file."""
        if not (self.record and self.file):
            return ""
        typed = before_excel(self.text("student_id"), self.record.id)
        return "" if id_key(typed) in {id_key(self.student_id), id_key(self.record.id)} else typed

    @property
    def label(self) -> str:
        return f"{self.sheet}, {self.file or self.student_id}"

    def has(self, status: str) -> bool:
        return status in self.text("status").split()

    def number(self, column: str) -> float | None:
        """A row without a file may say "absent" in place of a mark."""
        text = self.text(column)
        number = number_in(text)
        if number is None and text and (self.file or re.search(r"\d", text)):
            raise UsageError(f"{self.label}: {column} কলামে শুধু সংখ্যা চাই, আছে «{text}»।")
        return number

    @property
    def written(self) -> float | None:
        text, most = self.text("written"), self.number("written_max")
        mark = number_in(text) if self.file else self.number("written")
        if text and self.file and (mark is None or mark < 0 or (most is not None and mark > most)):
            raise UsageError(
                f"{self.label}: written কলামে 0 থেকে {shown(most or 0)}-এর মধ্যে একটি সংখ্যা চাই, "
                f"আছে «{text}»। বাড়তি নম্বর বা জরিমানা লিখুন adjustment কলামে।"
            )
        return mark

    @property
    def adjustment(self) -> float:
        if self.record and "adjustment" not in self.row:  # the whole column was deleted
            return self.record.adjustment
        return self.number("adjustment") or 0

    @property
    def task_scores(self) -> dict[str, float]:
        known = self.record.tasks if self.record else {}
        typed = {task: self.number(task) for task in known or self.task_columns}
        return known | {task: score for task, score in typed.items() if score is not None}

    @property
    def has_own_total(self) -> bool:
        """Whether a row without a file has a total that the grader did not work out."""
        ours = self.record.total if self.record else None
        return bool(self.text("total")) and (ours is None or self.number("total") != round(ours, 4))

    @property
    def last_score(self) -> float:
        """The marks for the code, as far as the row alone can tell."""
        if self.record and self.record.tasks:
            return sum(self.record.tasks.values())
        if not self.file and self.has_own_total and (total := self.number("total")) is not None:
            return total - (self.written or 0) - self.adjustment
        score = self.number("score")
        return sum(self.task_scores.values()) if score is None else score
