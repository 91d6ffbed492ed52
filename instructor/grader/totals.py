"""Add up a term: each assignment's sheet, and the marks of exams and projects."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from instructor.grader.command_line import UsageError
from instructor.grader.entries import Entry
from instructor.grader.grades import kept
from instructor.grader.ids import grouped, id_key, names_a_student
from instructor.grader.names import are_unlike_names
from instructor.grader.notes import ID_PROBLEMS
from instructor.grader.other_marks import read_other_marks
from instructor.grader.roster import Roster
from instructor.grader.row import Grade, best_of, flag_repeated_ids
from instructor.grader.sheet import read_sheet
from instructor.grader.spreadsheet import Cells, Dialect, as_text

# The mark is counted, but the instructor has not settled these yet.
UNSETTLED = ["id_mismatch", "name_mismatch", "other_files", "over_max", "wrong_assignment"]
UNSETTLED += ["corrupt", "not_notebook", "too_large", "library_missing"]
NOT_LISTED = "ক্লাসের তালিকায় এই ID নেই। ভুল হলে শোধরান; ইনি কোর্স ছেড়ে থাকলেও তালিকায় রাখুন।"


class Scheme(NamedTuple):
    best: int | None = None  # how many assignments count
    scale: float | None = None  # what they are worth together


@dataclass
class Student:
    student_id: str
    name: str = ""
    marks: dict[str, float | None] = field(default_factory=dict)  # None is not final yet
    shares: dict[str, float] = field(default_factory=dict)  # of each assignment's full marks
    notes: list[str] = field(default_factory=list)
    listed_in: set[str] = field(default_factory=set)  # the exams that have a row for them
    senders: dict[str, str] = field(default_factory=dict)  # by assignment, as the platform has it


class Term:
    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.students: dict[Hashable, Student] = {
            id_key(student_id): Student(student_id, name)
            for student_id, name in roster.names.items()
        }
        self.full_marks: dict[str, float] = {}  # by assignment
        self.others: list[str] = []
        self.sheets: set[Path] = set()
        self.dialect = Dialect()  # the first sheet's
        self.enrolled: set[Hashable] = set()  # on the roster, or else in a sheet
        self.unclaimed: dict[str, list[str]] = {}  # by column, the IDs of marks with no sure owner

    def add_sheets(self, paths: list[Path]) -> None:
        sheets = {path: read_sheet(path) for path in paths}
        self.dialect = sheets[paths[0]].dialect
        self.sheets |= {path.resolve() for path in paths}
        if empty := [path for path, sheet in sheets.items() if not sheet.assignment]:
            raise UsageError(f"{empty[0]} নামে কোনো ফাইল নেই, অথবা তাতে কারও নম্বর নেই।")
        for name, same in sorted(grouped(sheets.values(), lambda sheet: sheet.assignment).items()):
            entries = [entry for sheet in same for entry in sheet.entries]
            _refuse_copies(entries)
            grades = [kept(entry) for entry in entries if names_a_student(entry.student_id)]
            self._add_assignment(str(name), grades)
        self.enrolled = set(map(id_key, self.roster.names) if self.roster.names else self.students)
        for student in self.students.values():
            self._doubt_if_shared(student)

    def _add_assignment(self, name: str, grades: list[Grade]) -> None:
        self.full_marks[name] = max(grade.full_marks for grade in grades)
        if not self.full_marks[name]:
            raise UsageError(f"{name}-এর sheet-এ max_score নেই, তাই পূর্ণমান জানা গেল না।")
        flag_repeated_ids(grades)
        # A row that was typed by hand comes last, since its ID may have lost its zeros.
        grades.sort(key=lambda grade: not grade.file)
        owners = {id(grade): self._student(grade.student_id, not grade.file) for grade in grades}
        for rows in grouped(grades, lambda grade: id(owners[id(grade)])).values():
            student, grade = owners[id(rows[0])], best_of(rows)
            student.name = student.name or grade.name
            if not grade.is_given_marks:
                continue
            student.marks[name] = None if _hold_up(grade) else grade.total
            student.shares[name] = (grade.total or 0) / (grade.full_marks or self.full_marks[name])
            student.notes += [f"{name}: {note}" for note in _notes(grade)]
            if grade.is_named_by_platform and not (grade.entry and grade.entry.text("correct_id")):
                student.senders[name] = grade.name
            if grade.file and (self.roster.lacks(grade.student_id) or _has_id_problem(grade)):
                self._doubt(student, name)

    def _doubt(self, student: Student, name: str) -> None:
        student.marks[name] = None
        self.unclaimed.setdefault(name, []).append(student.student_id)

    def _doubt_if_shared(self, student: Student) -> None:
        """One who typed an absent classmate's ID shows only beside the other assignments."""
        senders = student.senders
        clashes = {
            name: sum(are_unlike_names(sender, other) for other in senders.values())
            for name, sender in senders.items()
        }
        for name, count in clashes.items():
            if 0 < count == max(clashes.values()):
                self._doubt(student, name)
                student.notes.append(
                    f"{name}: এই ID-তে জমা দিয়েছেন {senders[name]}, অথচ অন্য অনুশীলনীতে নাম আলাদা; "
                    "sheet-এর correct_id কলামে ঠিক ID লিখুন।"
                )

    def add_other(self, path: Path) -> None:
        """Add the marks of an exam or a project, as they are."""
        name = path.stem
        if path.resolve() in self.sheets:
            raise UsageError(f"{path} অনুশীলনী হিসেবে আগেই গোনা হয়েছে। একে ওই ফোল্ডারের বাইরে রাখুন।")
        if name in [*self.columns(), "student_id", "name"]:
            raise UsageError(f"{name} নামে একটি কলাম আগেই আছে। {path}-এর নাম বদলান।")
        self.others.append(name)
        for student_id, their_name, mark in read_other_marks(path):
            student = self._student(student_id, True)
            if name in student.marks:
                raise UsageError(f"{path}-এ {student.student_id}-এর একাধিক সারি আছে।")
            student.listed_in.add(name)
            student.name = student.name or their_name
            if mark is not None:
                student.marks[name] = mark
                if id_key(student.student_id) not in self.enrolled:
                    self.unclaimed.setdefault(name, []).append(student.student_id)

    def _student(self, student_id: str, may_lack_zeros: bool) -> Student:
        spelt = self.roster.spelling(student_id)
        if not spelt and may_lack_zeros and id_key(student_id) not in self.students:
            spelt = Roster({s.student_id: "" for s in self.students.values()}).spelling(student_id)
        student_id = spelt or student_id
        notes = [NOT_LISTED] if self.roster.lacks(student_id) else []
        return self.students.setdefault(id_key(student_id), Student(student_id, notes=notes))

    def left_out_of(self, name: str) -> list[str]:
        """The students whom an exam's file does not mention, even as absent."""
        listed = (self.students[key] for key in self.students if key in self.enrolled)
        return [student.student_id for student in listed if name not in student.listed_in]

    def columns(self) -> list[str]:
        sums = ["assignments", "assignments_max"]
        return ["student_id", "name", *self.full_marks, *sums, *self.others, "total", "note"]

    def rows(self, scheme: Scheme) -> list[Cells]:
        if (scheme.best or 0) > len(self.full_marks):
            raise UsageError(f"--best {scheme.best} দিয়েছেন, অথচ অনুশীলনী {len(self.full_marks)}টি।")
        students = list(self.students.values())
        if not self.roster.names:
            students.sort(key=lambda student: (len(student.student_id), student.student_id))
        return [self._row(student, scheme) for student in students]

    def _row(self, student: Student, scheme: Scheme) -> Cells:
        by_share = sorted(self.full_marks, key=lambda name: -student.shares.get(name, 0))
        counted = by_share[: scheme.best]
        most = sum(self.full_marks[name] for name in counted)
        earned = sum(student.shares.get(name, 0) * self.full_marks[name] for name in counted)
        earned = round(earned * (scheme.scale or most) / most, 2)
        others = sum(student.marks.get(name) or 0 for name in self.others)
        missed = [name for name in [*self.full_marks, *self.others] if name not in student.marks]
        maybe_theirs = [
            name for name in missed if name in self.unclaimed.keys() - student.listed_in
        ]
        is_final = None not in student.marks.values() and not maybe_theirs
        notes = list(student.notes)
        for name in maybe_theirs:
            ids = ", ".join(self.unclaimed[name])
            notes.append(f"{name}: এঁর নম্বর নেই, তবে ID-র গোলমাল থাকা কোনো নম্বর এঁর হতে পারে ({ids})।")
        if missed and not maybe_theirs:
            notes.append(f"নম্বর নেই, তাই শূন্য ধরা হলো: {', '.join(missed)}।")
        return {
            "student_id": as_text(student.student_id),
            "name": as_text(student.name),
            **student.marks,
            "assignments": earned if is_final else None,
            "assignments_max": scheme.scale or most,
            "total": earned + others if is_final else None,
            "note": as_text(" ".join(notes)),
        }


def _refuse_copies(entries: list[Entry]) -> None:
    """An old copy of a sheet, left in the folder, could undo a penalty."""
    for same in grouped(entries, lambda e: e.file and (e.file, id_key(e.student_id))).values():
        if same[0].sheet != same[-1].sheet:
            raise UsageError(
                f"{same[0].sheet} আর {same[-1].sheet}, দুটিতেই {same[0].file}-এর নম্বর আছে। "
                "একটি sheet অন্যটির পুরোনো কপি হলে সেটি সরিয়ে দিন। দুজনে ভাগ করে খাতা দেখে থাকলে "
                "সরানোর আগে তার সারিগুলো অন্যটির নিচে বসান।"
            )


def _has_id_problem(grade: Grade) -> bool:
    entry = grade.entry
    is_still_shared = entry and entry.has("id_shared") and "duplicate" in grade.problems
    return bool(is_still_shared) or any(problem in ID_PROBLEMS for problem in grade.problems)


def _hold_up(grade: Grade) -> str:
    """Say why a row's total is not final, if it is not."""
    if _has_id_problem(grade):
        return "খাতাটি কার, তা নিশ্চিত নয়; sheet-এর correct_id কলামে ID লিখুন।"
    if grade.awaits_mark:
        return "লিখিত উত্তরের নম্বর দেওয়া বাকি।"
    if grade.marks.earlier:
        return "হাতে দেওয়া নম্বর মিলিয়ে দেখা বাকি (score_changed)।"
    if grade.entry and grade.entry.has("grader_error"):
        return "grader খাতাটি চালাতে পারেনি।"
    return ""


def _notes(grade: Grade) -> list[str]:
    entry = grade.entry
    unsettled = [status for status in UNSETTLED if entry and entry.has(status)]
    unsettled += [status for status in ("answer_changed", "duplicate") if status in grade.problems]
    notes = [_hold_up(grade), *([f"sheet-এ দেখুন ({', '.join(unsettled)})।"] if unsettled else [])]
    return list(filter(None, notes))
