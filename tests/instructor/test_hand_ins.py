"""Hand-ins as they arrive: loose, zipped, from Moodle and from Classroom."""

import os
import sys
import unicodedata
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bazar_churn.exercises import student_seed
from instructor.grader import downloads
from instructor.grader.command_line import UsageError
from instructor.grader.hand_ins import id_in
from instructor.grader.names import are_unlike_names
from instructor.grader.notebook import digest, parse_notebook
from instructor.grader.roster import read_names
from tests.instructor.tiny import read_csv, zipped

WHO = ("student_id", "score", "status")


def test_duplicates_and_strays(course):
    course.hand_in("12.ipynb", task1="pass")
    course.hand_in("১২ (1).ipynb")
    for stray in ("12.pdf", "13.py", "Thumbs.db", ".DS_Store"):
        (course.folder / stray).write_bytes(b"x")
    (course.folder / "14").mkdir()
    course.grade()
    # The second run finds the sheet and the pages in the folder too.
    assert [(row["student_id"], row["score"], row["status"]) for row in course.grade()] == [
        ("12", "2", "duplicate"),
        ("13", "0", "not_notebook"),
        ("14", "0", "not_notebook"),
        ("১২", "5", "duplicate"),
    ]
    assert len(course.pages()) == 4


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_that_is_not_text_is_graded_too(course):
    course.hand_in(os.fsdecode(b"\xff.ipynb"))
    assert course.grade()[0]["score"] == "5"


def test_a_folder_without_notebooks_is_refused(course):
    with pytest.raises(UsageError, match="ipynb"):
        course.grade()


@given(
    st.text("abXY-0179কো", min_size=1), st.sampled_from([".ipynb", " (2).IPYNB", ".ipynb.ipynb"])
)
def test_the_typed_id_and_the_files_name_give_one_seed(typed, ending):
    name = unicodedata.normalize("NFD", typed.swapcase().replace("7", "৭")) + ending
    assert student_seed(id_in(name)) == student_seed(f" {typed} ")


@pytest.mark.parametrize(
    ("path", "typed"),
    [
        ("Rahim Uddin_123_assignsubmission_file/tiny.ipynb", "77"),
        ("রহিম_123_assignsubmission_file_/files/Copy of tiny (2).ipynb", "৭৭"),
        ("Rahim_123_assignsubmission_file_99.ipynb", "77"),
        ("CSE 401-HW-55/Rahim_123_assignsubmission_file/tiny.ipynb.txt", "77"),
        ("Rahim Uddin - tiny.ipynb", "77"),
        ("Homework 3/Md. Rahim - final - 2(1).ipynb", "77"),
        ("Md. Rahim - tiny", "77"),
        ("77/anything.ipynb", "practice"),
        ("submissions/77.ipynb", "77"),
        ("late/homework.ipynb", "77"),
    ],
)
def test_a_download_is_graded_zipped_or_unpacked(course, tmp_path_factory, path, typed):
    # Task 2 is right only on the data of an ID of two characters.
    work = course.work(typed, task2="mine = lambda: 2")
    packed = tmp_path_factory.mktemp("download") / "all.zip"
    packed.write_bytes(zipped({path: work, "__MACOSX/._x.ipynb": b"x"}))
    expected = [("77" if typed == "practice" else typed, "5", "ok")]
    assert course.grade(*WHO, download=packed) == expected
    course.put(path, work)
    assert course.grade(*WHO) == expected


def test_an_id_with_a_dash_is_not_taken_for_a_classroom_name(course):
    course.hand_in("CSE - 042.ipynb", "CSE-042")
    assert course.grade(*WHO, "name") == [("CSE - 042", "5", "ok", "")]


def test_of_a_students_zip_only_the_work_gets_a_row(course):
    other = course.work().replace(b'"tiny"', b'"other"')
    inside = {
        "course/other.ipynb": other,
        "course/tiny.ipynb": course.untouched(),
        "course/mine.ipynb": course.work("77"),
        "course/.ipynb_checkpoints/mine-checkpoint.ipynb": course.work("77", task1="pass"),
        "course/data.csv": b"a,b",
    }
    course.put("Rahim_1_assignsubmission_file/all.zip", zipped(inside))
    course.put("78.zip", zipped({"a.pdf": b"x", "b.pdf": b"x"}))
    assert course.grade(*WHO) == [("78", "0", "not_notebook"), ("77", "5", "ok")]


def test_two_downloads_of_one_class_give_one_row_each(course):
    first = {"A_1_assignsubmission_file/x.ipynb": course.work("1")}
    course.put("first.zip", zipped(first))
    course.grade()
    course.type_in(written="3")
    course.put(
        "second.zip", zipped(first | {"B_2_assignsubmission_file/x.ipynb": course.work("2")})
    )
    assert course.grade("student_id", "written", "status") == [("1", "3", "ok"), ("2", "", "ok")]


def test_work_that_may_be_in_a_file_that_cannot_be_read_is_flagged(course):
    course.put("77.ipynb", course.untouched())
    course.put("77.rar", b"Rar!")
    course.put("78.zip", zipped({"78.ipynb": course.work()})[:-30])
    course.hand_in("B_2_assignsubmission_file/x.ipynb", "79", written="")
    course.put("B_2_assignsubmission_onlinetext/onlinetext.html", b"<p>answer</p>")
    assert course.grade(*WHO) == [
        ("77", "0", "other_files"),
        ("78", "0", "corrupt"),
        ("79", "5", "other_files"),
    ]
    for total, note in course.grade("total", "note")[::2]:
        assert total == "" and "লিখিত উত্তর এঁদের সঙ্গে" not in note
    course.type_in("79", written="3")
    assert course.grade("total")[2] == ("8",)


def test_a_file_past_the_limit_is_not_opened(course, monkeypatch):
    monkeypatch.setattr(downloads, "MAX_MEGABYTES", 1)
    course.put("1.zip", zipped({"1.ipynb": course.work() + b" " * 2**20}))
    assert course.grade(*WHO) == [("1", "0", "too_large")]


def test_a_broken_download_is_refused(course):
    course.put("all.zip", zipped({"1.ipynb": course.work()})[:-30])
    with pytest.raises(UsageError, match="আবার নামান"):
        course.grade(download=course.folder / "all.zip")


@pytest.mark.parametrize("typed", ["CSE/19/042", "../../x", "a:b?", "nul", "x" * 300])
def test_any_typed_id_gets_a_page_in_the_feedback_folder(course, typed):
    course.hand_in("Rahim - tiny.ipynb", typed)
    assert course.grade("student_id") == [(typed,)]
    [page] = course.pages()
    assert page != "nul" and not set(page) & set("/:?")


def test_a_missing_or_shared_id_is_flagged_until_the_instructor_corrects_it(course):
    course.hand_in("A_1_assignsubmission_file/x.ipynb", "007")
    course.hand_in("B_2_assignsubmission_file/x.ipynb", "007", written="খ")
    course.hand_in("C_3_assignsubmission_file/x.ipynb", task2="mine = lambda: 3")
    assert course.grade(*WHO)[:2] == [("007", "5", "id_shared")] * 2
    assert course.grade("status")[2] == ("id_missing",)
    course.type_in("B_2_assignsubmission_file/x.ipynb", correct_id="0008", written="1")
    course.type_in("C_3", correct_id="0009")
    expected = [("007", "5", "ok"), ("0008", "5", "id_mismatch"), ("0009", "3", "ok")]
    assert course.grade(*WHO) == expected
    course.type_in("0008", correct_id="8", student_id="8")  # as Excel saves them
    assert course.grade(*WHO) == expected


def test_a_roster_checks_each_id_and_lists_who_is_missing(course):
    roster = course.roster("ID,Name\n01,Asha Roy\n02,Md. Bashir\n03,Rahim\n04,Rahim\n05,Dina\n")
    course.hand_in("Roy, Asha - x.ipynb")
    course.hand_in("MD BASHIR - x.ipynb", "01")
    course.hand_in("Rahim - 03.ipynb")
    course.hand_in("Rahim - x.ipynb", "40")
    expected = [
        ("02", "id_mismatch"),
        ("03", "ok"),
        ("40", "not_on_roster"),
        ("01", "ok"),
        ("04", "no_file"),
        ("05", "no_file"),
    ]
    for _ in range(2):
        assert course.grade("student_id", "status", roster=roster) == expected
    course.type_in("40", correct_id="4")
    course.hand_in("05.ipynb")
    rows = course.grade("student_id", "name", "status", roster=roster)
    assert len(rows) == 5 and {("04", "Rahim", "id_mismatch"), ("05", "Dina", "ok")} <= set(rows)


@pytest.mark.parametrize(
    "content",
    [
        "student_id,name\n007,রহিম উদ্দিন\n8,Asha\n".encode(),
        "CSE 401\r\n\r\nSL;Roll No.;Student's Name\r\n1;007;রহিম উদ্দিন\r\n2; 8 ;Asha\r\n;;".encode(),
        "রোল\tনাম\n007\tরহিম উদ্দিন\n8\tAsha\n8\tAsha\n".encode("utf-16"),
        '"First name","Last name","ID number"\nরহিম,উদ্দিন,007\nAsha,,8\n'.encode("utf-8-sig"),
    ],
)
def test_a_roster_is_read_as_people_save_it(tmp_path, content):
    (tmp_path / "class.csv").write_bytes(content)
    assert read_names(tmp_path / "class.csv") == {"007": "রহিম উদ্দিন", "8": "Asha"}


def test_a_roster_may_be_a_workbook_or_a_plain_list(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Name", "ID"], ["Asha", 181234567890], ["Dina", "007"]):
        book.active.append(row)
    book.save(tmp_path / "class.xlsx")
    assert read_names(tmp_path / "class.xlsx") == {"181234567890": "Asha", "007": "Dina"}
    (tmp_path / "class.txt").write_text("2024-001\n2024-002\n")
    assert list(read_names(tmp_path / "class.txt")) == ["2024-001", "2024-002"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("who,mail\nAsha,a\n", "student_id"),
        ("ID,Name\n", "কোনো শিক্ষার্থীর"),
        ("ID,Name\n1,Asha\n1,Dina\n", "একাধিক"),
        ("ID,Name\n1.81E+11,Asha\n", "Excel"),
    ],
)
def test_a_roster_that_could_mislead_is_refused(course, text, message):
    with pytest.raises(UsageError, match=message):
        read_names(course.roster(text))


def test_a_roster_that_lost_its_zeros_changes_no_ones_data(course):
    course.hand_in("Asha - x.ipynb", "007", task2="mine = lambda: 3")
    assert course.grade(*WHO, roster=course.roster("ID,Name\n7,Asha\n")) == [("007", "5", "ok")]


def test_a_classmates_notebook_handed_in_as_it_is_has_its_own_row(course):
    for name in ("Asha", "Dina"):
        course.hand_in(f"Homework/{name} - x.ipynb", "007")
    assert course.grade("name", "status") == [("Asha", "id_shared"), ("Dina", "id_shared")]


@pytest.mark.parametrize("folder", ["late", "late 12 Jan", "12-01-2027"])
@pytest.mark.parametrize(("typed", "status"), [("practice", "ok"), ("87", "id_mismatch")])
def test_a_file_named_by_its_id_is_that_students_in_any_folder(course, folder, typed, status):
    course.hand_in(f"{folder}/77.ipynb", typed)
    assert course.grade("student_id", "status") == [("77", status)]


@pytest.mark.parametrize(
    ("file", "typed"),
    [
        ("Md Rahim Uddin Khan - hw.ipynb", "103"),
        ("assignment3.ipynb", "103"),
        ("103_Rahim.ipynb", "practice"),
        ("103 - Rahim.ipynb", "practice"),
    ],
)
def test_the_roster_finds_the_student_and_not_a_near_namesake(course, file, typed):
    course.hand_in(file, typed)
    roster = course.roster("ID,Name\n101,Rahim Uddin\n103,Md. Rahim Uddin\n")
    assert course.grade("student_id", "status", roster=roster) == [
        ("103", "ok"),
        ("101", "no_file"),
    ]


def test_an_id_that_the_roster_put_right_stays_so_without_it(course):
    course.hand_in("Karim_1_assignsubmission_file/x.ipynb", "104")
    roster = course.roster("ID,Name\n102,Karim\n104,Nusrat\n")
    first = course.grade("student_id", "status", roster=roster)
    roster.unlink()
    assert course.grade("student_id", "status")[0] == first[0] == ("102", "id_mismatch")


def test_a_namesakes_file_does_not_take_over_a_marked_row(course):
    course.hand_in("Rahim - hw.ipynb", "101")
    course.grade()
    course.type_in(written="3")
    course.hand_in("Rahim - hw.ipynb", "103", written="অন্য উত্তর")
    assert course.grade("student_id", "written") == [("103", ""), ("101", "3")]


def test_marks_follow_a_student_who_types_their_id_and_hands_in_again(course):
    roster = course.roster("ID,Name\n102,Md. Karim Ali\n")
    course.hand_in("Karim - hw.ipynb")
    course.grade(roster=roster)
    course.type_in(written="3", adjustment="-2")
    course.hand_in("Karim - hw.ipynb", "102")
    assert course.grade("student_id", "total", "status", roster=roster) == [("102", "6", "ok")]


def test_a_corrected_id_holds_for_a_new_file_and_can_be_withdrawn(course):
    course.hand_in("Karim - hw.ipynb", "120")
    course.grade()
    course.type_in(correct_id="102")
    course.grade()
    (course.folder / "Karim - hw.ipynb").unlink()
    course.hand_in("Karim - final.ipynb", "120", written="নতুন")
    assert course.grade("student_id") == [("102",)]
    course.type_in(correct_id="")
    assert course.grade("student_id") == [("120",)]


@pytest.mark.parametrize(
    ("sender", "expected"),
    [
        ("Md Karim Ali", ("102", "id_mismatch")),
        ("Someone Else", ("103", "name_mismatch")),
        ("Salma", ("103", "name_mismatch")),  # exactly the name of 104
        ("Mst Salmaa Khatoon", ("103", "ok")),
        ("সালমা খাতুন", ("103", "ok")),
    ],
)
def test_an_id_is_checked_against_the_senders_name(course, sender, expected):
    course.hand_in(f"{sender} - hw.ipynb", "103")
    roster = course.roster("ID,Name\n102,Karim Ali\n103,Salma Khatun\n104,Salma\n")
    assert course.grade("student_id", "status", roster=roster)[0] == expected


@pytest.mark.parametrize("first_id", ["practice", "103"])
def test_marks_follow_a_sender_who_puts_their_id_right_in_a_new_file(course, first_id):
    course.hand_in("Karim - hw.ipynb", first_id, written="আমার উত্তর")
    course.grade()
    course.type_in(written="3")
    (course.folder / "Karim - hw.ipynb").unlink()
    course.hand_in("Karim - hw2.ipynb", "102", written="আমার উত্তর")
    assert course.grade("student_id", "written", "status") == [("102", "3", "ok")]


def test_files_of_one_name_in_a_zip_keep_their_own_marks(course):
    # Drive lets a folder hold two files of one name.
    download = course.folder / "download.zip"
    with zipfile.ZipFile(download, "w") as archive, pytest.warns(UserWarning, match="Duplicate"):
        archive.writestr("Rahim - tiny.ipynb", course.work("11"))
        archive.writestr("Rahim - tiny.ipynb", course.work("12", task1="pass"))
        archive.writestr("Rahim - tiny (2).ipynb", course.work("13", task2="pass"))
    expected = [("11", "5", "ok"), ("12", "2", "ok"), ("13", "3", "ok")]
    assert sorted(course.grade(*WHO, download=download)) == expected
    assert sorted(course.grade(*WHO, download=download)) == expected
    course.type_in("12", correct_id="21")
    assert sorted(course.grade("student_id", download=download)) == [("11",), ("13",), ("21",)]


def test_moodles_anonymous_hand_ins_contradict_no_name_on_the_roster(course):
    course.hand_in("Participant_55_assignsubmission_file/tiny.ipynb", "101", written="কারণ")
    roster = course.roster("ID,Name\n101,Rahim Uddin\n")
    assert course.grade(*WHO, roster=roster) == [("101", "5", "ok")]
    assert read_csv(course.folder / "grades_moodle.csv")[0]["Identifier"] == "Participant 55"


@pytest.mark.parametrize(
    ("file", "typed"),
    [
        ("tiny - Sadia Islam", "practice"),
        ("104 - Mst. Sadia Islam", "104"),
        ("104 - homework", "104"),
        ("104 - homework", "practice"),
        ("homework - Sadia Islam", "104"),
        ("Sadia Islam - Final Version", "104"),
    ],
)
def test_the_senders_name_may_come_last_or_not_at_all(course, file, typed):
    course.hand_in(f"{file}.ipynb", typed)
    roster = course.roster("ID,Name\n104,Sadia Islam\n")
    assert course.grade("student_id", "status", roster=roster) == [("104", "ok")]


def test_a_classmates_name_in_the_title_does_not_take_the_hand_in(course):
    course.hand_in("Tanveer Hasan - Sadia Islam.ipynb", "78")
    roster = course.roster("ID,Name\n77,Sadia Islam\n78,Tanvir Hasan\n")
    assert course.grade(*WHO, roster=roster)[0] == ("78", "5", "ok")


def test_without_a_roster_only_the_assignments_name_puts_the_sender_last(course):
    course.hand_in("Copy of tiny - Sadia Islam.ipynb", "77")
    course.hand_in("Rahim 78 - Final Version.ipynb", "78")
    assert course.grade("name") == [("Sadia Islam",), ("Rahim 78",)]


def test_a_mark_for_an_attached_answer_does_not_pass_to_another_student(course):
    roster = course.roster("ID\n77\n78\n")
    for student_id, answers in {"771": {}, "78": {"task1": "pass"}}.items():
        work = course.work(student_id, written="", **answers)
        files = {f"{student_id}/x.ipynb": work, f"{student_id}/x.pdf": b"%PDF"}
        course.put("download.zip", zipped(files))
        first = course.grade(download=course.folder / "download.zip", roster=roster)[0]
        assert (first["student_id"], first["written"]) == (student_id, "")
        course.type_in(written="4")


def test_a_notebooks_digest_stays_as_sheets_have_stored_it():
    notebook = parse_notebook(b'{"cells": [{"cell_type": "code", "id": "a", "source": "x = 1"}]}')
    assert digest(notebook) == "8d63535ac8214ae4"


def test_a_roster_in_two_scripts_catches_what_it_can_and_says_what_it_cannot(course, capsys):
    course.hand_in("Tanvir Hasan_4_assignsubmission_file/x.ipynb", "105")
    course.hand_in("Asha Roy_6_assignsubmission_file/x.ipynb", "106")
    roster = course.roster("ID,Name\n104,Md. Tanvir Hasan\n105,প্রিয়া বড়ুয়া\n106,আশা রায়\n")
    assert course.grade("student_id", "status", roster=roster) == [
        ("106", "ok"),
        ("104", "id_mismatch"),
        ("105", "no_file"),
    ]
    assert "১টি খাতার নাম আর তালিকার নাম আলাদা লিপিতে" in capsys.readouterr().out


@pytest.mark.parametrize("typed", ["2024047", "2024 047"])
def test_an_id_without_its_dash_is_marked_on_the_data_that_it_gave(course, typed):
    course.hand_in("Someone - hw.ipynb", typed, task2=f"mine = lambda: {len(typed)}")
    roster = course.roster("ID\n2024-047\n")
    assert course.grade("score", "status", roster=roster) == [("5", "ok")]
    course.type_in(correct_id="2024-047")
    assert course.grade(*WHO, roster=roster) == [("2024-047", "5", "ok")]


def test_a_whole_class_of_another_assignment_leaves_the_sheet_alone(course):
    course.hand_in("11.ipynb")
    course.hand_in("12.ipynb")
    course.grade()
    before = course.sheet.read_bytes()
    for name in ("11.ipynb", "12.ipynb"):
        course.put(name, course.work().replace(b'"tiny"', b'"02_other"'))
    with pytest.raises(UsageError, match="02_other"):
        course.grade()
    assert course.sheet.read_bytes() == before


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("Tanvir Islam - hw", ("101", "id_mismatch")),
        ("Nadia Islam - hw", ("103", "id_mismatch")),
        ("101 - Tanvir Islam", ("101", "id_mismatch")),
        ("hw1 - Tanvir Islam", ("101", "id_mismatch")),
        ("Rakib Islam - hw", ("102", "name_mismatch")),
    ],
)
def test_an_absent_classmate_of_one_surname_does_not_get_the_marks(course, file, expected):
    course.hand_in(f"{file}.ipynb", "102")
    roster = course.roster("ID,Name\n101,Md. Tanvir Islam\n102,Sadia Islam\n103,Mst. Nadia Islam\n")
    assert course.grade("student_id", "status", roster=roster)[0] == expected


@pytest.mark.parametrize(
    ("first", "second", "is_unlike"),
    [
        ("Tanvir Islam", "Sadia Islam", True),
        ("Md. Ali Khan", "Md. Rahim Khan", True),
        ("আশা রায়", "মিতু রায়", True),
        ("Mohammad Tanvir", "Md. Tanvir Hasan", False),
        ("মোহাম্মদ তানভীর", "মোঃ তানভির হাসান", False),
        ("Tanveer Hossen Shuvo", "Tanvir Hossain", False),
        ("Salahuddin Ahmed", "Salah Uddin Ahmed", False),
        ("S M Nurul Hoque", "Nurul Haque 2105001", False),
        ("Asha Roy", "মিতু দাস", False),
    ],
)
def test_a_name_is_told_from_another_spelling_of_itself(first, second, is_unlike):
    assert are_unlike_names(first, second) == are_unlike_names(second, first) == is_unlike


@pytest.mark.parametrize(
    "heading",
    ["Name of the Students", "Student Full Name", "Name in English", "ছাত্র/ছাত্রীর নাম", "পূর্ণ নাম"],
)
def test_the_students_name_is_found_among_other_names(course, heading):
    roster = course.roster(f"ID,Father's Name,Username,{heading}\n1,Karim,ar,Asha\n")
    assert read_names(roster) == {"1": "Asha"}


@pytest.mark.parametrize(("heading", "is_said"), [("Who", True), ("Name", False)])
def test_a_roster_without_names_says_what_it_cannot_catch(course, capsys, heading, is_said):
    course.hand_in("Asha - x.ipynb", "1")
    course.grade(roster=course.roster(f"ID,{heading}\n1,Asha\n"))
    assert ("কোনো নাম পাওয়া যায়নি" in capsys.readouterr().out) == is_said
