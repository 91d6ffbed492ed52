"""Read the marks of an exam or a project from a table that the instructor made."""

import re
from pathlib import Path
from typing import NamedTuple

from instructor.grader.class_lists import read_class_list
from instructor.grader.command_line import UsageError
from instructor.grader.roster import name_in
from instructor.grader.spreadsheet import WORKBOOKS, number_in

MARK_HEADINGS = [
    *("total", "totalmarks", "marks", "mark", "score", "মোট", "মোটনম্বর", "নম্বর"),
    *("obtained", "marksobtained", "obtainedmarks", "প্রাপ্ত", "প্রাপ্তনম্বর", "grandtotal", "সর্বমোট"),
]
ABSENT = re.compile(r"-?|(a|ab|abs|absent|অনুপস্থিত)\.?", re.I)


class OtherMark(NamedTuple):
    student_id: str
    name: str
    mark: float | None  # None if absent


def read_other_marks(path: Path) -> list[OtherMark]:
    rows = read_class_list(path, MARK_HEADINGS)
    column = _marks_column(path, rows)
    marks = []
    for row in rows:
        student_id, typed = row["student_id"], row.get(column, "")
        mark = number_in(typed)
        if "writtenanswer" in row and row["file"] and not typed:
            raise UsageError(f"{path}-এ {student_id}-এর নম্বর এখনো চূড়ান্ত হয়নি।")
        if (mark is None and not ABSENT.fullmatch(typed)) or (mark or 0) < 0:
            raise UsageError(
                f"{path}: {student_id}-এর নম্বর «{typed}» পড়া গেল না। শুধু সংখ্যা বা absent লিখুন।"
            )
        marks.append(OtherMark(student_id, name_in(row), mark))
    given = [row.mark for row in marks if row.mark]
    # A workbook stores 75% as 0.75. A CSV keeps the sign.
    if given and max(given) <= 1 and min(given) < 1 and path.suffix.lower() in WORKBOOKS:
        raise UsageError(
            f"{path}-এ কারও নম্বর ১-এর বেশি নয়। এগুলো শতাংশ হলে নম্বরে বদলে নিন; "
            "সত্যিই নম্বর হলে ফাইলটি CSV হিসেবে save করে দিন।"
        )
    return marks


def _marks_column(path: Path, rows: list[dict[str, str]]) -> str:
    if "writtenanswer" in rows[0]:  # one of our own sheets
        return "total"
    known = [name for name in MARK_HEADINGS if name in rows[0]]
    if len(known) == 1:
        known += _marked_out_of(known[0], rows)
    if len(known) != 1:
        found = f"একাধিক হতে পারে ({', '.join(known)})" if known else "পাওয়া গেল না"
        raise UsageError(
            f"{path}-এ নম্বরের কলাম {found}। যে কলামটি যোগ হবে, তার শিরোনাম দিন total, "
            "আর নম্বরের অন্য কলাম থাকলে মুছে দিন।"
        )
    return known[0]


def _marked_out_of(column: str, rows: list[dict[str, str]]) -> list[str]:
    """A "total" that is the same for all may be the full marks of another column."""

    def numbers(name: str) -> list[float]:
        return [mark for row in rows if (mark := number_in(row.get(name, ""))) is not None]

    if len(set(totals := numbers(column))) != 1:
        return []
    serial_numbers = list(range(1, len(rows) + 1))
    others = {name: numbers(name) for name in rows[0] if name != "student_id"}
    return [
        name
        for name, marks in others.items()
        if len(set(marks)) > 1 and max(marks) <= totals[0] and marks != serial_numbers
    ]
