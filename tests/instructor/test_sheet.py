"""No mark that the instructor types in the sheet is ever lost."""

import random
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from instructor.grader import pool
from instructor.grader.classroom import grade_class
from instructor.grader.command_line import UsageError
from instructor.grader.spreadsheet import Dialect, as_csv, as_text, from_text
from tests.instructor.tiny import read_csv, save_csv

WRONG = "double = lambda x: 2"  # earns 1 of task 1's 3 marks


def test_written_marks_survive_excel_and_a_second_run(course):
    course.hand_in("007.ipynb")
    assert course.grade()[0]["total"] == ""
    course.type_in(student_id="7", written="২.৫", comment="ভালো হয়েছে", late="2 days")
    [row] = course.grade()
    assert (row["student_id"], row["written"], row["total"]) == ("007", "2.5", "7.5")
    assert (row["late"], row["status"]) == ("2 days", "ok")
    assert "ভালো হয়েছে" in course.page("007") and "৭.৫" in course.page("007")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"written": "5"}, "0 থেকে 4"),
        ({"written": "nan"}, "0 থেকে 4"),
        ({"written": "ভালো"}, "0 থেকে 4"),
        ({"assignment": "another"}, "another"),
        ({"comment": "???? ??????"}, "UTF-8"),
        ({"correct_id": "2.21E+11"}, "Excel"),
        ({"adjustment": "দুই"}, "adjustment"),
        ({"score": "নকল"}, "score"),
        ({"score": "4", "task1": "0"}, "দুটিই"),
        ({"score": "4", "adjustment": "-1"}, "দুটিই"),
        ({"score": "4", "written": "1", "total": "9"}, "দুটিই"),
        ({"": "a note"}, "শিরোনাম"),
    ],
)
def test_a_sheet_that_cannot_be_carried_over_is_left_alone(course, typed, message):
    course.hand_in("a.ipynb")
    course.grade()
    course.type_in(**typed)
    before = course.sheet.read_bytes()
    with pytest.raises(UsageError, match=message):
        course.grade()
    assert course.sheet.read_bytes() == before


@pytest.mark.parametrize("content", [b"name,mark\r\nRahim,9\r\n", "নাম".encode("utf-16")])
def test_another_file_is_not_overwritten(course, content):
    course.hand_in("a.ipynb")
    course.sheet.write_bytes(content)
    with pytest.raises(UsageError):
        course.grade()
    assert course.sheet.read_bytes() == content


def test_a_sheet_open_in_excel_is_reported_before_grading(course, monkeypatch):
    course.hand_in("a.ipynb")
    course.sheet.touch()

    def locked(path, *args, original=Path.open, **kwargs):
        if path == course.sheet:
            raise PermissionError
        return original(path, *args, **kwargs)

    monkeypatch.setattr(Path, "open", locked)
    monkeypatch.setattr(pool, "mark_all", None)
    with pytest.raises(UsageError, match="Excel"):
        course.grade()


@given(st.text() | st.text("=+-@ \t\r\n1a"))
def test_no_text_becomes_a_formula(text):
    assert not as_text(text).lstrip().startswith(("=", "+", "-", "@"))
    assert from_text(as_text(text)) == from_text(text)


@pytest.fixture
def marked(course):
    """One student, with 3 of 5 for the code and 2 of 4 for the written answer."""
    course.hand_in("a.ipynb", task1=WRONG, written="আমার উত্তর")
    course.grade()
    course.type_in(written="2")
    assert course.grade("score", "total") == [("3", "5")]
    return course


@pytest.mark.parametrize(
    ("typed", "adjustment", "total"),
    [
        ({"adjustment": "+2"}, "2", "7"),
        ({"adjustment": "−১.৫"}, "-1.5", "3.5"),
        ({"adjustment": "-9"}, "-9", "0"),
        ({"score": "4"}, "1", "6"),
        ({"task1": "2.5"}, "1.5", "6.5"),
        ({"total": "4"}, "-1", "4"),
        ({"score": "5", "task1": "3", "total": "7"}, "2", "7"),
        ({"score": "4", "written": "4"}, "1", "8"),
        ({"written": "3", "total": "6"}, "", "6"),
        ({"written": "3"}, "", "6"),
        ({"score": "", "total": ""}, "", "5"),
    ],
)
def test_an_edited_mark_counts_once_however_often_one_grades(marked, typed, adjustment, total):
    marked.type_in(**typed)
    for _ in range(3):
        assert marked.grade("score", "adjustment", "total", "status") == [
            ("3", adjustment, total, "ok")
        ]


def test_a_total_typed_ahead_of_the_written_mark_is_that_mark(course):
    course.hand_in("a.ipynb")
    course.grade()
    course.type_in(total="8")
    assert course.grade("written", "adjustment", "total") == [("3", "", "8")]


def test_the_student_is_told_of_an_adjustment(marked):
    marked.type_in(adjustment="-1")
    marked.grade()
    assert "১ নম্বর কেটেছেন" in marked.page("a") and "৯-এ ৪" in marked.page("a")


def test_an_appeal_is_flagged_when_the_code_then_earns_the_marks_itself(marked):
    marked.type_in(adjustment="3")
    marked.grade()
    marked.hand_in("a.ipynb", written="আমার উত্তর")
    for _ in range(2):
        [row] = marked.grade()
        assert row["status"] == "score_changed over_max" and "score 3" in row["note"]
    marked.type_in(adjustment="", status="")
    assert marked.grade("total", "status") == [("7", "ok")]


@pytest.mark.parametrize("marking_again", [{"written": "3"}, {"status": ""}])
def test_a_changed_answer_is_flagged_until_it_is_marked_again(marked, marking_again):
    marked.hand_in("a.ipynb", task1=WRONG, written="নতুন উত্তর")
    for _ in range(3):
        assert marked.grade("written", "status") == [("2", "answer_changed")]
    marked.type_in(**marking_again)
    for _ in range(2):
        assert marked.grade("status") == [("ok",)]


@pytest.mark.parametrize("name", ["A (1).ipynb", "b.ipynb", "late/a.ipynb", "Asha - x.ipynb"])
def test_marks_follow_a_renamed_file(marked, name):
    marked.put(name, (marked.folder / "a.ipynb").read_bytes())
    (marked.folder / "a.ipynb").unlink()
    [row] = marked.grade()
    assert (row["file"], row["written"], row["status"]) == (name, "2", "ok")
    assert marked.pages() == [row["student_id"]]


def test_marks_follow_two_files_whose_names_were_swapped(marked):
    marked.hand_in("b.ipynb", written="অন্য উত্তর")
    marked.grade()
    marked.type_in("b", written="4")
    first, second = ((marked.folder / f"{name}.ipynb").read_bytes() for name in "ab")
    marked.put("a.ipynb", second)
    marked.put("b.ipynb", first)
    assert marked.grade("student_id", "written", "status") == [("a", "4", "ok"), ("b", "2", "ok")]


def test_marks_do_not_follow_an_old_version_to_a_classmate(marked):
    marked.put("b.ipynb", (marked.folder / "a.ipynb").read_bytes())
    marked.hand_in("a.ipynb", written="আমার উত্তর")
    assert marked.grade("student_id", "written") == [("a", "2"), ("b", "")]


def test_marks_move_to_the_other_file_when_a_duplicate_is_removed(marked):
    marked.hand_in("a (1).ipynb", written="আমার উত্তর")
    assert marked.grade("written", "status") == [("", "duplicate"), ("2", "duplicate")]
    (marked.folder / "a.ipynb").unlink()
    assert marked.grade("score", "written", "status") == [("5", "2", "ok")]


def test_a_row_outlives_its_file_unless_it_holds_nothing(marked):
    marked.hand_in("b.ipynb", written="")
    marked.put("notes.txt", b"x")
    marked.grade()
    for name in ("a.ipynb", "b.ipynb", "notes.txt"):
        (marked.folder / name).unlink()
    marked.hand_in("c.ipynb")
    marked.grade()
    marked.type_in("a", adjustment="1")
    assert marked.grade("student_id", "total", "status") == [
        ("c", "", "ok"),
        ("a", "6", "file_gone"),
        ("b", "5", "file_gone"),
    ]


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        ({}, ""),
        ({"comment": "অসুস্থ", "written": "0", "score": "0"}, "0"),
        ({"score": "absent", "total": "absent"}, "absent"),
        ({"score": "4", "written": "3"}, "7"),
        ({"adjustment": "6"}, "6"),
        ({"total": "6"}, "6"),
        ({"total": "0"}, "0"),
    ],
)
def test_a_row_added_for_an_absent_student_is_kept(marked, typed, total):
    marked.add_row(student_id="099", **typed)
    for _ in range(3):
        _, row = marked.grade()
        assert row.items() >= {"student_id": "099", "total": total, "status": "no_file"}.items()
        assert row.items() >= typed.items()


def test_an_absent_students_row_takes_their_late_hand_in(marked):
    marked.add_row(student_id="99", score="0", adjustment="-1", comment="দেরি")
    marked.grade()
    marked.hand_in("099.ipynb", written="")
    assert marked.grade("student_id", "total", "comment") == [("099", "4", "দেরি"), ("a", "5", "")]


def test_a_row_copied_for_an_absent_student_does_not_take_the_originals_place(marked):
    blank = dict.fromkeys(["file", "score", "task1", "task2", "written", "total"], "")
    marked.add_row(**read_csv(marked.sheet)[0] | blank | {"student_id": "z"})
    assert marked.grade("student_id", "written") == [("a", "2"), ("z", "")]


@pytest.mark.parametrize(("separator", "mark"), [(";", "2,5"), (";", "2.5"), ("\t", "2.5")])
def test_a_sheet_keeps_the_dialect_that_excel_saved_it_in(marked, separator, mark):
    typed = {"written": mark, "comment": "এক; দুই, তিন\nচার"}
    save_csv(marked.sheet, [read_csv(marked.sheet)[0] | typed], separator)
    for _ in range(2):
        grade_class(marked.source, marked.folder, marked.sheet, marked.limits)
        [row] = read_csv(marked.sheet, separator)
        assert row.items() >= (typed | {"total": mark.replace("2", "5")}).items()


def test_the_backup_is_the_last_sheet_that_differed(marked):
    marked.type_in(score="4")
    edited = marked.sheet.read_bytes()
    marked.grade()
    before = marked.sheet.read_bytes()
    assert (marked.folder / "grades.csv.bak").read_bytes() == edited != before


@pytest.mark.parametrize("seed", range(4))
def test_no_run_of_edits_sorts_and_renames_loses_a_mark(course, seed):
    rng = random.Random(seed)
    files = {f"উত্তর {n}": f"00{n}.ipynb" for n in range(4)}
    totals = dict.fromkeys(files, 6)
    for answer, file in files.items():
        course.hand_in(file, written=answer)
    save_csv(course.sheet, [row | {"written": "1"} for row in course.grade()])
    rows = course.grade()
    for step in range(8):
        row = rng.choice(rows)
        answer, column = (
            row["written_answer"],
            rng.choice(["score", "task2", "total", "adjustment"]),
        )
        row[column] = str(round(float(row[column] or 0) + 2**step / 100, 2))
        totals[answer] = round(totals[answer] + 2**step / 100, 2)
        if rng.random() < 0.5:
            name = rng.choice([f"{files[answer][:3]} ({step}).ipynb", f"1{step}0.ipynb"])
            files[answer] = (course.folder / files[answer]).rename(course.folder / name).name
        rng.shuffle(rows)
        save_csv(
            course.sheet, [row | {"student_id": row["student_id"].lstrip("0")} for row in rows]
        )
        rows = course.grade()
        assert {row["written_answer"]: float(row["total"]) for row in rows} == totals
        assert {row["written_answer"]: row["file"] for row in rows} == files


def test_an_appeal_typed_again_is_flagged_and_counts_once(marked):
    for _ in range(2):
        marked.type_in(score="4")
        rows = marked.grade("total", "status")
    assert rows == [("6", "score_changed")]


def test_adjustments_outlive_their_column(marked):
    marked.type_in(adjustment="1")
    [row] = marked.grade()
    del row["adjustment"]
    save_csv(marked.sheet, [row])
    assert marked.grade("adjustment", "total") == [("1", "6")]


@pytest.mark.parametrize(
    ("steps", "total"),
    [
        ([{"total": "4"}, {"score": "4"}], "4"),
        ([{"adjustment": "4"}, {"adjustment": ""}], ""),
        ([{"score": "4"}, {"score": ""}], ""),
        ([{"score": "4"}, {"written": "1"}], "5"),
        ([{"score": "3", "written": "2", "total": "5"}, {"written": "4"}], "7"),
        ([{"total": "6"}, {"adjustment": "1"}], "7"),
        ([{"score": "4"}, {"total": "7"}, {}], "7"),
    ],
)
def test_an_absent_students_total_follows_what_is_typed(marked, steps, total):
    marked.add_row(student_id="z")
    for typed in steps:
        marked.type_in("z", **typed)
        rows = marked.grade("total")
    assert rows[1] == marked.grade("total")[1] == (total,)


@pytest.mark.parametrize(("given", "total"), [("4", "5"), ("7", "7")])
def test_a_mark_given_in_absence_is_not_added_to_a_late_hand_ins(marked, given, total):
    marked.add_row(student_id="z", total=given)
    marked.hand_in("z.ipynb", written="")
    assert marked.grade("total", "status")[1] == (total, "score_changed")


def test_rows_added_by_mistake_are_flagged_or_refused(marked):
    marked.add_row(student_id="a", adjustment="2")
    marked.add_row(student_id="z", written="40")
    marked.add_row(student_id="Total", score="3", written="42", total="50")
    statuses = ["duplicate", "duplicate no_file", "no_file over_max", "no_file"]
    assert [row["status"] for row in marked.grade()] == statuses
    marked.add_row(**read_csv(marked.sheet)[0] | {"student_id": "y"})
    with pytest.raises(UsageError, match="দুবার"):
        marked.grade()


def test_without_a_record_a_total_typed_for_an_answer_found_later_is_its_mark(marked):
    [row] = read_csv(marked.sheet)
    del row["record"]
    save_csv(marked.sheet, [row | {"written": "", "written_answer": "", "total": "5"}])
    assert marked.grade("written", "adjustment", "total") == [("2", "", "5")]


@pytest.mark.parametrize("total", ["5", "0"])
def test_a_total_that_leaves_nothing_for_an_unmarked_answer_is_kept_and_flagged(course, total):
    course.hand_in("a.ipynb")
    course.grade()
    course.type_in(total=total)
    assert course.grade("written", "total", "status") == [("0", total, "score_changed")]


def test_an_adjustment_is_flagged_when_the_missing_answer_comes(course):
    course.hand_in("a.ipynb", written="")
    course.grade()
    course.type_in(total="7")
    course.grade()
    course.hand_in("a.ipynb")
    assert course.grade("adjustment", "status") == [("2", "score_changed")]


def test_sorting_only_some_columns_is_refused(course):
    course.hand_in("11.ipynb")
    course.hand_in("12.ipynb", task1="pass")
    first, second = course.grade()
    for column in ("student_id", "score", "task1", "task2"):
        first[column], second[column] = second[column], first[column]
    save_csv(course.sheet, [first, second])
    before = course.sheet.read_bytes()
    with pytest.raises(UsageError, match="sort"):
        course.grade()
    assert course.sheet.read_bytes() == before


@pytest.mark.parametrize("later", [{"adjustment": "-1"}, {"written": "4"}])
def test_a_typed_total_does_not_cancel_a_later_edit_unseen(course, later):
    course.hand_in("A_1_assignsubmission_file/x.ipynb", "11")
    course.grade()
    course.type_in(written="3", total="8")
    course.type_in(**later)
    [(name, mark)] = later.items()
    for _ in range(2):
        [row] = course.grade()
        assert row["status"] == "score_changed" and f"{name} {mark}" in row["note"]
        assert read_csv(course.folder / "grades_moodle.csv")[0]["Grade"] == ""
    course.type_in(status="")
    course.grade()
    assert read_csv(course.folder / "grades_moodle.csv")[0]["Grade"] == "8"


def test_an_unmarked_answer_outlives_its_file(course):
    course.hand_in("a.ipynb", task1="pass", task2="pass", written="আমার উত্তর")
    course.grade()
    course.hand_in("late/b.ipynb")
    rows = course.grade("written_answer", "total", "status", download=course.folder / "late")
    assert rows[1] == ("আমার উত্তর", "", "file_gone")


@pytest.mark.parametrize("separator", ",;\t")
def test_no_separator_is_left_unquoted_for_libreoffice_to_split_at(separator):
    rows = [{"a": "x;y", "b": "x\ty"}, {"a": "x,y", "b": 2.5}]
    for line in as_csv("ab", rows, Dialect(separator, ",")).decode().splitlines():
        assert re.findall("[,;\t]", re.sub('"[^"]*"', "", line)) == [separator]
