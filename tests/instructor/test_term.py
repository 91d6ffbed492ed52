"""An invented class, from its downloads to the term's totals, by the guide's commands."""

import os
import re
import zipfile
from datetime import datetime

import openpyxl
import pytest

from instructor.grader.command_line import UsageError
from instructor.grader.other_marks import read_other_marks
from instructor.grader.source import Source
from tests.instructor.tiny import Course, command, read_csv, save_csv, type_in, write_source, zipped

ROSTER = "Roll,Name\n007,আশা রায়\n008,Bashir Ahmed\n009,Chitra Das\n010,=Dina\n"
WRONG = {"task1": "double = lambda x: 2"}  # 3 of 5


def succeeds(folder, *arguments):
    run = command(folder, *arguments)
    assert run.returncode == 0, run.stderr
    return run.stdout


def columns(path, *names):
    return [tuple(row[name] for name in names) for row in read_csv(path)]


def as_moodle_reads(feedback):
    """Each file by participant: the folder's name, split at underscores, has the number second."""
    with zipfile.ZipFile(feedback) as archive:
        pages = {}
        for path in archive.namelist():
            _, number, kind, plugin, rest = path.split("_", 4)
            assert (kind, plugin, rest) == ("assignsubmission", "file", "/feedback.html")
            pages[int(number)] = archive.read(path).decode()
        return pages


def test_two_assignments_a_late_hand_in_and_an_appeal(tmp_path):
    (tmp_path / "private").mkdir()
    for name in ("one", "two"):
        write_source(tmp_path / f"private/{name}.ipynb")
    one, two = (Course(Source(name, tmp_path / "private"), tmp_path) for name in ("one", "two"))
    one.roster(ROSTER)

    def grade(name, download):
        options = ["--source", "private", "--roster", "roster.csv", "--out", f"{name}.csv"]
        return succeeds(tmp_path, "grade.py", name, download, *options)

    moodle = {
        "আশা রায়_31_assignsubmission_file/one.ipynb": one.work("007", written="ক"),
        "Bashir Ahmed_32_assignsubmission_file/x.ipynb": one.work(written="খ", **WRONG),
    }
    one.put("moodle.zip", zipped(moodle))
    assert "২ জন খাতা জমা দেননি: 009 (Chitra Das), 010 (=Dina)" in grade("one", "moodle.zip")
    assert columns(tmp_path / "one_moodle.csv", "Grade") == [("",), ("",)]
    type_in(tmp_path / "one.csv", "007", written="4", comment="=<b>বেশ</b>")
    type_in(tmp_path / "one.csv", "008", written="2.5")

    # The second download holds only the late hand-in. Meanwhile, 008 wins an appeal.
    late = {"Chitra Das_33_assignsubmission_file/one.ipynb": one.work("009", written="গ")}
    one.put("late.zip", zipped(late))
    grade("one", "late.zip")
    type_in(tmp_path / "one.csv", "009", written="3", adjustment="-1")
    one.put("moodle.zip", zipped(moodle | late))
    type_in(tmp_path / "one.csv", "008", task1="2")
    assert "one_moodle.zip" in grade("one", "moodle.zip")

    worksheet = {row["Identifier"]: row for row in read_csv(tmp_path / "one_moodle.csv")}
    assert {name: (row["Grade"], row["Maximum Grade"]) for name, row in worksheet.items()} == {
        "Participant 31": ("9", "9"),
        "Participant 32": ("6.5", "9"),
        "Participant 33": ("7", "9"),
    }
    assert worksheet["Participant 31"]["Feedback comments"] == "<p>=&lt;b&gt;বেশ&lt;/b&gt;</p>"
    assert datetime.fromisoformat(worksheet["Participant 31"]["Last modified (grade)"]).tzinfo
    pages = as_moodle_reads(tmp_path / "one_moodle.zip")
    assert {n: re.search("<h1>(.*):", page)[1] for n, page in pages.items()} == {
        31: "007",
        32: "008",
        33: "009",
    }

    two.put("drive/আশা রায় - two.ipynb", two.work("007", written="ঘ", **WRONG))
    two.put("drive/Bashir Ahmed - Copy of two (1).ipynb", two.work("008", written="ঙ"))
    two.put("drive/Dina - two.ipynb", two.work("010", written=""))
    grade("two", "drive")
    type_in(tmp_path / "two.csv", "007", written="1")
    assert "008: two: লিখিত উত্তরের নম্বর দেওয়া বাকি" in succeeds(tmp_path, "term.py", ".")
    assert columns(tmp_path / "term.csv", "total") == [("13",), ("",), ("7",), ("5",)]

    # Excel drops the zeros and saves with semicolons. No one grades again before totalling.
    rows = [
        row | {"student_id": row["student_id"].lstrip("0")}
        for row in read_csv(tmp_path / "two.csv")
    ]
    rows[0]["written"] = "3,5"
    save_csv(tmp_path / "two.csv", rows, ";")
    one.put("midterm.csv", "ID,Marks\n7,20\n8,absent\n9,১২.৫\n10,0\n".encode())
    succeeds(
        tmp_path, "term.py", "one.csv", "two.csv", "--roster", "roster.csv", "--add", "midterm.csv"
    )
    assert columns(
        tmp_path / "term.csv", "student_id", "name", "one", "two", "midterm", "total"
    ) == [
        ("007", "আশা রায়", "9", "4", "20", "33"),
        ("008", "Bashir Ahmed", "6.5", "8.5", "", "15"),
        ("009", "Chitra Das", "7", "", "12.5", "19.5"),
        ("010", "'=Dina", "", "5", "0", "5"),
    ]
    succeeds(tmp_path, "term.py", ".", "--best", "1", "--scale", "18")
    assert columns(tmp_path / "term.csv", "total") == [("18",), ("17",), ("14",), ("10",)]


@pytest.fixture
def graded(course):
    course.hand_in("1.ipynb", written="", **WRONG)
    course.hand_in("1 (1).ipynb", written="")
    course.hand_in("A_1_assignsubmission_file/x.ipynb", "2", written="")
    course.hand_in("B_2_assignsubmission_file/x.ipynb", "2", written="", **WRONG)
    course.grade()
    return course


def test_the_best_duplicate_counts_and_a_shared_id_holds_up_the_total(graded):
    succeeds(graded.folder, "term.py", "grades.csv")
    assert columns(graded.folder / "term.csv", "student_id", "total") == [("1", "5"), ("2", "")]
    assert columns(graded.folder / "grades_moodle.csv", "Grade") == [("5",), ("3",)]
    assert "Feedback comments" not in read_csv(graded.folder / "grades_moodle.csv")[0]


def test_moodle_gets_the_maximum_for_a_total_above_it(graded):
    graded.type_in("2", adjustment="7")
    assert "over_max" in graded.grade("status")[2][0]
    assert columns(graded.folder / "grades_moodle.csv", "Grade")[0] == ("9",)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["grades.csv", "--out", "grades.csv"], "অন্য --out"),
        (["grade.csv"], "grade.csv"),
        (["grades_moodle.csv"], "grader-এর sheet নয়"),
        ([".", "--add", "grades.csv"], "আগেই গোনা"),
        (["grades.csv", "copy.txt"], "পুরোনো কপি"),
        (["grades.csv", "--add", "no_id.csv"], "Asha"),
        (["grades.csv", "--add", "two.csv"], "একাধিক"),
        (["grades.csv", "--add", "none.csv"], "পাওয়া গেল না"),
        (["grades.csv", "--best", "2"], "--best"),
        (["grades.csv", "--add", "exam.csv"], "«১২/২০»"),
    ],
)
def test_a_mistake_gets_a_message_and_harms_no_sheet(graded, arguments, message):
    graded.put("exam.csv", "ID,total\n1,১২/২০\n".encode())
    graded.put("no_id.csv", b"ID,Name,total\n1,Dina,5\n,Asha,7\n")
    graded.put("two.csv", b"ID,Marks,Total\n1,5,20\n")
    graded.type_in(adjustment="1")
    graded.put("copy.txt", graded.sheet.read_bytes())
    graded.type_in(adjustment="-1")
    before = graded.sheet.read_bytes()
    run = command(graded.folder, "term.py", *arguments)
    assert run.returncode == 1 and message in run.stderr and "Traceback" not in run.stderr
    assert graded.sheet.read_bytes() == before and not (graded.folder / "term.csv").exists()


def test_an_unclaimed_hand_in_holds_up_those_who_have_none(course):
    course.hand_in("1.ipynb", written="")
    course.hand_in("Someone - x.ipynb", written="")
    course.grade(roster=course.roster("ID\n1\n2\n"))
    course.put("exam.csv", b"Student ID No,Total (40)\n1,30\n2,20\nTotal,50\n")
    options = ["--roster", "roster.csv", "--add", "exam.csv", "--scale", "4.5"]
    succeeds(course.folder, "term.py", ".", *options)
    assert columns(course.folder / "term.csv", "total") == [("32.5",), ("",), ("",)]
    course.type_in("Someone - x", correct_id="2")
    succeeds(course.folder, "term.py", ".", *options)
    assert columns(course.folder / "term.csv", "total") == [("32.5",), ("22.5",)]


def test_moodle_gets_the_hand_in_that_counts_and_a_page_that_is_up_to_date(course):
    course.hand_in("A_1_assignsubmission_file/x.ipynb", "101", written="", **WRONG)
    course.hand_in("101.ipynb", written="")
    course.grade()
    assert columns(course.folder / "grades_moodle.csv", "Grade") == [("3",)]  # whose is 101.ipynb?
    course.grade(roster=course.roster("ID,Name\n101,A\n"))
    assert columns(course.folder / "grades_moodle.csv", "Grade") == [("5",)]
    course.type_in("101.ipynb", comment="ইমেইলে এসেছিল")
    course.put("late.zip", zipped({"B_2_assignsubmission_file/x.ipynb": course.work("102")}))
    course.grade(download=course.folder / "late.zip")
    assert "ইমেইলে এসেছিল" in as_moodle_reads(course.folder / "grades_moodle.zip")[1]


def test_a_regrade_reports_what_is_new(course, private):
    course.hand_in("11.ipynb")
    course.hand_in("12.ipynb", written="ক")
    course.grade()
    course.type_in("11", student_id="21")
    course.hand_in("11.ipynb", **WRONG)
    (course.folder / "12.ipynb").rename(course.folder / "14.ipynb")
    course.hand_in("13.ipynb", written="খ")
    report = succeeds(course.folder, "grade.py", "tiny", ".", "--source", private)
    assert "11: খাতা বদলেছে; কোডের নম্বর ছিল ৫, এখন ৩" in report
    assert "গতবারের পরে জমা পড়েছে: 13\n" in report
    assert "12-এর সারির নম্বর এখন 14-এর নামে" in report
    assert "student_id-তে 21 লেখা ছিল" in report


def totalled(folder, *options):
    """The totals by ID, and what the command said."""
    said = succeeds(folder, "term.py", ".", *options)
    return dict(columns(folder / "term.csv", "student_id", "total")), said


@pytest.mark.parametrize(
    "table",
    [
        "ID,Marks,,\n,Q1,Q2,total\n11,5,15,20\n12,6,19,25\n",
        "ID,Marks,,\nID,Q1,Q2,total\n11,5,15,20\n12,6,19,25\n",
        "ID,Q1,,Q2,,Total\n,a,b,a,b,\n11,5,5,5,5,20\n12,5,5,5,10,25\n",
        "Class ID,Roll,Part A total,Total\n7,11,9,20\n7,12,8,25\n",
        "ক্রমিক,আইডি নম্বর,পূর্ণমান,প্রাপ্ত নম্বর\n১,১১,৪০,২০\n২,১২,৪০,২৫\n",
        "ID,total\nFull marks,30\n11,20\n12,25\nHighest,25\nসর্বনিম্ন,20\n",
        "ID,total\n11.0,20.0\n12.0,25.0\n",
    ],
)
def test_an_exams_marks_are_read_as_people_lay_them_out(tmp_path, table):
    (tmp_path / "exam.csv").write_text(table, encoding="utf-8")
    read = read_other_marks(tmp_path / "exam.csv")
    assert [(int(row.student_id), row.mark) for row in read] == [(11, 20), (12, 25)]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("রোল,মোট নম্বর,প্রাপ্ত নম্বর\n11,40,20\n12,40,25\n", "একাধিক হতে পারে"),
        ("Roll,Total,Got\n11,40,20\n12,40,25\n", r"\(total, got\)"),
        ("Roll,Total,Viva,Grand Total\n11,20,5,25\n12,21,4,25\n", r"\(total, grandtotal\)"),
        ("ID,Midterm,Total absences\n11,20,2\n12,25,3\n", "পাওয়া গেল না"),
        ("ID,total,ID,total\n11,20,12,25\n", "পাশাপাশি"),
    ],
)
def test_full_marks_or_half_a_class_are_not_taken_for_the_marks(tmp_path, table, message):
    (tmp_path / "exam.csv").write_text(table, encoding="utf-8")
    with pytest.raises(UsageError, match=message):
        read_other_marks(tmp_path / "exam.csv")


def test_everyone_may_have_the_same_mark(tmp_path):
    table = "SL,ID,Registration,total\n1,11,2021331,10\n2,12,2021335,10\n"
    (tmp_path / "attendance.csv").write_text(table, encoding="utf-8")
    assert [row.mark for row in read_other_marks(tmp_path / "attendance.csv")] == [10, 10]


@pytest.mark.parametrize("roster", [[], ["--roster", "roster.csv"]])
def test_an_exam_mark_under_a_mistyped_id_holds_up_whoever_has_no_row(course, roster):
    for student_id in ("11", "12", "13"):
        course.hand_in(f"{student_id}.ipynb", written="")
    course.grade()
    course.roster("ID\n11\n12\n13\n")
    course.put("exam.csv", b"ID,total\n11,30\n21,20\n13,Abs.\n")
    totals, said = totalled(course.folder, "--add", "exam.csv", *roster)
    assert (totals["11"], totals["12"], totals["13"]) == ("35", "", "5")
    assert "এঁর হতে পারে (21)" in said and "exam-এ এঁদের সারি নেই: 12\n" in said


def test_a_classmates_id_is_caught_beside_the_other_assignments(tmp_path):
    sent = {
        "one": {"Tanvir Hasan": "14", "Priya Barua": "15"},
        "two": {"Md. Tanvir Hasan": "14", "Priya Barua": "15"},
        "three": {"Tanvir Hasan": "15"},
    }
    for name, ids in sent.items():
        write_source(tmp_path / f"{name}.ipynb")
        course = Course(Source(name, tmp_path), tmp_path)
        course.sheet = tmp_path / f"{name}.csv"
        for sender, student_id in ids.items():
            course.hand_in(f"{name}/{sender} - hw.ipynb", student_id, written="")
        course.grade(download=tmp_path / name)
    totals, said = totalled(tmp_path)
    assert totals == {"14": "", "15": ""} and "three: এই ID-তে জমা দিয়েছেন Tanvir Hasan" in said
    course.type_in(correct_id="14")
    assert totalled(tmp_path)[0] == {"14": "15", "15": "10"}


def test_marks_saved_as_a_workbook_beside_the_sheet_stop_both_commands(course):
    course.hand_in("11.ipynb")
    course.grade()
    course.put("grades.xlsx", b"PK")
    os.utime(course.sheet, (0, 0))
    with pytest.raises(UsageError, match=r"grades\.xlsx"):
        course.grade()
    assert "grades.xlsx" in command(course.folder, "term.py", ".").stderr
    os.utime(course.folder / "grades.xlsx", (0, 0))
    course.type_in(written="3")
    assert totalled(course.folder)[0] == {"11": "8"}


def test_a_workbooks_percentages_are_not_added_as_fractions(tmp_path):
    workbook = openpyxl.Workbook()
    for row in [("ID", "total"), (11, 0.75), (12, 1)]:
        workbook.active.append(row)
    workbook.active["B2"].number_format = workbook.active["B3"].number_format = "0%"
    workbook.save(tmp_path / "exam.xlsx")
    with pytest.raises(UsageError, match="শতাংশ"):
        read_other_marks(tmp_path / "exam.xlsx")


def test_two_people_may_each_mark_half_of_a_sheet(course):
    course.hand_in("11.ipynb", written="ক")
    course.hand_in("12.ipynb", written="খ")
    roster = course.roster("ID\n11\n12\n13\n")
    course.grade(roster=roster)
    course.type_in("12", adjustment="-1")
    assistants = course.folder / "assistant.csv"
    unmarked = course.sheet.read_bytes()
    course.type_in("11", written="4")
    course.grade(roster=roster)
    assistants.write_bytes(unmarked)
    type_in(assistants, "12", written="2")
    assert "নিচে বসান" in command(course.folder, "term.py", ".").stderr

    pasted = assistants.read_text(encoding="utf-8-sig").encode()  # with its header
    course.put("grades.csv", course.sheet.read_bytes() + pasted)
    assistants.unlink()
    assert course.grade("total", roster=roster) == [("9",), ("6",), ("",)]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("own", "expected"),
    [
        ({"adjustment": "-2", "comment": "দেরি"}, ("120", "6", "দেরি")),
        ({"task1": "2"}, ("120", "7", "")),
        ({"correct_id": "12"}, ("12", "6", "")),  # task 2 is then marked on other data
    ],
)
def test_what_two_people_typed_in_one_row_is_joined(course, own, expected, order):
    course.hand_in("Karim - hw.ipynb", "120", task2="mine = lambda: 3")
    [assistants] = course.grade()
    course.type_in(**own)
    [lecturers] = course.grade()
    save_csv(course.sheet, [lecturers, assistants | {"written": "3"}][::order])
    assert course.grade("student_id", "total", "comment") == [expected]


def test_two_marks_for_one_answer_are_refused(course):
    course.hand_in("11.ipynb")
    [row] = course.grade()
    save_csv(course.sheet, [row | {"written": "2"}, row | {"written": "3"}])
    with pytest.raises(UsageError, match="দুবার"):
        course.grade()
