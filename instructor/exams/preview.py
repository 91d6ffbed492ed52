"""Read one lesson's patterns as text: python -m instructor.exams.preview 3 --seed 1"""

import argparse

from instructor.exams.paper import draw_papers
from instructor.exams.rendering import render
from instructor.exams.syllabus import patterns_of, read_lessons
from instructor.grader.command_line import run


def main() -> None:
    parser = argparse.ArgumentParser(description="একটি অধ্যায়ের সব ছাঁচ থেকে প্রশ্ন তুলে দেখায়।")
    parser.add_argument("lessons", nargs="+", help="যেমন 3 বা inside_2")
    parser.add_argument("--seed", default="1", help="অন্য সংখ্যা দেখতে বদলান")
    parser.add_argument("--both", action="store_true", help="সেট B-ও দেখায়")
    parser.add_argument("--no-key", action="store_true", help="উত্তর বাদ দেয়")
    options = parser.parse_args()
    patterns = patterns_of(read_lessons(options.lessons))
    papers = draw_papers(options.seed, patterns, sum(pattern.marks for pattern in patterns))
    shown = papers if options.both else papers[:1]
    print(render("preview.txt", papers=shown, with_key=not options.no_key))


if __name__ == "__main__":
    run(main)
