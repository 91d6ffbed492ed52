"""Make the sheet's rows from this run's results and the marks typed before it."""

import re

from instructor.grader.entries import Entry
from instructor.grader.ids import id_key, names_a_student
from instructor.grader.likeness import likeness_remarks
from instructor.grader.matching import match
from instructor.grader.notebook import digest
from instructor.grader.record import Record
from instructor.grader.roster import Roster
from instructor.grader.row import Grade, flag_repeated_ids
from instructor.grader.sheet import MAX_ANSWER, own_columns
from instructor.grader.sifting import Marked, own_words
from instructor.grader.typed_marks import Marks, is_typed_in, typed_marks

PRACTICE_REMARK = (
    "STUDENT_ID বদলানো হয়নি, তাই লিখিত উত্তরের সংখ্যাগুলো অন্য ডেটার। কোড চালানো হয়েছে তাঁর "
    "নিজের ডেটায়, তাই ফল দেখে হাতে বসানো উত্তরে নম্বর কাটা যেতে পারে।"
)
LONG_REMARK = "লিখিত উত্তরটি sheet-এর ঘরে আঁটেনি; পুরোটা feedback-এর পাতায় পড়ুন।"
NOT_IN_FILE_NAMES = re.compile(r'[\x00-\x1f<>:"/\\|?*]|^[.\s]|^(?=(con|prn|aux|nul)$)', re.I)


def make_grades(marked: list[Marked], entries: list[Entry], roster: Roster) -> list[Grade]:
    """Return a row for each hand-in, in order, then the rows without one."""
    hand_ins, results = [item.hand_in for item in marked], [item.result for item in marked]
    found = match(entries, hand_ins, [result.written_answer for result in results])
    grades = [_fresh(item, entry) for item, entry in zip(marked, found, strict=True)]
    for grade, remarks in zip(grades, likeness_remarks(hand_ins, results), strict=True):
        grade.remarks += remarks
    present = {id_key(grade.student_id) for grade in grades}
    left = [entry for entry in entries if entry not in found]
    for entry in left:
        is_replaced = id_key(entry.student_id) in present and not entry.has("id_shared")
        is_empty = entry.file and not (entry.last_score or entry.text("written_answer"))
        if _has_own_cells(entry) or not (is_replaced or is_empty):
            grades.append(kept(entry, "file_gone" if entry.file else "no_file"))
    grades += [
        Grade(student_id, problems=["no_file"])
        for student_id in roster.missing_from([grade.student_id for grade in grades])
    ]
    for grade in grades:
        _check(grade, roster, grades[0].full_marks)
    flag_repeated_ids(grades)
    _name_pages(grades, grades[: len(marked)])
    return grades


def kept(entry: Entry, *problems: str) -> Grade:
    """Return a row as it stands, with no hand-in to mark."""
    record = entry.record or Record()
    tasks = record.tasks or (entry.task_scores if entry.file else {})
    score = sum(tasks.values()) if tasks else entry.last_score
    marks = typed_marks(entry, score)
    still = {
        "id_missing": entry.file and entry.has("id_missing") and not entry.text("correct_id"),
        "answer_changed": _is_still_unread(entry, marks),
    }
    return Grade(
        entry.student_id,
        entry,
        file=entry.file,
        name=entry.text("name"),
        account=record.account,
        claimed=record.claimed,
        former=record.former,
        work=record.work,
        page=record.page,
        tasks=tasks,
        score=score,
        max_score=entry.number("max_score"),
        written_max=entry.number("written_max"),
        answer=entry.text("written_answer") if entry.file else "",
        answer_digest=record.answer,
        marks=marks,
        problems=[*problems, *filter(still.get, still)],
    )


def _fresh(item: Marked, entry: Entry | None) -> Grade:
    hand_in, result = item
    if entry and entry.file and "grader_error" in result.problems:
        return kept(entry, "grader_error")
    remarks = {
        PRACTICE_REMARK: result.keeps_practice_id and result.is_attempted,
        LONG_REMARK: len(result.written_answer) > MAX_ANSWER,
    }
    grade = Grade(
        hand_in.student_id,
        entry,
        file=hand_in.file,
        name=hand_in.name,
        account=hand_in.account,
        claimed=hand_in.claimed,
        work=hand_in.work if result.is_attempted else "",
        tasks={task: result.score(task) for task in result.task_points},
        score=result.score(),
        max_score=sum(result.task_points.values()),
        written_max=result.written_points,
        answer=result.written_answer,
        answer_digest=_digest_of(result.written_answer),
        problems=[*result.problems, *([] if hand_in.has_id else ["id_missing"])],
        remarks=list(filter(remarks.get, remarks)),
    )
    if entry:
        _carry_over(entry, grade)
    return grade


def _carry_over(entry: Entry, grade: Grade) -> None:
    record = entry.record or Record()
    grade.marks = typed_marks(entry, grade.score, grade.written_max if grade.answer else None)
    grade.account = grade.account or record.account
    is_renamed = entry.file and id_key(entry.student_id) != id_key(grade.student_id)
    grade.former = entry.student_id if is_renamed and not entry.has("id_missing") else record.former
    if not is_renamed:
        grade.name = grade.name or entry.text("name")
    was_another = (record.answer or _digest_of(entry.text("written_answer"))) != grade.answer_digest
    if grade.marks.written is not None and (was_another or _is_still_unread(entry, grade.marks)):
        grade.problems.append("answer_changed")


def _digest_of(answer: str) -> str:
    return digest(own_words(answer[:MAX_ANSWER]))[:8]


def _is_still_unread(entry: Entry, marks: Marks) -> bool:
    """A changed answer counts as read once its mark is changed, or the status is deleted."""
    is_marked_again = entry.record is not None and entry.record.written != marks.written
    return entry.has("answer_changed") and not is_marked_again


def _has_own_cells(entry: Entry) -> bool:
    is_added = not entry.file and (not entry.record or entry.has_own_total or entry.text("score"))
    return bool(is_added or is_typed_in(entry) or any(map(entry.text, own_columns(entry))))


def _check(grade: Grade, roster: Roster, full_marks: float) -> None:
    if not names_a_student(grade.student_id) and not grade.file:
        if not grade.student_id and grade.name:
            grade.problems.append("id_missing")
        return
    is_corrected = grade.entry and grade.entry.text("correct_id")
    if grade.file and not is_corrected and roster.contradicts(grade.student_id, grade.name):
        grade.problems.append("name_mismatch")
    grade.name = grade.name or roster.name_of(grade.student_id)
    if roster.lacks(grade.student_id) and "id_missing" not in grade.problems:
        grade.problems.append("not_on_roster")
    if grade.marks.earlier:
        grade.problems.append("score_changed")
    if (grade.total or 0) > (grade.full_marks or full_marks):
        grade.problems.append("over_max")


def _name_pages(grades: list[Grade], fresh: list[Grade]) -> None:
    """A page is named after the ID, or after the file where the ID could be another row's too."""
    taken = {grade.page.casefold() for grade in grades[len(fresh) :]}
    for grade in fresh:
        is_plain = not {"duplicate", "id_shared", "not_notebook"} & set(grade.problems)
        stem = NOT_IN_FILE_NAMES.sub("_", grade.student_id if is_plain else grade.file)[-60:]
        names = (f"{stem}{f' ({n})' if n > 1 else ''}.html" for n in range(1, len(grades) + 2))
        grade.page = next(name for name in names if name.casefold() not in taken)
        taken.add(grade.page.casefold())
