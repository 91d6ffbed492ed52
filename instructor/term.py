"""Total a term: python instructor/term.py SHEET ... --out term.csv"""

import argparse
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from instructor.grader.command_line import UsageError, positive, run
from instructor.grader.notes import in_bengali
from instructor.grader.roster import Roster, read_names
from instructor.grader.sheet import sheets_in
from instructor.grader.spreadsheet import (
    as_csv,
    check_unlocked,
    number_in,
    read_table,
    write_with_backup,
)
from instructor.grader.totals import Scheme, Term


def marks(text: str) -> float:
    if (number := number_in(text)) is None or number <= 0:
        raise argparse.ArgumentTypeError(f"শূন্যের বড় সংখ্যা চাই, পেয়েছি «{text}»")
    return number


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="সব অনুশীলনী আর পরীক্ষার নম্বর এক sheet-এ যোগ করে।")
    add = parser.add_argument
    add("sheets", nargs="+", metavar="SHEET", type=Path, help="grader-এর sheet, বা সেগুলোর ফোল্ডার")
    add("--out", type=Path, default="term.csv", help="মোট নম্বরের sheet (%(default)s)")
    add("--roster", type=Path, help="ক্লাসের তালিকা (CSV বা xlsx), যাতে ID আর নাম আছে")
    add("--best", type=positive, metavar="N", help="প্রত্যেকের সেরা N-টি অনুশীলনীই শুধু গোনে")
    add("--scale", type=marks, metavar="MARKS", help="সব অনুশীলনী মিলিয়ে কত নম্বরের")
    add(
        "--add",
        nargs="+",
        action="extend",
        default=[],
        type=Path,
        metavar="FILE",
        help="পরীক্ষা বা প্রকল্পের নম্বর (CSV বা xlsx), যাতে student_id আর total কলাম আছে",
    )
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    out: Path = options.out
    check_unlocked(out)
    before = read_table(out, "assignments_max")
    if before.header and "assignments_max" not in before.header:
        raise UsageError(f"{out} মোট নম্বরের sheet নয়, তাই তার ওপর লেখা হলো না। অন্য --out দিন।")

    paths = list(dict.fromkeys(sheet for path in options.sheets for sheet in sheets_in(path)))
    term = Term(Roster(read_names(options.roster) if options.roster else {}))
    term.add_sheets(paths)
    for path in options.add:
        term.add_other(path)
    rows = term.rows(Scheme(options.best, options.scale))
    out.parent.mkdir(parents=True, exist_ok=True)
    write_with_backup(out, as_csv(term.columns(), rows, term.dialect))

    waiting = [row for row in rows if row["total"] is None]
    for row in waiting:
        print(f"{row['student_id']}: {row['note']}")
    for name in term.others:
        if left_out := term.left_out_of(name):
            print(f"{name}-এ এঁদের সারি নেই: {', '.join(left_out)}")
    print(f"\nযোগ হয়েছে: {', '.join(map(str, [*paths, *options.add]))}")
    print(f"{in_bengali(len(rows))} জনের মোট নম্বর: {out}")
    if waiting:
        print(f"ওপরের {in_bengali(len(waiting))} জনের নম্বর চূড়ান্ত হয়নি, তাই তাঁদের total ফাঁকা।")
    if noted := sum(bool(row["note"]) for row in rows) - len(waiting):
        print(f"ফল প্রকাশের আগে {in_bengali(noted)} জনের note কলাম দেখে নিন।")


if __name__ == "__main__":
    run(main)
