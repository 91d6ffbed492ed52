"""What the grader tells the instructor at the end of a run."""

from collections.abc import Iterator
from pathlib import Path

from instructor.grader.entries import feedback_folder
from instructor.grader.grades import PRACTICE_REMARK
from instructor.grader.ids import id_key, names_a_student
from instructor.grader.likeness import LIKENESS
from instructor.grader.moodle import moodle_files, rows_by_participant
from instructor.grader.notes import SHEET_NOTES, in_bengali
from instructor.grader.row import Grade
from instructor.grader.spreadsheet import shown


def summary(grades: list[Grade], out: Path) -> Iterator[str]:
    handed_in = [grade for grade in grades if grade.file]
    for grade in grades:
        if grade.warning not in ("", SHEET_NOTES["no_file"]):
            yield f"{grade.file or grade.student_id} [{grade.status}] {grade.warning}"
    yield from _changes(handed_in)
    present = {id_key(grade.student_id) for grade in handed_in}
    absent = [
        g for g in grades if names_a_student(g.student_id) and id_key(g.student_id) not in present
    ]
    if absent:
        yield f"\n{in_bengali(len(absent))} জন খাতা জমা দেননি: {_named(absent)}"
    for words, finding in (
        (PRACTICE_REMARK, "STUDENT_ID বদলানো হয়নি"),
        (LIKENESS, "কোড বা লিখিত উত্তর নমুনার সঙ্গে বা অন্য খাতার সঙ্গে হুবহু মেলে; এতে নম্বর কাটা হয়নি"),
    ):
        if count := sum(words in grade.note for grade in grades):
            yield f"{in_bengali(count)}টি খাতায় {finding}। note কলাম দেখুন।"

    yield f"\n{in_bengali(len(handed_in))}টি খাতার নম্বর: {out}"
    yield f"প্রত্যেকের feedback: {feedback_folder(out)}"
    if accounts := [grade for grade in grades if grade.account]:
        yield from _about_moodle(grades, accounts, out)
    if unmarked := sum(grade.awaits_mark for grade in grades):
        yield (
            f"{in_bengali(unmarked)}টি লিখিত উত্তরের নম্বর আপনি দেবেন; `score` কলামে তা ধরা নেই। "
            "sheet-এর written_answer পড়ে written কলামে নম্বর লিখুন, save করে একই command আবার "
            "চালান। আপনার নম্বর থেকে যাবে, আর total ও feedback-এ যোগ হবে।"
        )


def _changes(grades: list[Grade]) -> Iterator[str]:
    """What is new since the last run, for the instructor who penalises lateness."""
    if not any(grade.entry for grade in grades):
        return
    if new := [grade for grade in grades if not (grade.entry and grade.entry.file)]:
        yield f"গতবারের পরে জমা পড়েছে: {_named(new)}"
    for grade in grades:
        if not (entry := grade.entry) or not entry.file:
            continue
        if grade.former and id_key(entry.student_id) != id_key(grade.student_id):
            yield f"{grade.former}-এর সারির নম্বর এখন {grade.student_id}-এর নামে ({grade.file})।"
        is_changed = entry.record and not entry.is_version_1 and entry.record.work != grade.work
        if is_changed or (entry.record and entry.last_score != grade.score):
            what = "খাতা বদলেছে; " if is_changed else ""
            then, now = in_bengali(entry.last_score), in_bengali(grade.score)
            yield f"{grade.student_id}: {what}কোডের নম্বর ছিল {then}, এখন {now}।"


def _about_moodle(grades: list[Grade], accounts: list[Grade], out: Path) -> Iterator[str]:
    sheet, feedback = moodle_files(out)
    most = shown(max(grade.full_marks for grade in accounts))
    yield f"Moodle-এ তুলুন: {sheet} আর {feedback} (সেখানে Maximum grade হতে হবে {most})"
    inside = {id(grade) for rows in rows_by_participant(grades) for grade in rows}
    if outside := [grade for grade in grades if id(grade) not in inside and grade.is_given_marks]:
        yield f"এঁদের খাতা Moodle-এর বাইরে থেকে এসেছে, তাই নম্বর সেখানে নিজে বসান: {_named(outside)}"


def _named(grades: list[Grade]) -> str:
    return ", ".join(f"{g.student_id} ({g.name})" if g.name else g.student_id for g in grades)
