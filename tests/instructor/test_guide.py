"""The guide keeps up with the commands and the lessons."""

import re
import shlex

from instructor.grader.notes import BENGALI_DIGITS, SHEET_NOTES
from instructor.grader.sheet import AFTER_TASKS, BEFORE_TASKS
from tests.instructor.tiny import command
from tools import ROOT
from tools.lessons import INSIDE, find_lessons

GUIDE = (ROOT / "instructor/guide.md").read_text(encoding="utf-8")


def table_under(heading):
    section = GUIDE.partition(f"# {heading}\n")[2].partition("\n#")[0]
    return [line.split(" | ") for line in section.splitlines() if line.startswith("|")][2:]


def test_every_column_and_status_is_explained():
    for name in {*BEFORE_TASKS, *AFTER_TASKS, *SHEET_NOTES} - {"not_run"}:
        assert re.search(f"(?m)^\\|[^|]*`{name}`", GUIDE), name


def test_the_term_teaches_each_lesson_once_and_assesses_each_assignment():
    weeks = table_under("চোদ্দ সপ্তাহে")
    names = [
        f"{'পাঠ' if lesson.folder == INSIDE else 'অধ্যায়'} {int(lesson.name.partition('_')[0])}"
        for lesson in find_lessons(ROOT)
        if lesson.is_chapter
    ]
    taught = re.findall(r"(?:পাঠ|অধ্যায়) \d+", " ".join(week[1] for week in weeks))
    assert len(weeks) == 14
    assert sorted(taught) == sorted(name.translate(BENGALI_DIGITS) for name in names)

    chapters = sorted(name.split()[1] for name in taught if name.startswith("অধ্যায়"))
    assert sorted(re.findall(r"\d+", " ".join(week[2] for week in weeks))) == chapters
    outcomes = table_under("শিখনফল আর মূল্যায়ন")
    assert sorted(re.findall(r"\d+", " ".join(row[2] for row in outcomes))) == chapters


def test_its_exam_commands_run(tmp_path):
    (tmp_path / "course").mkdir()
    lines = re.findall(r"(?m)^python instructor/(exam\.py .*)", GUIDE)
    for line in lines:
        run = command(tmp_path / "course", *shlex.split(line))
        assert run.returncode == 0, run.stderr
    assert len(list(tmp_path.glob("*/paper_A.html"))) == len(lines) == 2
