"""Draw an exam: python instructor/exam.py --seed S --out DIR"""

import argparse
import sys
import unicodedata
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from instructor.exams.numerals import prose
from instructor.exams.paper import USUAL_MARKS, draw_papers, usual_minutes, usual_total
from instructor.exams.rendering import Heading, exam_files, summary
from instructor.exams.saving import save
from instructor.exams.syllabus import patterns_of, read_lessons, without
from instructor.grader.command_line import positive, run


def one_line(text: str) -> str:
    line = " ".join(text.split())
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in line):
        raise argparse.ArgumentTypeError(f"{line!a}-এ এমন অক্ষর আছে, যা ছাপা যায় না")
    return line


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description="ছাপার জন্য সেট A আর B, দুটির উত্তরমালা আর Moodle XML বানায়। "
        "একই seed, অধ্যায় আর পূর্ণমান দিলে সব কম্পিউটারে একই প্রশ্ন আসে।"
    )
    add = parser.add_argument
    add("--seed", required=True, nargs="+", help="গোপন একটি লেখা বা সংখ্যা, যা কেউ আন্দাজ করতে পারবে না")
    add("--out", required=True, type=Path, metavar="DIR", help="ফাইলগুলো যে ফোল্ডারে যাবে")
    add(
        "--lessons",
        nargs="+",
        action="extend",
        help="যেমন 1-6, 3 5 8, inside বা inside_2 (না দিলে সব)",
    )
    add("--marks", type=positive, help=f"পূর্ণমান (না দিলে {prose(USUAL_MARKS)}, প্রশ্নে না কুলালে কম)")
    add("--minutes", type=positive, help="সময়, মিনিটে (না দিলে ১০০ নম্বরে তিন ঘণ্টার হারে)")
    add("--title", type=one_line, default="মডেল বাছাই: লিখিত পরীক্ষা", help="পরীক্ষার নাম")
    add("--institution", type=one_line, default="", help="প্রতিষ্ঠান বা বিভাগের নাম")
    add("--course", type=one_line, default="", help="কোর্সের নাম ও কোড")
    add("--date", type=one_line, default="", help="পরীক্ষার তারিখ, যেভাবে ছাপতে চান")
    add(
        "--skip",
        nargs="+",
        action="extend",
        metavar="NAME",
        help="যে ছাঁচের প্রশ্ন চান না; নাম উত্তরমালায় আছে",
    )
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    seed, lessons = " ".join(options.seed), read_lessons(options.lessons or ["all"])
    patterns = without(patterns_of(lessons), options.skip or [])
    marks = options.marks or usual_total(patterns)
    papers = draw_papers(seed, patterns, marks)
    minutes = options.minutes or usual_minutes(marks)
    heading = Heading(options.title, minutes, options.institution, options.course, options.date)
    save(exam_files(papers, heading), options.out)
    print(summary(papers, lessons, options.out, seed))


if __name__ == "__main__":
    run(main)
