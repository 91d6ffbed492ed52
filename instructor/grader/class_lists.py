"""Read a table of students that the instructor made: a roster, or the marks of an exam."""

import csv
import re
import zipfile
from collections.abc import Collection
from pathlib import Path

from instructor.grader.command_line import UsageError
from instructor.grader.ids import names_a_student, refuse_if_rounded

MAX_ROWS = 20_000
# Headings, without case, spaces or punctuation. The first that a table has is taken.
ID_HEADINGS = [
    f"{whose}{word}{number}"
    for word in ("id", "আইডি", "roll", "রোল", "classroll", "registration", "reg", "রেজিস্ট্রেশন")
    for whose in ("student", "students", "শিক্ষার্থীর", "")
    for number in ("number", "no", "নম্বর", "নং", "")
]


def read_class_list(path: Path, needing_an_id: Collection[str] = ()) -> list[dict[str, str]]:
    """Return each student's cells by heading, as text, with the ID under `student_id`.

    A row without an ID is left out, unless it has something under a heading of `needing_an_id`.
    """
    rows = _under_headings(path, [row for row in _cells(path) if any(row)])
    for row in rows:
        # pandas saves a column of IDs as 2105001.0 if one of them is blank.
        row["student_id"] = re.sub(r"^(\d+)\.0$", r"\1", row.get("student_id", ""))
        refuse_if_rounded(row["student_id"], path)
        cells = list(filter(None, row.values()))
        is_a_sum = len(cells) < 2 or not all(map(names_a_student, cells))
        if not row["student_id"] and any(map(row.get, needing_an_id)) and not is_a_sum:
            raise UsageError(f"{path}-এর এই সারিতে ID নেই: {', '.join(cells)}")
    students = [row for row in rows if names_a_student(row["student_id"])]
    if not students:
        raise UsageError(f"{path}-এ কোনো শিক্ষার্থীর ID নেই।")
    return students


def _under_headings(path: Path, rows: list[list[str]]) -> list[dict[str, str]]:
    for number, row in enumerate(rows):
        headings = list(map(_heading, row))
        if known := [heading for heading in ID_HEADINGS if heading in headings]:
            body = [cells for cells in rows[number + 1 :] if cells != row]
            if body and _is_lower_heading(body[0], headings, known[0]):
                lower = list(map(_heading, body[0]))
                pairs = zip(lower, headings, strict=False)
                headings = [own if own and lower.count(own) == 1 else above for own, above in pairs]
                body = [cells for cells in body if cells != body[0]]
            _refuse_repeats(path, headings, known[0])
            headings[headings.index(known[0])] = "student_id"
            return [dict(zip(headings, cells, strict=False)) for cells in body]
    if not all(re.search(r"\d", row[0]) and not any(row[1:]) for row in rows):
        raise UsageError(f"{path}-এ ID-র কলাম পাওয়া গেল না। সেটির শিরোনাম দিন student_id।")
    return [{"student_id": row[0]} for row in rows]


def _heading(cell: str) -> str:
    return re.sub(r"\(.*\)|[\s._:'’#-]", "", cell.casefold())


def _is_lower_heading(row: list[str], headings: list[str], id_heading: str) -> bool:
    """`Marks` may be merged over `Q1`, `Q2` and `total`."""
    pairs = zip(headings, map(_heading, row), strict=False)
    under = {above for above, own in pairs if own not in ("", above)}
    return "" in under and id_heading not in under


def _refuse_repeats(path: Path, headings: list[str], id_heading: str) -> None:
    if headings.count(id_heading) > 1:
        raise UsageError(f"{path}-এ ID-র কলাম দুটি। পাশাপাশি দুটি তালিকা থাকলে একটির নিচে অন্যটি বসান।")
    if twice := [name for name in headings if name and headings.count(name) > 1]:
        raise UsageError(f"{path}-এ {twice[0]} নামে দুটি কলাম আছে। একটির নাম বদলান।")


def _cells(path: Path) -> list[list[str]]:
    # Imported here, because they load scikit-learn.
    from bazar_churn.tables.decoding import as_utf8
    from bazar_churn.tables.delimited import TextFile
    from bazar_churn.tables.limits import check_size
    from bazar_churn.tables.shapes import texts
    from bazar_churn.tables.workbook import read_sheet

    try:
        check_size(n_bytes=path.stat().st_size)
        if zipfile.is_zipfile(path):
            grid = read_sheet(path, None)
        else:
            grid = TextFile(as_utf8(path.read_bytes(), None), None, MAX_ROWS + 1).head
    except (ValueError, csv.Error) as error:
        # What follows the cause is advice on `read_table`'s options.
        cause = str(error).partition("।")[0]
        advice = "শুধু তালিকাটুকু নতুন একটি ফাইলে নিয়ে xlsx বা CSV UTF-8 হিসেবে save করুন।"
        raise UsageError(f"{path} পড়া গেল না: {cause}। {advice}") from error
    if len(grid) > MAX_ROWS:
        raise UsageError(f"{path}-এ সারি {MAX_ROWS}-এর বেশি; শুধু এই ক্লাসের তালিকাটি দিন।")
    return [texts(row) for row in grid]
