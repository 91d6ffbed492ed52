"""The grade sheet: a CSV file that Excel opens, and in which the instructor also writes."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from instructor.grader.command_line import UsageError
from instructor.grader.entries import Entry
from instructor.grader.ids import grouped, names_a_student, refuse_if_rounded
from instructor.grader.record import Record
from instructor.grader.row import Grade
from instructor.grader.spreadsheet import (
    Cells,
    Dialect,
    as_csv,
    as_text,
    read_table,
    refuse_newer_workbook,
    write_with_backup,
)
from instructor.grader.typed_marks import is_typed_in, typed_marks

MAX_ANSWER = 30_000  # an Excel cell holds 32,767 characters
BEFORE_TASKS = ["student_id", "score", "max_score"]
AFTER_TASKS = [
    *("status", "written", "written_max", "adjustment", "total", "comment", "written_answer"),
    *("note", "name", "correct_id", "file", "assignment", "record"),
]
NEEDED = {"file", "assignment", "written", "comment"}
# What Bengali becomes when the sheet is saved in a Western code page.
LOST_LETTERS = re.compile(r"\?{4}|\?\? \?\?")


class Sheet(NamedTuple):
    assignment: str
    entries: list[Entry]
    header: list[str]
    dialect: Dialect


def read_sheet(path: Path, tasks: Collection[str] = ()) -> Sheet:
    """Read a sheet of any version, and refuse it if a typed mark makes no sense."""
    header, rows, dialect = read_table(path, "assignment")
    if header and not set(header) >= NEEDED:
        raise UsageError(
            f"{path} এই grader-এর sheet নয়, অথবা এর প্রথম সারির শিরোনাম বদলানো বা মোছা হয়েছে।"
        )
    if header:
        refuse_newer_workbook(path)
    columns = [name for name in header if name in tasks or re.fullmatch(r"task\d+", name)]
    entries = [Entry(row, path, columns) for row in rows]
    names = sorted({entry.text("assignment") for entry in entries} - {""})
    if len(names) > 1:
        raise UsageError(f"{path}-এ একাধিক অনুশীলনীর নম্বর মিশে আছে: {', '.join(names)}।")
    for entry in entries:
        _check(entry)
    for same in grouped(entries, lambda e: e.file and (e.file, e.text("record"))).values():
        if len(same) > 1:
            raise UsageError(
                f"{same[0].label}: এই ফাইলের সারি দুবার আছে। একটি মুছুন, অথবা সেটি অন্য কারও "
                "জন্য কপি করা হলে তার file ঘরটি ফাঁকা করুন।"
            )
    return Sheet("".join(names), entries, header, dialect)


def _check(entry: Entry) -> None:
    typed_marks(entry)
    refuse_if_rounded(entry.student_id, entry.sheet)
    for column in ["comment", *own_columns(entry)]:
        if (text := entry.text(column)).isascii() and LOST_LETTERS.search(text):
            raise UsageError(
                f"{entry.label}: save করার সময় {column} কলামের বাংলা লেখা নষ্ট হয়ে «{text[:20]}» "
                "হয়ে গেছে। এমন ঘরগুলো আবার লিখে «CSV UTF-8» হিসেবে save করুন।"
            )


def own_columns(entry: Entry) -> list[str]:
    """The columns that the instructor added."""
    ours = {*BEFORE_TASKS, *AFTER_TASKS, *entry.task_scores, *entry.task_columns}
    return [column for column in entry.row if column not in ours]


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
    is_corrected = bool(entry and entry.text("correct_id"))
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
        numbers = _of_absent_student(entry, grade) if entry else {}
    record = _record(grade, is_corrected, grade.total if numbers.get("total") is not None else None)
    return {
        **kept,
        **numbers,
        "student_id": as_text(grade.student_id),
        "status": grade.status,
        "written_answer": as_text(grade.answer[:MAX_ANSWER]),
        "note": grade.note,
        "name": "" if LOST_LETTERS.search(grade.name) else as_text(grade.name),
        "correct_id": as_text(grade.student_id) if is_corrected else "",
        "file": as_text(grade.file),
        "assignment": assignment,
        "record": record.as_cell(),
    }


def _of_absent_student(entry: Entry, grade: Grade) -> Cells:
    """Keep the typed cells, and make them add up, so that a later edit of any of them counts."""
    score, is_a_word = entry.number("score"), entry.text("total") and entry.number("total") is None
    if is_a_word or not names_a_student(grade.student_id):
        return {}
    if not entry.has_own_total:
        return {"total": grade.total if score is not None or is_typed_in(entry) else None}
    if not entry.text("score"):
        return {"score": grade.score, "total": grade.total}
    adjustment = grade.marks.adjustment + grade.score - (score or 0)
    return {"adjustment": adjustment or None, "total": grade.total}


def _record(grade: Grade, is_corrected: bool, total: float | None) -> Record:
    return Record(
        id=grade.student_id,
        claimed=grade.claimed,
        is_corrected=is_corrected,
        former=grade.former,
        work=grade.work,
        answer=grade.answer_digest,
        account=grade.account,
        page=grade.page,
        tasks=grade.tasks,
        written=grade.marks.written,
        adjustment=grade.marks.adjustment,
        total=total,
        earlier=grade.marks.earlier,
    )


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
