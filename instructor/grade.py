"""Grade a class: python instructor/grade.py ASSIGNMENT FOLDER --out grades.csv"""

import argparse
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from instructor.grader.command_line import SOURCE_FOLDER, positive, run
from instructor.grader.execution import Limits


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description="জমা পড়া নোটবুক চালিয়ে নম্বর দেয়। এতে শিক্ষার্থীদের কোড আপনার কম্পিউটারে "
        "চলে; আলাদা করে চালানোর উপায় instructor/guide.md-তে আছে।"
    )
    add = parser.add_argument
    add("assignment", metavar="ASSIGNMENT", help="অনুশীলনীর নাম, যেমন 01_baselines")
    add("folder", metavar="FOLDER", type=Path, help="খাতার ফোল্ডার, অথবা Moodle বা Drive-এর ZIP")
    add("--out", type=Path, default="grades.csv", help="নম্বরের sheet (%(default)s)")
    add("--roster", type=Path, help="ক্লাসের তালিকা (CSV বা xlsx), যাতে ID আর নাম আছে")
    add("--source", type=Path, default=SOURCE_FOLDER, help="আপনার নিজস্ব source-এর ফোল্ডার")
    add(
        "--timeout",
        type=positive,
        default=Limits.cell_seconds,
        help="একটি cell কত সেকেন্ড CPU পাবে (%(default)s)",
    )
    add("--memory", type=positive, default=Limits.megabytes, help="জনপ্রতি কত MB (%(default)s)")
    add("--jobs", type=positive, help="একসঙ্গে কতজন (না দিলে যতগুলো core)")
    add(
        "--latest",
        action=argparse.BooleanOptionalAction,
        help="আগের সংস্করণের খাতাও এখনকার source দিয়ে দেখে; sheet কথাটা মনে রাখে",
    )
    add("--rerun", action="store_true", help="যে খাতা বদলায়নি, সেটিও আবার চালায়")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    # Every student's process loads this file again, and must not pay for these.
    from instructor.grader.classroom import grade_class
    from instructor.grader.source import Source
    from instructor.grader.summary import summary

    grades = grade_class(
        Source(options.assignment.removesuffix(".ipynb"), options.source, options.latest),
        options.folder,
        options.out,
        Limits(options.timeout, options.memory),
        roster=options.roster,
        jobs=options.jobs,
        rerun=options.rerun,
    )
    print(*summary(grades, options.out), sep="\n")


if __name__ == "__main__":
    run(main)
