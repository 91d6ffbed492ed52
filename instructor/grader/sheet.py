"""The grade sheet: a CSV file that Excel opens, and in which the instructor also writes."""

import csv
import math
import shutil
from pathlib import Path

from instructor.grader.assignment import Assignment
from instructor.grader.command_line import UsageError
from instructor.grader.marking import NOTES, Result

Row = dict[str, str]

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
MAX_ANSWER = 30_000  # an Excel cell holds 32,767 characters
SHEET_NOTES = NOTES | {
    "answer_changed": "নম্বর দেওয়ার পর লিখিত উত্তর বদলেছে; আবার পড়ুন।",
    "file_gone": "ফাইলটি আর ফোল্ডারে নেই; আপনার লেখা ছিল বলে সারিটি রাখা হয়েছে।",
}


def as_text(value: str) -> str:
    """Keep a spreadsheet from reading a student's text as a formula."""
    return "'" + value if value.lstrip(" ").startswith(FORMULA_STARTS) else value


def tasks_of(assignment: Assignment) -> list[str]:
    """List the tasks of every edition, those of the present one first."""
    return list({task: None for each in reversed(assignment.editions) for task in each.task_points})


def columns(tasks: list[str]) -> list[str]:
    return [
        *("student_id", "score", "max_score", *tasks, "status"),
        *("written", "written_max", "total", "comment", "written_answer"),
        *("note", "file", "assignment"),
    ]


def read_entries(path: Path, assignment: Assignment) -> dict[str, Row]:
    """Return the rows in which the instructor has typed, by file name.

    The name is the key because Excel saves an ID such as 007 as 7.
    """
    if not path.exists():
        return {}
    try:
        # Opened for writing too, to learn now, not after grading, that Excel holds it.
        with path.open("r+", encoding="utf-8-sig", newline="") as file:
            reader = csv.DictReader(file, restval="", restkey="")
            rows, header = list(reader), list(reader.fieldnames or [])
    except PermissionError as error:
        raise UsageError(f"{path}-এ লেখা যাচ্ছে না। Excel-এ খোলা থাকলে বন্ধ করুন।") from error
    except (UnicodeDecodeError, csv.Error) as error:
        raise UsageError(f"{path} UTF-8 CSV নয়। Excel-এ «CSV UTF-8» হিসেবে save করুন।") from error
    if header and not {"file", "assignment", "written", "comment"} <= set(header):
        raise UsageError(f"{path} এই grader-এর sheet নয়, বা কলাম মোছা হয়েছে। অন্য --out দিন।")
    if others := {row["assignment"] for row in rows} - {assignment.name, ""}:
        raise UsageError(f"{path}-এ {min(others)}-এর নম্বর আছে। অন্য --out দিন।")
    if any("".join(row.pop("", "")) for row in rows):
        raise UsageError(f"{path}-এর একটি কলামে লেখা আছে, কিন্তু শিরোনাম নেই। শিরোনাম দিন।")

    ours = set(columns(tasks_of(assignment))) - {"written", "comment"}
    entries: dict[str, Row] = {}
    for row in rows:
        row.pop("", None)
        if any(value.strip() for name, value in row.items() if name not in ours):
            if not row["file"] or row["file"] in entries:
                raise UsageError(f"{path}: প্রতিটি সারির file কলামে আলাদা একটি নাম থাকতে হবে।")
            _check_mark(row, _written_max(row, assignment))
            entries[row["file"]] = row
    return entries


def _written_max(row: Row, assignment: Assignment) -> float:
    """Return the most that the row's edition gives for the written answer."""
    known = {f"{each.written_points:g}": each.written_points for each in assignment.editions}
    return known.get(row.get("written_max", ""), assignment.written_points)


def _check_mark(row: Row, most: float) -> None:
    try:
        mark = float(row["written"].strip() or 0)
    except ValueError:
        mark = math.nan
    if not 0 <= mark <= most:
        raise UsageError(
            f"{row['file']}: written কলামে 0 থেকে {most:g}-এর মধ্যে একটি সংখ্যা চাই, "
            f"আছে «{row['written']}»।"
        )


def make_rows(assignment: Assignment, results: list[Result], entries: dict[str, Row]) -> list[Row]:
    """Return a row for each result, in order, then those typed in whose file has gone."""
    left = dict(entries)
    tasks = tasks_of(assignment)
    rows = []
    for result in results:
        entry = left.pop(as_text(result.hand_in.file), {})
        rows.append(_row(result, {name: entry[name] for name in entry if name not in tasks}))
    return rows + [row | _status(["file_gone"]) for row in left.values()]


def _row(result: Result, entry: Row) -> Row:
    assignment = result.edition
    answer = as_text(result.written_answer[:MAX_ANSWER])
    written = entry.get("written", "").strip()
    changed = written and entry.get("written_answer", answer).split() != answer.split()
    awaits_mark = answer and not written
    return entry | {
        "student_id": as_text(result.hand_in.student_id),
        "score": f"{result.score():g}",
        "max_score": f"{sum(assignment.task_points.values()):g}",
        **{task: f"{result.score(task):g}" for task in assignment.task_points},
        **_status(result.problems + (["answer_changed"] if changed else [])),
        "written": f"{float(written):g}" if written else "",
        "written_max": f"{assignment.written_points:g}",
        "total": "" if awaits_mark else f"{result.score() + float(written or 0):g}",
        "comment": entry.get("comment", ""),
        "written_answer": answer,
        "file": as_text(result.hand_in.file),
        "assignment": assignment.name,
    }


def _status(problems: list[str]) -> Row:
    notes = " ".join(SHEET_NOTES[problem] for problem in problems)
    return {"status": " ".join(problems) or "ok", "note": notes}


def backup_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.bak")


def write_sheet(path: Path, assignment: Assignment, rows: list[Row]) -> None:
    tasks = [task for task in tasks_of(assignment) if any(task in row for row in rows)]
    names = dict.fromkeys([*columns(tasks), *(name for row in rows for name in row)])
    # Written beside the sheet and then moved, so that a failure cannot leave half a sheet.
    draft = path.with_name(f".{path.name}.new")
    # The byte order mark is what tells Excel that the file is UTF-8.
    with draft.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        writer = csv.DictWriter(file, list(names))
        writer.writeheader()
        writer.writerows(rows)
    if path.exists():
        # A score changed by hand is not carried over, but must not be lost either.
        shutil.copyfile(path, backup_of(path))
    draft.replace(path)
