"""Grade a class: python instructor/grade.py ASSIGNMENT FOLDER --out grades.csv"""

import argparse
import dataclasses
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from instructor.grader.command_line import SOURCE_FOLDER, run
from instructor.grader.execution import Limits, warm_up


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"শূন্যের বড় পূর্ণসংখ্যা চাই, পেয়েছি «{text}»")
    return int(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description="জমা পড়া নোটবুক চালিয়ে নম্বর দেয়। এতে শিক্ষার্থীদের কোড আপনার কম্পিউটারে "
        "চলে; আলাদা করে চালানোর উপায় instructor/guide.md-তে আছে।"
    )
    add = parser.add_argument
    add("assignment", metavar="ASSIGNMENT", help="অনুশীলনীর নাম, যেমন 01_baselines")
    add("folder", metavar="FOLDER", type=Path, help="যেখানে প্রত্যেকের STUDENT_ID.ipynb আছে")
    add("--out", type=Path, default="grades.csv", help="নম্বরের sheet (%(default)s)")
    add("--source", type=Path, default=SOURCE_FOLDER, help="আপনার নিজস্ব source-এর ফোল্ডার")
    add(
        "--timeout",
        type=positive,
        default=Limits.cell_seconds,
        help="একটি cell কত সেকেন্ড CPU পাবে (%(default)s)",
    )
    add("--memory", type=positive, default=Limits.megabytes, help="জনপ্রতি কত MB (%(default)s)")
    add("--jobs", type=positive, help="একসঙ্গে কতজন (না দিলে যতগুলো core)")
    add("--latest", action="store_true", help="আগের সংস্করণের খাতাও এখনকার source দিয়ে দেখে")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    warm_up()
    # Every student's process loads this file again, and must not pay for nbgrader.
    from instructor.grader.assignment import Assignment
    from instructor.grader.classroom import feedback_folder, grade_class

    assignment = Assignment.load(options.assignment.removesuffix(".ipynb"), options.source)
    if options.latest:
        assignment = dataclasses.replace(assignment, earlier=())
    limits = Limits(options.timeout, options.memory)
    rows = grade_class(assignment, options.folder, options.out, limits, options.jobs)

    for row in rows:
        if row["status"] != "ok":
            print(f"{row['file']} [{row['status']}] {row['note']}")
    print(f"\n{len(rows)}টি খাতার নম্বর: {options.out}")
    print(f"প্রত্যেকের feedback: {feedback_folder(options.out)}")
    if unmarked := sum(not row["total"] for row in rows):
        print(
            f"{unmarked}টি লিখিত উত্তরের নম্বর আপনি দেবেন; `score` কলামে তা ধরা নেই। sheet-এর "
            "written_answer পড়ে written কলামে নম্বর লিখুন, save করে একই command আবার চালান। "
            "আপনার নম্বর থেকে যাবে, আর total ও feedback-এ যোগ হবে।"
        )


if __name__ == "__main__":
    run(main)
