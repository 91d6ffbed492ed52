"""The grade sheet: a CSV file that Excel opens, and in which the instructor also writes."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from instructor.grader.command_line import UsageError
from instructor.grader.entries import Entry, Marks, Record
from instructor.grader.ids import grouped, id_key, name_key, participant_in
from instructor.grader.notes import SHEET_NOTES, in_bengali
from instructor.grader.spreadsheet import (
    Cells,
    Dialect,
    as_csv,
    as_text,
    read_table,
    write_with_backup,
)

MAX_ANSWER = 30_000  # an Excel cell holds 32,767 characters
BEFORE_TASKS = ["student_id", "score", "max_score"]
AFTER_TASKS = [
    *("status", "written", "written_max", "adjustment", "total", "comment", "written_answer"),
    *("note", "name", "correct_id", "file", "assignment", "record"),
]
NEEDED = {"file", "assignment", "written", "comment"}


class Sheet(NamedTuple):
    assignment: str
    entries: list[Entry]
    header: list[str]
    dialect: Dialect


@dataclass
class Grade:
    """One row to be written."""

    student_id: str
    entry: Entry | None = None  # the row as it was
    file: str = ""
    name: str = ""
    account: str = ""
    work: str = ""
    page: str = ""
    tasks: dict[str, float] = field(default_factory=dict)
    score: float = 0
    max_score: float | None = None
    written_max: float | None = None
    answer: str = ""
    answer_digest: str = ""
    marks: Marks = field(default_factory=Marks)
    problems: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # notes that set no status

    @property
    def awaits_mark(self) -> bool:
        return bool(self.answer) and self.marks.written is None

    @property
    def total(self) -> float | None:
        """None while it is not final."""
        if self.awaits_mark or ("grader_error" in self.problems and not self.entry):
            return None
        return max(0, self.score + (self.marks.written or 0) + self.marks.adjustment)

    @property
    def full_marks(self) -> float:
        return (self.max_score or 0) + (self.written_max or 0)

    @property
    def comment(self) -> str:
        return self.entry.text("comment") if self.entry else ""

    @property
    def status(self) -> str:
        return " ".join(self.problems) or "ok"

    @property
    def warning(self) -> str:
        parts = [SHEET_NOTES[problem] for problem in self.problems]
        if self.marks.earlier:
            parts.append(f"আগে ছিল: {self.marks.earlier}।")
        if moved := self.marks.moved:
            parts.append(f"হাতে বদলানো নম্বরের তফাত ({in_bengali(moved)}) adjustment-এ রাখা হলো।")
        return " ".join(parts)

    @property
    def note(self) -> str:
        return " ".join([self.warning, *self.remarks]).strip()

    @property
    def participant(self) -> str:
        return participant_in(self.account)


def best_of(grades: list[Grade]) -> Grade:
    """Choose the one that counts among a student's rows. One that is not final holds up the rest."""
    return max(grades, key=lambda grade: (grade.total is None, grade.total or 0, bool(grade.file)))


def flag_repeated_ids(grades: list[Grade]) -> None:
    for same in grouped((g for g in grades if g.file), lambda g: id_key(g.student_id)).values():
        accounts = {grade.participant for grade in same} - {""}
        names = {name_key(grade.name) for grade in same} - {()}
        problem = "id_shared" if len(accounts) > 1 or len(names) > 1 else "duplicate"
        for grade in same if len(same) > 1 else []:
            grade.problems.insert(0, problem)


def read_sheet(path: Path, tasks: Collection[str] = ()) -> Sheet:
    """Read a sheet of any version, and refuse it if a typed mark makes no sense."""
    header, rows, dialect = read_table(path, "assignment")
    if header and not set(header) >= NEEDED:
        raise UsageError(f"{path} এই grader-এর sheet নয়, বা এর কোনো কলাম মোছা হয়েছে।")
    columns = [name for name in header if name in tasks or re.fullmatch(r"task\d+", name)]
    entries = [Entry(row, path, columns) for row in rows]
    names = sorted({entry.text("assignment") for entry in entries} - {""})
    if len(names) > 1:
        raise UsageError(f"{path}-এ একাধিক অনুশীলনীর নম্বর মিশে আছে: {', '.join(names)}।")
    for entry in entries:
        entry.marks(entry.last_score)
    return Sheet("".join(names), entries, header, dialect)


def write_sheet(path: Path, assignment: str, grades: list[Grade], before: Sheet) -> None:
    tasks = list({task: None for grade in grades for task in grade.tasks})
    rows = [_cells(grade, assignment) for grade in grades]
    header = dict.fromkeys(
        [*BEFORE_TASKS, *sorted(tasks, key=_natural), *AFTER_TASKS, *before.header]
    )
    write_with_backup(path, as_csv(header, rows, before.dialect))


def _natural(task: str) -> list[str]:
    return [part.zfill(9) if part.isdecimal() else part for part in re.split(r"(\d+)", task)]


def _cells(grade: Grade, assignment: str) -> Cells:
    entry, marks = grade.entry, grade.marks
    record = Record(
        *(grade.student_id, grade.work, grade.answer_digest, grade.account, grade.page),
        *(grade.tasks, marks.written, marks.adjustment, grade.total, marks.earlier),
    )
    numbers: Cells = {
        "score": grade.score,
        "max_score": grade.max_score,
        **grade.tasks,
        "written": marks.written,
        "written_max": grade.written_max,
        "adjustment": marks.adjustment or None,
        "total": grade.total,
    }
    kept = dict(entry.row) if entry else {}
    if grade.file:
        kept |= dict.fromkeys(entry.task_columns if entry else [], "")
    else:
        numbers = _of_absent_student(grade, numbers)
    return {
        **kept,
        **numbers,
        "student_id": as_text(grade.student_id),
        "status": grade.status,
        "written_answer": as_text(grade.answer[:MAX_ANSWER]),
        "note": grade.note,
        "name": kept.get("name") or as_text(grade.name),
        "file": as_text(grade.file),
        "assignment": assignment,
        "record": record.as_cell(),
    }


def _of_absent_student(grade: Grade, numbers: Cells) -> Cells:
    """Leave the cells as they were typed, but for a total that can be worked out."""
    entry = grade.entry
    if entry is None or not (entry.is_typed_in or entry.last_score):
        return {}
    is_a_word = entry.text("total") and entry.number("total") is None
    return {} if is_a_word else {name: numbers[name] for name in ("adjustment", "total")}


def sheets_in(path: Path) -> list[Path]:
    """Return the path itself or, if it is a folder, the grade sheets in it."""
    if not path.is_dir():
        return [path]
    found = [
        file
        for file in sorted(path.glob("*.csv"))
        if b"written_answer" in file.read_bytes()[:4096].replace(b"\0", b"")
    ]
    if not found:
        raise UsageError(f"{path} ফোল্ডারে grader-এর কোনো sheet নেই।")
    return found
