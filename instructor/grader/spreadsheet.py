"""CSV files that Excel opens and saves again, in whichever dialect it is set to."""

import csv
import io
import math
import re
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from instructor.grader.command_line import UsageError
from instructor.grader.files import replace_file

Row = dict[str, str]
Cells = Mapping[str, str | float | None]

WORKBOOKS = (".xlsx", ".xls", ".ods")
COPYING_SECONDS = 10  # copying a folder gives its files new times, one after another
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


class Dialect(NamedTuple):
    separator: str = ","
    decimal: str = "."


class Table(NamedTuple):
    header: list[str]
    rows: list[Row]
    dialect: Dialect


def as_text(value: str) -> str:
    """Keep a spreadsheet from reading a student's text as a formula."""
    return "'" + value if value.lstrip(" ").startswith(FORMULA_STARTS) else value


def from_text(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and as_text(cell[1:]) == cell else cell


def number_in(cell: str) -> float | None:
    """Read a mark as people type it: 2.5, 2,5, ২.৫ or −1. Return None for anything else."""
    try:
        number = float(from_text(cell.strip()).replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def shown(number: float) -> str:
    return f"{round(number, 4) + 0:g}"


def read_table(path: Path, key: str) -> Table:
    """Read a file whose header has the column `key`. A file that does not exist is empty."""
    if not path.exists():
        return Table([], [], Dialect())
    try:
        text = path.read_bytes().decode("utf-8-sig")
        lines = re.sub(r'\A"?sep=.*\n', "", text).lstrip("\r\n")
        separator = max(",;\t", key=lambda mark: key in _rows(lines.partition("\n")[0], mark)[0])
        header, *body = _rows(lines, separator)
    except (UnicodeDecodeError, csv.Error) as error:
        raise UsageError(f"{path} UTF-8 CSV নয়। Excel-এ «CSV UTF-8» হিসেবে save করুন।") from error
    names = [name for name in header if name]
    if key not in names:
        return Table(names, [], Dialect())
    if twice := [name for name in names if names.count(name) > 1]:
        raise UsageError(f"{path}-এ {twice[0]} নামে দুটি কলাম আছে। একটির নাম বদলান।")
    filled = [cells for cells in body if any(map(str.strip, cells)) and cells != header]
    rows = [_row(path, header, cells) for cells in filled]
    has_point = any(re.fullmatch(r"-?\d+\.\d\d?", cell) for row in rows for cell in row.values())
    # Excel turns to semicolons where the comma is the decimal mark.
    decimal = "," if separator == ";" and not has_point else "."
    return Table(names, rows, Dialect(separator, decimal))


def _rows(text: str, separator: str) -> list[list[str]]:
    rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator)) or [[]]
    return [[name.strip() for name in rows[0]], *rows[1:]]


def _row(path: Path, header: list[str], cells: list[str]) -> Row:
    row = dict.fromkeys(filter(None, header), "")
    for position, cell in enumerate(cells):
        if name := "".join(header[position : position + 1]):
            row[name] = cell
        elif cell.strip():
            raise UsageError(f"{path}-এর একটি কলামে লেখা আছে, কিন্তু শিরোনাম নেই। শিরোনাম দিন।")
    return row


def check_unlocked(path: Path) -> None:
    """Learn now, not after grading, that Excel holds the file."""
    try:
        if path.exists():
            path.open("r+b").close()
    except PermissionError as error:
        raise UsageError(f"{path}-এ লেখা যাচ্ছে না। Excel-এ খোলা থাকলে বন্ধ করুন।") from error


def refuse_newer_workbook(path: Path) -> None:
    """Excel offers to save a CSV as a workbook, and the marks typed there would go unread."""
    for workbook in filter(Path.exists, map(path.with_suffix, WORKBOOKS)):
        if workbook.stat().st_mtime > path.stat().st_mtime + COPYING_SECONDS:
            raise UsageError(
                f"{workbook} ফাইলটি {path}-এর পরে save করা, কিন্তু নম্বর পড়া হয় শুধু CSV থেকে। "
                f"সেখানে নম্বর লিখে থাকলে সেটি «CSV UTF-8» হিসেবে {path.name} নামে save করুন; "
                "না লিখে থাকলে তার নাম বদলে দিন।"
            )


def as_csv(header: Iterable[str], rows: Iterable[Cells], dialect: Dialect) -> bytes:
    text = io.StringIO()
    names = list(header)
    csv.writer(text, delimiter=dialect.separator).writerow(names)
    # LibreOffice splits an unquoted cell at commas, semicolons and tabs alike.
    writer = csv.DictWriter(text, names, delimiter=dialect.separator, quoting=csv.QUOTE_ALL)
    writer.writerows({name: _cell(row[name], dialect) for name in row} for row in rows)
    # The byte order mark is what tells Excel that the file is UTF-8.
    return text.getvalue().encode("utf-8-sig", "replace")


def _cell(value: str | float | None, dialect: Dialect) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return shown(value).replace(".", dialect.decimal)


def backup_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.bak")


def write_with_backup(path: Path, content: bytes) -> None:
    if path.exists() and path.read_bytes() not in (content, b""):
        shutil.copyfile(path, backup_of(path))
    replace_file(path, content)
