"""Write the grade sheet, keeping the cells and columns that the instructor added."""

import re
from pathlib import Path

from instructor.grader.entries import Entry
from instructor.grader.ids import names_a_student
from instructor.grader.record import Record
from instructor.grader.row import Grade
from instructor.grader.sheet import AFTER_TASKS, BEFORE_TASKS, LOST_LETTERS, MAX_ANSWER, Sheet
from instructor.grader.source import Source
from instructor.grader.spreadsheet import (
    Cells,
    as_csv,
    as_text,
    write_with_backup,
)
from instructor.grader.typed_marks import is_typed_in


def write_sheet(path: Path, source: Source, grades: list[Grade], before: Sheet) -> None:
    tasks = list({task: None for grade in grades for task in grade.tasks})
    rows = [_cells(grade, source) for grade in grades]
    header = dict.fromkeys(
        [*BEFORE_TASKS, *sorted(tasks, key=_natural), *AFTER_TASKS, *before.header]
    )
    write_with_backup(path, as_csv(header, rows, before.dialect))


def _natural(task: str) -> list[str]:
    return [part.zfill(9) if part.isdecimal() else part for part in re.split(r"(\d+)", task)]


def _cells(grade: Grade, source: Source) -> Cells:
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
    total = grade.total if numbers.get("total") is not None else None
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
        "assignment": source.name,
        "record": _record(grade, source, is_corrected, total).as_cell(),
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


def _record(grade: Grade, source: Source, is_corrected: bool, total: float | None) -> Record:
    return Record(
        id=grade.student_id,
        claimed=grade.claimed,
        is_corrected=is_corrected,
        is_by_latest=bool(source.latest),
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
