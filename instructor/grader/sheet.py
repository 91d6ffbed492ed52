"""Read the grade sheet: a CSV file that Excel opens, and in which the instructor also writes."""

import re
from collections.abc import Collection, Hashable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from instructor.grader.command_line import UsageError
from instructor.grader.entries import Entry
from instructor.grader.ids import grouped, id_key, refuse_if_rounded
from instructor.grader.record import Record
from instructor.grader.spreadsheet import (
    Dialect,
    Row,
    as_text,
    read_table,
    refuse_newer_workbook,
    shown,
)
from instructor.grader.typed_marks import typed_marks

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
    _refuse_if_shuffled(entries)
    for entry in entries:
        _check(entry)
    return Sheet("".join(names), _without_copies(entries), header, dialect)


def _refuse_if_shuffled(entries: list[Entry]) -> None:
    """Sorting only some columns parts the marks from their files."""
    ids = {id_key(entry.student_id) for entry in entries if entry.file}
    moved = [entry for entry in entries if id_key(entry.typed_over_id) in ids]
    if len(moved) > 1:
        raise UsageError(
            f"{moved[0].label}: এখানে আর অন্য কয়েকটি সারিতে student_id অন্যের সঙ্গে অদলবদল হয়েছে; "
            "সম্ভবত সব কলাম না ধরে sort করা হয়েছিল। কলামগুলো আগের ক্রমে ফেরান। "
            "ID শোধরাতে চাইলে তা লিখুন correct_id কলামে।"
        )


def _without_copies(entries: list[Entry]) -> list[Entry]:
    """Two people may each mark part of a sheet, so one row may be there twice."""
    for same in grouped(entries, _origin).values():
        if len(same) > 1:
            joined = _joined(same)
            entries = [joined if e is same[0] else e for e in entries if e not in same[1:]]
    return entries


def _origin(entry: Entry) -> Hashable:
    record = entry.record or Record()
    if entry.file:
        return entry.file, record.claimed or record.id, record.work
    return entry.has("no_file") and id_key(entry.student_id)


def _joined(copies: list[Entry]) -> Entry:
    """Return one row with all that was typed in any. An ID may have been put right in only one."""
    records = {entry: entry.record or Record() for entry in copies}
    typed = {entry: _typed_in(entry) for entry in copies}
    base = max(copies, key=lambda e: (records[e].is_corrected, records[e].claimed, len(typed[e])))
    peers = [entry for entry in copies if records[entry].id == records[base].id]
    is_one_result = len({(id_key(e.text("student_id")), e.last_score) for e in peers}) == 1
    cells = {name: text for each in typed.values() for name, text in each.items()}
    if not (is_one_result and all(each.items() <= cells.items() for each in typed.values())):
        raise UsageError(
            f"{base.label}: এই সারিটি দুবার আছে, আর দুটিতে দুই রকম লেখা। একটি মুছুন, অথবা "
            "সেটি অন্য কারও জন্য কপি করা হলে তার file ঘরটি ফাঁকা করুন।"
        )
    missing = {name: text for name, text in cells.items() if name not in typed[base]}
    return replace(base, row=base.row | missing)


def _typed_in(entry: Entry) -> Row:
    marks = typed_marks(entry)
    numbers = {"written": marks.written, "adjustment": marks.adjustment or None}
    texts = {name: entry.text(name) for name in ["comment", "correct_id", *own_columns(entry)]}
    typed = {name: shown(number) for name, number in numbers.items() if number is not None}
    return typed | {name: as_text(text) for name, text in texts.items() if text}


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
